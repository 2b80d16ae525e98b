package files_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"warren/internal/app/access"
	"warren/internal/app/files"
	"warren/internal/play/catalog"
	"warren/internal/testkit/apptest"
)

// A tree is the two folders, as one teacher uses them.
type tree struct {
	*apptest.Server
	t       *testing.T
	teacher access.Actor
	batch   *files.Batch
}

func newTree(t *testing.T) tree {
	t.Helper()
	s := apptest.New(t)
	return tree{s, t, s.NewTeacher().Actor(), s.Files.NewBatch()}
}

func (f tree) put(path, text string) (files.Uploaded, error) {
	return f.batch.Put(f.teacher, path, []byte(text))
}

func (f tree) list(path string) (names []string) {
	f.t.Helper()
	for _, info := range apptest.Must(f.Files.List(f.teacher, path))(f.t) {
		names = append(names, info.Name())
	}
	slices.Sort(names)
	return names
}

// checkLevels checks the names of the levels that a guest is offered.
func (f tree) checkLevels(want ...string) {
	f.t.Helper()
	var names []string
	for _, entry := range f.Guest().Levels(f.t.Context()) {
		names = append(names, entry.Name)
	}
	apptest.Equal(f.t, "the levels", names, want)
}

func TestTheTwoFoldersAppearAsOneTreeWithoutHiddenFiles(t *testing.T) {
	f := newTree(t)
	f.WriteFile("levels/.hidden", "")
	f.WriteFile("levels/classes/covered.txt", apptest.Corridor)
	apptest.Equal(t, "the top", f.list("/"), []string{"classes", "corridor.txt", "fork.txt", "held"})

	saved := apptest.Must(f.put("/Classes/7b.csv", "anything"))(t).Saved
	apptest.Equal(t, "the files saved", saved, []string{"/classes/7b.csv"})
	apptest.Equal(t, "the file on disk", f.ReadFile("classes/7b.csv"), "anything")
	apptest.Equal(t, "the classes folder", f.list("/classes"), []string{"7b.csv"})

	file := apptest.Must(f.Files.Open(f.teacher, "/held/exam.txt"))(t)
	defer file.Close()
	apptest.Equal(t, "a download", string(apptest.Must(io.ReadAll(file))(t)), apptest.Exam)
	_, err := f.Files.Open(f.teacher, "/held")
	apptest.Refused(t, err, "not an ordinary file")
}

func TestAMissingFileOrFolderIsErrNotExist(t *testing.T) {
	f := newTree(t)
	_, statErr := f.Files.Stat(f.teacher, "/missing")
	_, openErr := f.Files.Open(f.teacher, "/classes/missing")
	_, listErr := f.Files.List(f.teacher, "/missing")
	for i, err := range []error{
		statErr, openErr, listErr, f.Files.Remove(f.teacher, "/missing"), f.Files.Rename(f.teacher, "/missing", "/found"),
		f.Files.CheckUpload(f.teacher, "/missing/new.txt"),
	} {
		if !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("call %d returned %v", i, err)
		}
	}
	apptest.Refused(t, f.Files.CheckUpload(f.teacher, "/held"), "is a folder")
}

func TestNoPathLeadsOutOfTheFolders(t *testing.T) {
	f := newTree(t)
	before := f.ReadFile("teachers")
	refused := map[string]string{"/../teachers": "dot", "/classes/../teachers": "dot", "/.hidden": "dot", `/held\exam.txt`: "backslash"}
	for path, refusal := range refused {
		_, openErr := f.Files.Open(f.teacher, path)
		_, putErr := f.put(path, apptest.Corridor)
		for _, err := range []error{openErr, putErr, f.Files.Remove(f.teacher, path), f.Files.Rename(f.teacher, "/fork.txt", path)} {
			apptest.Refused(t, err, refusal)
		}
	}
	if err := os.Symlink(f.Dir.Path, filepath.Join(f.Dir.LevelsDir(), "link")); err == nil { // Windows may not allow links
		_, openErr := f.Files.Open(f.teacher, "/link/teachers")
		_, putErr := f.put("/link/teachers", apptest.Corridor)
		if removeErr := f.Files.Remove(f.teacher, "/link/teachers"); openErr == nil || putErr == nil || removeErr == nil {
			t.Errorf("through a link, Open returned %v, Put %v and Remove %v", openErr, putErr, removeErr)
		}
	}
	apptest.Equal(t, "the teachers file", f.ReadFile("teachers"), before)
	for _, path := range []string{"/", "/classes"} {
		apptest.Refused(t, f.Files.Remove(f.teacher, path), "the server's own folder")
	}
}

func TestPlayersAreOfferedEachChangeBeforeTheCallReturns(t *testing.T) {
	f := newTree(t)
	apptest.Check(t, f.Files.Mkdir(f.teacher, "/term1"))
	apptest.Must(f.put("/term1/new.txt", apptest.Fork))(t)
	f.checkLevels("corridor", "fork", "term1/new")
	apptest.Check(t, f.Files.Rename(f.teacher, "/held/exam.txt", "/exam.txt"))
	f.checkLevels("corridor", "exam", "fork", "term1/new")
	apptest.Check(t, f.Files.Remove(f.teacher, "/fork.txt"))
	f.checkLevels("corridor", "exam", "term1/new")
	apptest.Refused(t, f.Files.Remove(f.teacher, "/term1"), "not empty")
}

func TestALevelThatDoesNotLoadIsNotSaved(t *testing.T) {
	f := newTree(t)
	_, err := f.put("/fork.txt", strings.ReplaceAll(apptest.Fork, "S", " "))
	apptest.Refused(t, err, "fork.txt")
	apptest.Equal(t, "the old file", f.ReadFile("levels/fork.txt"), apptest.Fork)

	_, err = f.put("/7b.csv", "name\nAnn Lee\n")
	apptest.Refused(t, err, "a roster belongs in classes/")
	apptest.Equal(t, "the top", f.list("/"), []string{"classes", "corridor.txt", "fork.txt", "held"})
}

func TestARenameCannotDoWhatAnUploadCannot(t *testing.T) {
	f := newTree(t)
	apptest.Must(f.put("/README.md", "These are not levels."))(t)
	apptest.Refused(t, f.Files.Rename(f.teacher, "/README.md", "/readme-level.txt"), "readme-level.txt")
	f.WriteFile("levels/large.md", strings.Repeat("X", files.MaxSize+1))
	apptest.Refused(t, f.Files.Rename(f.teacher, "/large.md", "/large.txt"), "the most that an upload may be")

	apptest.Must(f.put("/classes/maze.txt", apptest.Corridor))(t)
	apptest.Refused(t, f.Files.Rename(f.teacher, "/classes/maze.txt", "/maze.txt"), "nothing moves between")
	apptest.Refused(t, f.Files.Rename(f.teacher, "/fork.txt", "/classes/fork.txt"), "nothing moves between")
	f.checkLevels("corridor", "fork")
}

// shippedFiles returns a function that reads the files of the levels that Warren ships.
func shippedFiles(t *testing.T) func(name string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "levels")
	apptest.Check(t, catalog.Install(dir))
	return func(name string) string { return string(apptest.Must(os.ReadFile(filepath.Join(dir, name)))(t)) }
}

func TestAWorldsFileWaitsForTheOthersThatItNeeds(t *testing.T) {
	f, shipped := newTree(t), shippedFiles(t)
	apptest.Must(f.put("/w_grid.txt", shipped("blizzard_grid.txt")))(t)
	apptest.Must(f.put("/w_text.txt", shipped("blizzard_text.txt")))(t)
	f.checkLevels("corridor", "fork", "w")

	waiting := apptest.Must(f.put("/w_text.txt", shipped("kite_text.txt")))(t)
	apptest.Equal(t, "the files saved", waiting.Saved, nil)
	apptest.Equal(t, "the files that wait", f.batch.Unsaved(), []string{"w_text.txt"})
	apptest.Equal(t, "the files that wait in another batch", f.Files.NewBatch().Unsaved(), nil)
	apptest.Equal(t, "the old file", f.ReadFile("levels/w_text.txt"), shipped("blizzard_text.txt"))

	both := apptest.Must(f.put("/w_grid.txt", shipped("kite_grid.txt")))(t)
	apptest.Equal(t, "the files saved", both.Saved, []string{"/w_grid.txt", "/w_text.txt"})
	apptest.Equal(t, "the files that wait", f.batch.Unsaved(), nil)
	apptest.Equal(t, "the new file", f.ReadFile("levels/w_text.txt"), shipped("kite_text.txt"))
}

func TestAtMostSixteenFilesWait(t *testing.T) {
	f := newTree(t)
	for i := 1; i <= 17; i++ {
		f.WriteFile(fmt.Sprintf("levels/w%d_grid.txt", i), "not a grid")
		_, err := f.put(fmt.Sprintf("/w%d_text.txt", i), "not a description")
		apptest.Equal(t, fmt.Sprint("file ", i, " waits"), err == nil, i <= 16)
	}
	apptest.Equal(t, "the files that wait", len(f.batch.Unsaved()), 16)
}
