package main

import (
	"strings"

	"warren/internal/playtest"
)

// claimName keeps a name for a guest, and returns its pass.
func claimName(p *playtest.Player, name string) (pass string) {
	p.Enter("name "+name).Expect("You are now "+name+".", "    login "+name+" ")
	return strings.Fields(p.Expect("\n"))[0]
}
