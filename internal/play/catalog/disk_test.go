//go:build unix

package catalog_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"warren/internal/play/catalog"
)

func TestLinksStayInsideTheFolder(t *testing.T) {
	outer := write(t, t.TempDir(), files{"private.txt": corridor(1), "levels/a.txt": corridor(2)})
	dir := filepath.Join(outer, "levels")
	for link, target := range map[string]string{
		"b.txt": "a.txt", "c.txt": "../private.txt", "d.txt": filepath.Join(outer, "private.txt"), "e": "..", "f": ".", "g": "g",
	} {
		must(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	wantLevels(t, open(t, dir), "a=2", "b=2")
	wantErrors(t, dir, "c.txt:1: a link must", "d.txt:1: a link must", "e:1: a link must", "f:1: links to folders", "g:1: a link must")
}

func TestANamedPipeHangsNothing(t *testing.T) {
	dir := write(t, t.TempDir(), files{"a.txt": corridor(2)})
	pipe := filepath.Join(dir, "pipe.txt")
	must(t, syscall.Mkfifo(pipe, 0o644))
	wantLevels(t, open(t, dir), "a=2")
	wantErrors(t, pipe, "pipe.txt:1: this is a pipe")
	wantErrors(t, filepath.Join(pipe, "a.txt"), "not a folder")
	if _, err := catalog.Open(catalog.Default(), pipe, catalog.Options{}); err == nil {
		t.Error("a pipe opened as a folder")
	}
}

func TestControlCharactersInNamesAreQuoted(t *testing.T) {
	dir := write(t, t.TempDir(), files{"a\x1b[2J.txt": corridor(1), "b\n/c.txt": corridor(1)})
	wantLevels(t, open(t, dir))
	wantErrors(t, dir, `"a\x1b[2J.txt":1: the name`, `"b\n":1: the name`)
}
