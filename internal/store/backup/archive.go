// Package backup copies a server's data and levels into a zip file, and back.
package backup

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// The entries of an archive.
const (
	markerEntry   = "warren-backup"
	databaseEntry = "warren.db"
	hostKeyEntry  = "host_ed25519"
	teachersEntry = "teachers"
	levelsPrefix  = "levels/"
	classesPrefix = "classes/"
)

const (
	marker = "Warren backup, format 1\n"

	maxFiles = 100_000
	maxGiB   = 16
)

// Paths say where a server keeps things. All are absolute, and the three files
// and Classes lie directly in Data.
type Paths struct {
	Data, Levels, Classes       string
	Database, HostKey, Teachers string
	// Postgres, if set, is the URL of a database that Write saves in place of the file.
	Postgres string
}

// checkApart refuses a layout in which replacing the levels would take the data with them.
func (p Paths) checkApart() error {
	levels, _ := os.Stat(p.Levels) // a missing folder is the same as no other
	data, err := filepath.EvalSymlinks(p.Data)
	if err != nil {
		return err
	}
	for below := ""; data != below; below, data = data, filepath.Dir(data) {
		if info, err := os.Stat(data); err == nil && os.SameFile(info, levels) {
			return fmt.Errorf("the level folder %s contains the data folder: keep them apart", p.Levels)
		}
	}
	return nil
}

// An Archive is an open backup whose names, sizes and checksums are sound.
type Archive struct{ zip *zip.ReadCloser }

// Open reads a backup through, and writes nothing.
func Open(path string) (*Archive, error) {
	archive, err := openMarked(path)
	if err != nil {
		return nil, err
	}
	if err := archive.check(); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use %s: %w", path, err), archive.Close())
	}
	return archive, nil
}

// Close closes the file.
func (a *Archive) Close() error { return a.zip.Close() }

func openMarked(path string) (*Archive, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file: name one, such as warren.zip", path)
	}
	reader, err := zip.OpenReader(path)
	if errors.Is(err, fs.ErrPermission) {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a Warren backup, or is damaged", path)
	}
	if len(reader.File) == 0 || reader.File[0].Name != markerEntry {
		return nil, errors.Join(fmt.Errorf("%s is not a Warren backup", path), reader.Close())
	}
	return &Archive{reader}, nil
}

func (a *Archive) check() error {
	if len(a.zip.File) > maxFiles {
		return fmt.Errorf("it holds more than the limit of %d files", maxFiles)
	}
	// The zip reader stops an entry at its declared size.
	room := uint64(maxGiB << 30)
	seen := map[string]bool{}
	for _, file := range a.zip.File {
		if file.UncompressedSize64 > room {
			return fmt.Errorf("it unpacks to more than the limit of %d GiB", maxGiB)
		}
		room -= file.UncompressedSize64
		if !belongs(file.Name) || !file.Mode().IsRegular() || seen[file.Name] {
			return fmt.Errorf("the entry %q has no place in a backup", file.Name)
		}
		seen[file.Name] = true
	}
	for _, name := range []string{databaseEntry, hostKeyEntry} {
		if !seen[name] {
			return fmt.Errorf("it has no %s", name)
		}
	}
	for _, file := range a.zip.File {
		if err := unpack(io.Discard, file); err != nil {
			return fmt.Errorf("it is damaged: %s: %w", file.Name, err)
		}
	}
	return checkMarker(a.zip.File[0])
}

func checkMarker(file *zip.File) error {
	var text strings.Builder
	if file.UncompressedSize64 != uint64(len(marker)) || unpack(&text, file) != nil || text.String() != marker {
		return errors.New("its format is unknown: it may be from a newer release of Warren")
	}
	return nil
}

func belongs(entry string) bool {
	switch entry {
	case markerEntry, databaseEntry, hostKeyEntry, teachersEntry:
		return true
	}
	folder, name, _ := strings.Cut(entry, "/")
	_, err := filepath.Localize(name)
	return (folder+"/" == levelsPrefix || folder+"/" == classesPrefix) && err == nil && !leftAlone(name)
}

// leftAlone reports whether a path in the level folder is neither saved nor
// replaced. Such are .git, and the folders that a restore itself makes.
func leftAlone(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return strings.HasPrefix(top, ".") || top == "lost+found"
}

func unpack(to io.Writer, file *zip.File) error {
	from, err := file.Open()
	if err != nil {
		return err
	}
	defer from.Close()
	_, err = io.Copy(to, from)
	return err
}
