package main

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"warren/internal/testkit/playtest"
)

func manualPage(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "docs", name))
	playtest.Check(t, err)
	return string(text)
}

// firstGroups returns the first group of every match, sorted and without repeats.
func firstGroups(expression, text string) []string {
	var found []string
	for _, match := range regexp.MustCompile(expression).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func assertSameNames(t *testing.T, what string, inManual, inBinary []string) {
	t.Helper()
	if slices.Sort(inBinary); !slices.Equal(inManual, inBinary) {
		t.Errorf("%s differ.\nThe manual has %v.\nThe binary has %v.", what, inManual, inBinary)
	}
}

// checkServeFlag checks that a flag has the environment variable and the default that the manual gives it.
func checkServeFlag(t *testing.T, manual string, flag *kong.Flag) {
	t.Helper()
	variable := "WARREN_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
	if !slices.Contains(flag.Envs, variable) {
		t.Errorf("--%s is not also %s, as the manual says", flag.Name, variable)
	}
	if flag.Default == "" || flag.Default == defaultDataFolder() {
		return // the manual describes these defaults in a sentence
	}
	given := firstGroups("(?m)^\\| `--"+flag.Name+"[ `][^|]*\\| `?([^`, ]+)", manual)
	if !slices.Equal(given, []string{flag.Default}) {
		t.Errorf("the manual gives the default of --%s as %v, and the binary as %s", flag.Name, given, flag.Default)
	}
}

func TestTheManualHasTheBinarysCommandsAndFlags(t *testing.T) {
	rows := map[string]string{}
	for _, match := range regexp.MustCompile("(?m)^\\| `warren ([a-z]+(?: [a-z]+)?)\\b(.*)$").FindAllStringSubmatch(manualPage(t, "commands.md"), -1) {
		rows[match[1]] = match[2]
	}
	operating := manualPage(t, "operating.md")
	rows["serve"] = strings.Join(firstGroups("(?m)^\\| `(--[a-z-]+)", operating), " ")

	var commands []string
	for _, command := range newParser().Model.Leaves(true) {
		var flags []string
		for _, flag := range command.Flags {
			flags = append(flags, flag.Name)
			if command.Name == "serve" {
				checkServeFlag(t, operating, flag)
			}
		}
		commands = append(commands, command.Path())
		assertSameNames(t, "The flags of "+command.Path(), firstGroups(`--([a-z][a-z0-9-]*)`, rows[command.Path()]), flags)
	}
	assertSameNames(t, "The commands", slices.Sorted(maps.Keys(rows)), commands)
}
