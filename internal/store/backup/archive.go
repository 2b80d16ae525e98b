// Package backup saves a server's database, host key, teachers file, class files and levels
// in one zip file, and restores them.
//
// [Write] creates a backup, even while the server is running. To restore one, call [Open],
// which validates the whole file, and then [Archive.Restore]. Restore unpacks into staging
// folders and then renames the files into place (swap.go), so a failed restore can be
// undone. The files that it replaces are moved aside, never deleted.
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

// The names of the entries in a backup's zip file.
const (
	markerEntry   = "warren-backup"
	databaseEntry = "warren.db"
	hostKeyEntry  = "host_ed25519"
	teachersEntry = "teachers"
	levelsPrefix  = "levels/"
	classesPrefix = "classes/"
)

const (
	// marker is the content of markerEntry, which comes first and identifies the file as a backup.
	marker = "Warren backup, format 1\n"

	// Open rejects a backup that has more files than this, or unpacks to more GiB.
	maxFiles = 100_000
	maxGiB   = 16
)

// Paths holds the locations of a server's files. All are absolute. Database, HostKey,
// Teachers and the Classes folder must be directly inside the Data folder.
type Paths struct {
	Data, Levels, Classes       string
	Database, HostKey, Teachers string
	// Postgres, if set, is the URL of a database that [Write] backs up instead of the Database file.
	Postgres string
}

// checkDataOutsideLevels returns an error if the data folder is the level folder or is
// inside it, because replacing the levels would then remove the data too.
func (p Paths) checkDataOutsideLevels() error {
	levels, _ := os.Stat(p.Levels) // nil if the folder is missing, and then SameFile is always false
	data, err := filepath.EvalSymlinks(p.Data)
	if err != nil {
		return err
	}
	for previous := ""; data != previous; previous, data = data, filepath.Dir(data) {
		if info, err := os.Stat(data); err == nil && os.SameFile(info, levels) {
			return fmt.Errorf("the level folder %s contains the data folder: keep them apart", p.Levels)
		}
	}
	return nil
}

// An Archive is an open backup whose entry names, sizes and checksums have been validated.
type Archive struct{ zip *zip.ReadCloser }

// Open opens a backup and reads all of it to validate it. It writes nothing.
func Open(path string) (*Archive, error) {
	archive, err := openBackupZip(path)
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

// openBackupZip opens a zip file, and checks only that its first entry is named markerEntry.
func openBackupZip(path string) (*Archive, error) {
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

// check validates the number, sizes, names and checksums of the entries, and the backup's format.
func (a *Archive) check() error {
	if len(a.zip.File) > maxFiles {
		return fmt.Errorf("it holds more than the limit of %d files", maxFiles)
	}
	// The declared sizes can be trusted, because the zip reader stops an entry at its declared size.
	remaining := uint64(maxGiB << 30)
	seen := map[string]bool{}
	for _, file := range a.zip.File {
		if file.UncompressedSize64 > remaining {
			return fmt.Errorf("it unpacks to more than the limit of %d GiB", maxGiB)
		}
		remaining -= file.UncompressedSize64
		if !isAllowedEntry(file.Name) || !file.Mode().IsRegular() || seen[file.Name] {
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

// isAllowedEntry reports whether a backup may contain an entry with this name: one of the
// fixed files, or a path that stays inside the levels or classes folder.
func isAllowedEntry(entry string) bool {
	switch entry {
	case markerEntry, databaseEntry, hostKeyEntry, teachersEntry:
		return true
	}
	folder, name, _ := strings.Cut(entry, "/")
	_, err := filepath.Localize(name)
	return (folder+"/" == levelsPrefix || folder+"/" == classesPrefix) && err == nil && !isIgnored(name)
}

// isIgnored reports whether a path within the levels or classes folder is left out of
// backups. A restore does not replace such paths in the level folder. Examples are .git and
// the folders that a restore itself creates.
func isIgnored(name string) bool {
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
