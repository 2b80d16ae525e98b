package main

import (
	"fmt"
	"strings"

	"warren/internal/server/admin"

	"github.com/alecthomas/kong"
)

type manPageCommand struct{}

func (manPageCommand) Run(command *kong.Context) error {
	roff := strings.NewReplacer(`\`, `\e`, "-", `\-`, "\n", " ", "~", `\(ti`).Replace
	var page strings.Builder
	entry := func(term, help string) { fmt.Fprintf(&page, ".TP\n\\fB%s\\fR\n\\&%s\n", roff(term), roff(help)) }

	fmt.Fprintf(&page, ".TH WARREN 1\n.nh\n.ad l\n.SH NAME\nwarren \\- %s\n", roff(command.Model.Help))
	page.WriteString(".SH SYNOPSIS\n.B warren\n.I command\n.RI [ flags ]\n.SH COMMANDS\n")
	for _, leaf := range command.Model.Leaves(true) {
		fmt.Fprintf(&page, ".SS warren %s\n\\&%s\n", roff(leaf.Summary()), roff(leaf.Help))
		for _, argument := range leaf.Positional {
			entry(argument.Summary(), argument.Help)
		}
		for _, flag := range leaf.Flags {
			// Show the default data folder of whoever reads the page, not of whoever built it.
			help := kong.DefaultHelpValueFormatter(flag.Value)
			entry(flag.String(), strings.ReplaceAll(help, defaultDataFolder(), "~/.local/share/warren"))
		}
	}
	page.WriteString(".SH FILES\n")
	entry(admin.PackagedSettings, "The service's settings, as the variables named above.")
	entry(admin.PackagedData, "The service's data, on which teacher add, backup and restore act.")
	entry("/usr/share/doc/warren", "The full manual.")
	_, err := fmt.Print(page.String())
	return err
}
