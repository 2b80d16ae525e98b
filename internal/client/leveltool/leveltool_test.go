package leveltool_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"warren/games"
	"warren/internal/client/leveltool"
	"warren/internal/play/catalog"
)

func TestGeneratedLevelsPassTheCheck(t *testing.T) {
	var out bytes.Buffer
	tool, dir := leveltool.Tool{Games: catalog.Default(), Stdout: &out, Stderr: &out}, t.TempDir()
	for _, kind := range tool.Games.Kinds() {
		if err := tool.Generate(leveltool.GenerateOptions{Game: kind, Seed: new(uint64(7)), Out: dir}); err != nil {
			t.Fatal(err)
		}
	}
	options := leveltool.CheckOptions{Paths: []string{dir, dir}}
	if err := tool.Check(options); err != nil || !strings.HasSuffix(out.String(), "\n3 good, 0 refused\n") {
		t.Errorf("error %v, output:\n%s", err, &out)
	}

	if err := os.Remove(filepath.Join(dir, "world-7_text.txt")); err != nil {
		t.Fatal(err)
	}
	if err := tool.Check(options); !errors.Is(err, leveltool.ErrBadLevel) {
		t.Errorf("half of a world is checked with error %v", err)
	}
}

func TestGenerateRefusesAGameWithNoGenerator(t *testing.T) {
	var out bytes.Buffer
	tool := leveltool.Tool{Games: append(catalog.Default(), catalog.Game{Kind: "chess"}), Stdout: &out, Stderr: &out}
	for _, kind := range []games.Kind{"chess", "unknown", ""} {
		err := tool.Generate(leveltool.GenerateOptions{Game: kind})
		if !errors.As(err, new(leveltool.UsageError)) || out.Len() > 0 {
			t.Errorf("%q: error %v, output %q", kind, err, &out)
		}
	}
}

func TestHelpFollowsTheTable(t *testing.T) {
	table := catalog.Default()
	table = append(table, catalog.Game{Kind: "chess"}, catalog.Game{Kind: "cavern", Generator: table[0].Generator})
	vars := leveltool.Tool{Games: table}.HelpVars()
	for name, want := range map[string]string{
		"generate_games":        "maze,manhunt,world,cavern",
		"generate_games_help":   "maze, manhunt, world or cavern",
		"generate_printed":      "maze, manhunt or cavern",
		"generate_saved":        "world",
		"generate_columns_help": "Likewise. A world usually has 9.",
		"generate_rows_help": "Up to 200. A maze has at least 5 and usually 19; a world at least 2 and usually 6; " +
			"a cavern at least 5 and usually 19.",
	} {
		if vars[name] != want {
			t.Errorf("%s is %q, want %q", name, vars[name], want)
		}
	}
}
