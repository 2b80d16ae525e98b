package savedrooms_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"warren/internal/store/savedrooms"
	"warren/internal/testkit/apptest"
)

func TestOldFilesAndDraftsAreDeleted(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rooms")
	folder := savedrooms.Folder(path)
	apptest.Check(t, folder.DeleteOlderThan(time.Hour)) // the folder does not exist yet
	for _, code := range []string{"CCCC", "DDDD", "FFFF"} {
		apptest.Check(t, folder.Write(code, []byte("{}")))
	}
	apptest.Check(t, os.WriteFile(filepath.Join(path, "DDDD.json123"), nil, 0o600))
	apptest.Check(t, os.Chtimes(filepath.Join(path, "FFFF.json"), time.Time{}, time.Now().Add(-2*time.Hour)))
	apptest.Check(t, os.Chtimes(filepath.Join(path, "CCCC.json"), time.Time{}, time.Now().Add(-time.Minute)))
	apptest.Equal(t, "the codes, newest first", apptest.Must(folder.Codes())(t), []string{"DDDD", "CCCC", "FFFF"})

	apptest.Check(t, folder.Delete("DDDD"))
	apptest.Check(t, folder.DeleteOlderThan(time.Hour))
	apptest.Equal(t, "the files that are left", len(apptest.Must(os.ReadDir(path))(t)), 1)
	apptest.Equal(t, "the newer room is there", folder.Has("CCCC"), true)
}

func TestACodeCannotNameAFileOutsideTheFolder(t *testing.T) {
	parent := t.TempDir()
	apptest.Check(t, savedrooms.Folder(parent).Write("X", nil))
	apptest.Equal(t, "Has", savedrooms.Folder(filepath.Join(parent, "rooms")).Has("../X"), false)
}
