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

// corridor draws a maze that takes so many moves, up to 6. All have one size.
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

// wantLevels takes each level as "name=shortest".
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

// wantErrors takes a part of each error that Check should give, in order.
func wantErrors(t *testing.T, path string, want ...string) {
	t.Helper()
	var got []string
	for _, report := range catalog.Default().Check(path) {
		if report.Err != nil {
			got = append(got, report.Err.Error())
		}
	}
	if !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("faults are %q, want %q", got, want)
	}
}
