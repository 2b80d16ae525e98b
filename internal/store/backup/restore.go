package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/crypto/ssh"

	"warren/internal/store"
)

// ErrNotUndone is wrapped in the error of a restore that failed, and could not put the old
// files back either.
var ErrNotUndone = errors.New("cannot put back the old files")

// Restore replaces a server's data and levels with the backup's, and returns the folders to
// which it moved the old files. The data folder must exist, and no server may be using it.
// If Restore fails, the data and levels are left as they were, unless it returns [ErrNotUndone].
func (a *Archive) Restore(ctx context.Context, to Paths) (oldDirs []string, err error) {
	if err := to.checkDataOutsideLevels(); err != nil {
		return nil, err
	}
	data, err := newSwap(to.Data)
	if err != nil {
		return nil, err
	}
	defer data.cleanUp()
	if err := a.stageData(ctx, data, to); err != nil {
		return nil, err
	}
	if err := a.stageFolder(ctx, classesPrefix, filepath.Join(data.stagingDir, filepath.Base(to.Classes)), 0o700); err != nil {
		return nil, err
	}
	levels, err := newSwap(to.Levels)
	if err != nil {
		return nil, err
	}
	defer levels.cleanUp()
	if err := a.stageFolder(ctx, levelsPrefix, levels.stagingDir, 0o777); err != nil {
		return nil, err
	}

	// The old journal files must go too, or SQLite would apply them to the new database.
	replaced := map[string]bool{}
	for _, path := range []string{
		to.Database, to.Database + "-wal", to.Database + "-shm", to.Database + "-journal",
		to.HostKey, to.HostKey + ".pub", to.Teachers, to.Classes,
	} {
		replaced[filepath.Base(path)] = true
	}
	err = levels.commit(func(name string) bool { return !isIgnored(name) })
	if err == nil {
		err = data.commit(func(name string) bool { return replaced[name] })
	}
	if err != nil {
		return nil, errors.Join(err, data.undo(), levels.undo())
	}
	for _, s := range []*swap{data, levels} {
		if s.oldDir != "" {
			oldDirs = append(oldDirs, s.oldDir)
		}
	}
	return oldDirs, nil
}

// stageData unpacks the database, host key and teachers file into the staging folder, and
// checks that the key and the database can be used.
func (a *Archive) stageData(ctx context.Context, data *swap, to Paths) error {
	staged := map[string]string{
		databaseEntry: filepath.Join(data.stagingDir, filepath.Base(to.Database)),
		hostKeyEntry:  filepath.Join(data.stagingDir, filepath.Base(to.HostKey)),
		teachersEntry: filepath.Join(data.stagingDir, filepath.Base(to.Teachers)),
	}
	for _, file := range a.zip.File {
		if path, ok := staged[file.Name]; ok {
			if err := writeFile(path, 0o600, func(w io.Writer) error { return unpack(w, file) }); err != nil {
				return err
			}
		}
	}
	if err := checkHostKey(staged[hostKeyEntry]); err != nil {
		return fmt.Errorf("cannot use the backup's host key: %w", err)
	}
	if err := store.CheckSQLite(ctx, staged[databaseEntry]); errors.Is(err, store.ErrDamaged) {
		return fmt.Errorf("cannot use the backup's database: %w. Nothing was restored. Try an earlier backup", err)
	} else if err != nil {
		return fmt.Errorf("cannot use the backup's database: %w", err)
	}
	database, err := store.OpenSQLite(ctx, staged[databaseEntry], nil, slog.Default())
	if err != nil {
		return fmt.Errorf("cannot use the backup's database: %w", errors.Unwrap(err))
	}
	return database.Close()
}

func checkHostKey(path string) error {
	key, err := os.ReadFile(path)
	if err == nil {
		_, err = ssh.ParsePrivateKey(key)
	}
	return err
}

// stageFolder unpacks the entries whose names begin with prefix into stagingDir. Folders are
// created with mode, and files with mode less its execute bits.
func (a *Archive) stageFolder(ctx context.Context, prefix, stagingDir string, mode os.FileMode) error {
	for _, file := range a.zip.File {
		name, inside := strings.CutPrefix(file.Name, prefix)
		if !inside {
			continue
		}
		path := filepath.Join(stagingDir, filepath.FromSlash(name))
		if err := errors.Join(ctx.Err(), os.MkdirAll(filepath.Dir(path), mode)); err != nil {
			return err
		}
		if err := writeFile(path, mode&0o666, func(w io.Writer) error { return unpack(w, file) }); err != nil {
			return err
		}
	}
	return nil
}
