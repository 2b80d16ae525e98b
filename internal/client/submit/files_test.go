package submit

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"warren/internal/play/grading"
	"warren/internal/testkit/playtest"
)

func TestReadingAProgram(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{"empty.py": "", "large.py": strings.Repeat("#", grading.MaxBytes+1)}
	for name := range strings.FieldsSeq("hw/main.py hw/lib/grid.py hw/.git/config hw/__pycache__/grid.pyc hw/main.py~ hw/.DS_Store js/bot.js") {
		files[name] = "pass"
	}
	for i := range grading.MaxFiles + 1 {
		files[fmt.Sprintf("many/%d.py", i)] = "pass"
	}
	for name, content := range files {
		playtest.Check(t, os.MkdirAll(filepath.Dir(name), 0o700))
		playtest.Check(t, os.WriteFile(name, []byte(content), 0o600))
	}
	for arguments, want := range map[string]string{
		"hw/main.py":                  "[main.py]",
		"hw":                          "[lib/grid.py main.py]",
		"hw/main.py hw/":              "[main.py lib/grid.py]",
		`.\hw\main.py hw\lib\grid.py`: "[main.py lib/grid.py]",
		"hw/lib/*.py":                 "[grid.py]",
		"js/bot.js -- node js/bot.js": "[js/bot.js]",
		"js/bot.js":                   "give the command after --",
		"absent.py":                   "cannot read absent.py",
		"empty.py":                    "The program is empty",
		"large.py":                    "large.py is larger than the 1024 KiB",
		"many":                        "at most 20 files",
	} {
		paths, command, _ := strings.Cut(arguments, " -- ")
		program, err := read(strings.Fields(paths), strings.Fields(command))
		var names []string
		for _, file := range program.Files {
			names = append(names, file.Name)
		}
		got := fmt.Sprint(names)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", arguments, got, want)
		}
	}
}

func TestARefusalSaysThatNothingWasHandedIn(t *testing.T) {
	err := Run(t.Context(), Options{Paths: []string{t.TempDir()}}, io.Discard)
	if want := "nothing was handed in: The program is empty."; fmt.Sprint(err) != want {
		t.Errorf("got %v, want %q", err, want)
	}
}
