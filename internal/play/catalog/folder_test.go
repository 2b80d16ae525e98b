package catalog_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"warren/internal/play/catalog"
)

const (
	broken   = "3 5\nXXXXX\nXSXEX\nXXXXX\n"
	hunt     = "1\n1\n3\n4\n"
	caveGrid = "2 4 3\n0 1 0\n"
	caveText = "5\n\nRock.\n\nA pit.\n\nThe mouth.\n\nDaylight.\n\nA passage.\n"
)

// corridor draws a maze that is won in the given number of moves, up to 6. The
// file has the same length for every number.
func corridor(moves int) string {
	return fmt.Sprintf("3 9\nXXXXXXXXX\nXS%sE%sX\nXXXXXXXXX\n", strings.Repeat(" ", moves-1), strings.Repeat("X", 6-moves))
}

type files map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, dir string, contents files) string {
	t.Helper()
	for name, data := range contents {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(data), 0o644))
	}
	return dir
}

func open(t testing.TB, dir string) *catalog.Library {
	t.Helper()
	library, err := catalog.Open(catalog.Default(), dir, catalog.Options{})
	must(t, err)
	return library
}

// wantLevels checks a library's levels, each given as "name=shortest".
func wantLevels(t *testing.T, library *catalog.Library, want ...string) {
	t.Helper()
	var got []string
	for _, entry := range library.Levels() {
		got = append(got, fmt.Sprintf("%s=%d", entry.Name, entry.Shortest))
	}
	if !slices.Equal(got, want) {
		t.Fatalf("levels are %q, want %q", got, want)
	}
}

// wantErrors checks that the errors from Check contain the given texts, in order.
func wantErrors(t *testing.T, path string, want ...string) {
	t.Helper()
	var got []string
	for _, report := range catalog.Default().Check(path) {
		if report.Err != nil {
			got = append(got, report.Err.Error())
		}
	}
	if !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("errors are %q, want %q", got, want)
	}
}
