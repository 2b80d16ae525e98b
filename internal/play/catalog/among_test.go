package catalog

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestHiddenLevelsAreAsIfAbsent(t *testing.T) {
	const good = "3 5\nXXXXX\nXS EX\nXXXXX\n"
	open := func(files map[string]string) *Library {
		dir := t.TempDir()
		for name, text := range files {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		library, err := Open(Default(), dir, Options{})
		if err != nil {
			t.Fatal(err)
		}
		return library
	}
	all := open(map[string]string{"lab1.txt": good, "exam1.txt": good, "exam2.txt": "broken"})
	public := open(map[string]string{"lab1.txt": good})
	for _, name := range []string{"lab1", "lab2", "exam1", "EXAM1", "exam1.txt", "exam2", "exam3"} {
		got, gotErr := all.FindAmong(name, "", func(name string) bool { return !strings.HasPrefix(name, "exam") })
		want, wantErr := public.Find(name, "")
		if got.Name != want.Name || fmt.Sprint(gotErr) != fmt.Sprint(wantErr) {
			t.Errorf("%s gives %q (%v), want %q (%v)", name, got.Name, gotErr, want.Name, wantErr)
		}
	}
}
