package grade

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"warren/internal/play/grading"
	"warren/internal/testkit/playtest"
)

// save runs a new saver on hand-ins that are written as "PLAYER FILE...".
func save(t *testing.T, folder string, handIns ...string) error {
	t.Helper()
	s, err := openSaver(folder, "cs search")
	playtest.Check(t, err)
	defer s.root.Close()
	list := []grading.HandIn{{ID: "late too-late.py", Player: "late"}}
	for _, h := range handIns {
		list = append(list, grading.HandIn{ID: h, Player: strings.Fields(h)[0], Counts: true})
	}
	return s.update(list, func(id string) (program grading.Program, _ error) {
		for _, name := range strings.Fields(id)[1:] {
			program.Files = append(program.Files, grading.File{Name: name, Content: []byte(id)})
		}
		return program, nil
	})
}

func assertFiles(t *testing.T, folder, want string) {
	t.Helper()
	var names []string
	playtest.Check(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != listName {
			names = append(names, name)
		}
		return err
	}))
	if got := strings.Join(names, " "); got != want {
		t.Errorf("the files are %q, want %q", got, want)
	}
}

func TestSavedNamesAreFlatPlainAndDistinct(t *testing.T) {
	folder := t.TempDir()
	playtest.Check(t, save(t, folder, "Ada src/Bot.java test/bot.java", "ada ../../bot(1).py "+listName, ".. bot.py"))
	assertFiles(t, folder, "2_ada/_warren-saved 2_ada/bot_1_.py Ada/2_bot.java Ada/Bot.java __/bot.py")
}

func TestSavingRemovesOnlyWhatItWrote(t *testing.T) {
	folder := t.TempDir()
	playtest.Check(t, save(t, folder, "ada old.py bot.py", "alan bot.py", "grace bot.py"))
	for _, name := range []string{"ada/notes.txt", "grace/bot.py", "results.zip"} {
		playtest.Check(t, os.WriteFile(filepath.Join(folder, name), []byte("the teacher's"), 0o600))
	}
	if err := save(t, folder, "ada bot.py new.py", "grace bot.py"); err == nil || !strings.Contains(err.Error(), "grace/bot.py is in the way") {
		t.Errorf("got %v", err)
	}
	assertFiles(t, folder, "ada/bot.py ada/new.py ada/notes.txt grace/bot.py results.zip")
	if content, _ := os.ReadFile(filepath.Join(folder, "grace/bot.py")); string(content) != "the teacher's" {
		t.Errorf("the edited file now holds %q", content)
	}
	if _, err := os.Stat(filepath.Join(folder, "alan")); err == nil {
		t.Error("the folder of a student who has gone is still there")
	}
	if _, err := openSaver(folder, "cs fog"); err == nil {
		t.Error("another assignment may use the same folder")
	}
}

func TestSavingFollowsNoLinkOutOfTheFolder(t *testing.T) {
	folder, outside := t.TempDir(), t.TempDir()
	playtest.Require(t, os.Symlink(outside, filepath.Join(folder, "ada")))
	if save(t, folder, "ada bot.py", "alan bot.py") == nil {
		t.Error("there is no error")
	}
	assertFiles(t, outside, "")
	assertFiles(t, folder, "ada alan/bot.py")
}
