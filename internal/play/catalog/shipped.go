package catalog

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

//go:embed levels
var embedded embed.FS

func withShippedFolder(use func(fs.FS) error) error {
	levels, err := fs.Sub(embedded, "levels")
	if err != nil {
		return err
	}
	return use(levels)
}

// Shipped returns a library of the levels that are built into the program.
func Shipped(table Games) *Library {
	library, err := newLibrary(table, withShippedFolder, Options{})
	if err != nil {
		panic(err) // go:embed guarantees that the folder exists
	}
	return library
}

// Install creates dir and fills it with the shipped levels, either all of them
// or none. It does nothing if dir exists, so a deleted level stays deleted.
func Install(dir string) error {
	dir = filepath.Clean(dir)
	if exists(dir) {
		return nil
	}
	// Another server may have created dir in the meantime, which is not a failure.
	if err := install(dir); err != nil && !exists(dir) {
		return fmt.Errorf("cannot make the level folder %s: %w", displayName(dir), withoutPath(err))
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

	// MkdirTemp makes a private folder. A folder inside it gets the usual permissions.
	filled := filepath.Join(scratch, "levels")
	if err := withShippedFolder(func(levels fs.FS) error { return os.CopyFS(filled, levels) }); err != nil {
		return err
	}
	return os.Rename(filled, dir)
}
