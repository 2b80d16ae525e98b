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

// Restore replaces a server's data and levels, and returns the folders that
// now hold what was there. The data folder must exist, with no server on it.
// A failure leaves both as they were.
func (a *Archive) Restore(ctx context.Context, to Paths) (aside []string, err error) {
	if err := to.checkApart(); err != nil {
		return nil, err
	}
	data, err := newSwap(to.Data)
	if err != nil {
		return nil, err
	}
	defer data.clearUp()
	if err := a.stageData(ctx, data, to); err != nil {
		return nil, err
	}
	if err := a.stageFolder(ctx, classesPrefix, filepath.Join(data.stage, filepath.Base(to.Classes)), 0o700); err != nil {
		return nil, err
	}
	levels, err := newSwap(to.Levels)
	if err != nil {
		return nil, err
	}
	defer levels.clearUp()
	if err := a.stageFolder(ctx, levelsPrefix, levels.stage, 0o777); err != nil {
		return nil, err
	}

	// SQLite would apply an old journal to the new database.
	replaced := map[string]bool{}
	for _, path := range []string{
		to.Database, to.Database + "-wal", to.Database + "-shm", to.Database + "-journal",
		to.HostKey, to.HostKey + ".pub", to.Teachers, to.Classes,
	} {
		replaced[filepath.Base(path)] = true
	}
	err = levels.commit(func(name string) bool { return !leftAlone(name) })
	if err == nil {
		err = data.commit(func(name string) bool { return replaced[name] })
	}
	if err != nil {
		return nil, errors.Join(err, data.undo(), levels.undo())
	}
	for _, s := range []*swap{data, levels} {
		if s.aside != "" {
			aside = append(aside, s.aside)
		}
	}
	return aside, nil
}

func (a *Archive) stageData(ctx context.Context, data *swap, to Paths) error {
	staged := map[string]string{
		databaseEntry: filepath.Join(data.stage, filepath.Base(to.Database)),
		hostKeyEntry:  filepath.Join(data.stage, filepath.Base(to.HostKey)),
		teachersEntry: filepath.Join(data.stage, filepath.Base(to.Teachers)),
	}
	for _, file := range a.zip.File {
		if path, ok := staged[file.Name]; ok {
			if err := writeFile(path, 0o600, func(w io.Writer) error { return unpack(w, file) }); err != nil {
				return err
			}
		}
	}
	key, err := os.ReadFile(staged[hostKeyEntry])
	if err == nil {
		_, err = ssh.ParsePrivateKey(key)
	}
	if err != nil {
		return fmt.Errorf("cannot use the backup's host key: %w", err)
	}
	database, err := store.OpenSQLite(ctx, staged[databaseEntry], slog.Default())
	if err != nil {
		return fmt.Errorf("cannot use the backup's database: %w", errors.Unwrap(err))
	}
	return database.Close()
}

// stageFolder unpacks the entries under a prefix. Mode is that of the folders.
func (a *Archive) stageFolder(ctx context.Context, prefix, stage string, mode os.FileMode) error {
	for _, file := range a.zip.File {
		name, inside := strings.CutPrefix(file.Name, prefix)
		if !inside {
			continue
		}
		path := filepath.Join(stage, filepath.FromSlash(name))
		if err := errors.Join(ctx.Err(), os.MkdirAll(filepath.Dir(path), mode)); err != nil {
			return err
		}
		if err := writeFile(path, mode&0o666, func(w io.Writer) error { return unpack(w, file) }); err != nil {
			return err
		}
	}
	return nil
}
