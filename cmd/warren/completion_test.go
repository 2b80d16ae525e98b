package main

import (
	"strings"
	"testing"
)

func TestCompletionOffersWhatMayComeNext(t *testing.T) {
	for typed, want := range map[string]string{
		"b": "bot backup", "teacher ": "add invite", "teacher add --d": "--data --database",
		"backup ": "", "man": "", "bot maze1 -- python3 --": "",
	} {
		if got := strings.Join(nextWords(newParser().Model.Node, strings.Split(typed, " ")), " "); got != want {
			t.Errorf("after %q, it offers %q, want %q", typed, got, want)
		}
	}
}
