package mazes

import (
	"embed"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
)

//go:embed levels
var embedded embed.FS

func visitShipped(use func(fs.FS) error) error {
	levels, err := fs.Sub(embedded, "levels")
	if err != nil {
		return err
	}
	return use(levels)
}

// Shipped returns a library of the levels that are built into the program.
func Shipped() *Library {
	library := &Library{visit: visitShipped, log: slog.New(slog.DiscardHandler), recent: newRecent()}
	if err := library.Refresh(); err != nil {
		panic(err) // go:embed has vouched for the folder
	}
	return library
}

// Install makes dir and fills it with the shipped levels, wholly or not at
// all. It does nothing where dir exists, so a deleted level stays deleted.
func Install(dir string) error {
	dir = filepath.Clean(dir)
	if exists(dir) {
		return nil
	}
	// Losing to another server that started beside this one is no failure.
	if err := install(dir); err != nil && !exists(dir) {
		return fmt.Errorf("cannot make the level folder %s: %w", shown(dir), reason(err))
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func install(dir string) error {
	parent := filepath.Dir(dir)
	if err := os.MkdirAll(parent, 0o755); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(parent, ".warren-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	// A folder within the private scratch one gets the user's usual permissions.
	filled := filepath.Join(scratch, "levels")
	if err := visitShipped(func(levels fs.FS) error { return os.CopyFS(filled, levels) }); err != nil {
		return err
	}
	return os.Rename(filled, dir)
}
