package backup

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
	"unicode/utf8"

	"warren/internal/store"
)

// Write saves a backup of a server to path. The server may be running. If path exists, it is
// overwritten only if it is an earlier backup, and never if the database or the host key is
// damaged. Write returns the names of the files in the levels and classes folders that it had
// to skip.
func Write(ctx context.Context, path string, from Paths) (skipped []string, err error) {
	if err := from.checkDataOutsideLevels(); err != nil {
		return nil, err
	}
	if earlier, err := openBackupZip(path); err == nil {
		_ = earlier.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; it was left as it is", err)
	}
	removeAbandonedScratch(filepath.Dir(path))
	tempDir, removeScratch, err := newScratch(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	defer removeScratch()

	snapshot := filepath.Join(tempDir, databaseEntry)
	if err := from.copyDatabase(ctx, snapshot); err != nil {
		return nil, err
	}
	from.Database = snapshot
	if err := checkHostKey(from.HostKey); err != nil {
		return nil, fmt.Errorf("cannot use the host key %s: %w", from.HostKey, withoutPath(err))
	}

	draft := filepath.Join(tempDir, filepath.Base(path)+".part")
	p := packer{outputs: []string{path, tempDir}}
	if err := writeFile(draft, 0o600, func(to io.Writer) error { return p.pack(ctx, to, from) }); err != nil {
		return nil, err
	}
	// Validate the new backup, so that one that cannot be restored never replaces an earlier one.
	written, err := Open(draft)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(written.Close(), ctx.Err()); err != nil {
		return nil, err
	}
	defer store.SyncFolder(filepath.Dir(path))
	return p.skipped, os.Rename(draft, path)
}

func (p Paths) copyDatabase(ctx context.Context, to string) error {
	copyFrom, source, name := checkAndCopySQLite, p.Database, p.Database
	if p.Postgres != "" {
		copyFrom, source, name = store.CopyFromPostgres, p.Postgres, "on PostgreSQL"
	}
	if err := copyFrom(ctx, source, to); err != nil {
		return fmt.Errorf("cannot copy the database %s: %w", name, err)
	}
	return nil
}

// checkAndCopySQLite checks the original, because a copy of a damaged database can look whole.
func checkAndCopySQLite(ctx context.Context, from, to string) error {
	if err := store.CheckSQLite(ctx, from); err != nil {
		return err
	}
	return store.CopySQLite(ctx, from, to)
}

// A packer writes the entries of a backup's zip file.
type packer struct {
	zip *zip.Writer
	// outputs holds the paths of the backup and its temporary folder. They may be inside the
	// level folder, and must not be packed.
	outputs []string
	skipped []string
}

func (p *packer) pack(ctx context.Context, to io.Writer, from Paths) error {
	p.zip = zip.NewWriter(to)
	first, err := p.create(markerEntry, time.Now())
	if err != nil {
		return err
	}
	if _, err := io.WriteString(first, marker); err != nil {
		return err
	}
	if err := p.add(databaseEntry, os.Open, from.Database); err != nil {
		return err
	}
	if err := p.add(hostKeyEntry, os.Open, from.HostKey); err != nil {
		return err
	}
	if err := p.add(teachersEntry, os.Open, from.Teachers); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := p.addFolder(ctx, levelsPrefix, from.Levels); err != nil {
		return fmt.Errorf("cannot copy the levels in %s: %w", from.Levels, err)
	}
	if _, err := os.Stat(from.Classes); !errors.Is(err, fs.ErrNotExist) {
		if err := p.addFolder(ctx, classesPrefix, from.Classes); err != nil {
			return fmt.Errorf("cannot copy the class files in %s: %w", from.Classes, err)
		}
	}
	return p.zip.Close()
}

// addFolder adds the files under folder, with prefix before their names. It follows links to
// regular files within the folder. Other links, special files and names that are not UTF-8
// are listed in p.skipped.
func (p *packer) addFolder(ctx context.Context, prefix, folder string) error {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return withoutPath(err)
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err := errors.Join(err, ctx.Err()); err != nil || name == "." {
			return err
		}
		// Stat fails for a symbolic link that is broken or points outside the root.
		info, statErr := root.Stat(name)
		switch {
		case isIgnored(name) || p.isOutput(info):
		case !utf8.ValidString(name):
			p.skipped = append(p.skipped, name)
		case entry.IsDir():
			return nil
		case entry.Type().IsRegular() || statErr == nil && info.Mode().IsRegular():
			return p.add(prefix+name, root.Open, name)
		default:
			p.skipped = append(p.skipped, name)
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
}

func (p *packer) isOutput(info fs.FileInfo) bool {
	for _, path := range p.outputs {
		if output, err := os.Stat(path); err == nil && os.SameFile(output, info) {
			return true
		}
	}
	return false
}

func (p *packer) add(entry string, open func(string) (*os.File, error), path string) error {
	from, err := open(path)
	if err != nil {
		return err
	}
	defer from.Close()
	info, err := from.Stat()
	if err != nil {
		return err
	}
	to, err := p.create(entry, info.ModTime())
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return err
}

func (p *packer) create(entry string, modified time.Time) (io.Writer, error) {
	header := &zip.FileHeader{Name: entry, Method: zip.Deflate, Modified: modified}
	header.SetMode(0o600)
	return p.zip.CreateHeader(header)
}

// writeFile creates a new file, calls fill to write its contents, and syncs it to disk.
func writeFile(path string, mode fs.FileMode, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Sync(), file.Close())
}

// withoutPath strips the operation and path from a [fs.PathError], for use in a message that
// names a more helpful path.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
