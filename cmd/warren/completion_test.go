package main

import (
	"strings"
	"testing"
)

func TestCompletionOffersWhatMayComeNext(t *testing.T) {
	for typed, want := range map[string]string{
		"b": "bot backup", "teacher ": "add", "teacher add --d": "--data",
		"backup ": "", "man": "", "bot maze1 -- python3 --": "",
	} {
		assertEqual(t, typed, strings.Join(nextWords(newParser().Model.Node, strings.Split(typed, " ")), " "), want)
	}
}
