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

// Write saves a server, which may be running, to path. It replaces only an
// earlier backup. It returns the names in the level and classes folders that it left out.
func Write(ctx context.Context, path string, from Paths) (skipped []string, err error) {
	if err := from.checkApart(); err != nil {
		return nil, err
	}
	if earlier, err := openMarked(path); err == nil {
		_ = earlier.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w; it was left as it is", err)
	}
	scratch, err := os.MkdirTemp(filepath.Dir(path), ".warren-backup-")
	if err != nil {
		return nil, fmt.Errorf("cannot write in %s: %w", filepath.Dir(path), withoutPath(err))
	}
	defer os.RemoveAll(scratch)

	snapshot := filepath.Join(scratch, databaseEntry)
	if err := from.copyDatabase(ctx, snapshot); err != nil {
		return nil, err
	}
	from.Database = snapshot

	draft := filepath.Join(scratch, filepath.Base(path)+".part")
	p := packer{own: []string{path, scratch}}
	if err := writeFile(draft, 0o600, func(to io.Writer) error { return p.pack(ctx, to, from) }); err != nil {
		return nil, err
	}
	// What a restore would refuse must not replace an earlier backup.
	written, err := Open(draft)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(written.Close(), ctx.Err()); err != nil {
		return nil, err
	}
	return p.skipped, os.Rename(draft, path)
}

func (p Paths) copyDatabase(ctx context.Context, to string) error {
	copyFrom, source, name := store.CopySQLite, p.Database, p.Database
	if p.Postgres != "" {
		copyFrom, source, name = store.CopyPostgres, p.Postgres, "on PostgreSQL"
	}
	if err := copyFrom(ctx, source, to); err != nil {
		return fmt.Errorf("cannot copy the database %s: %w", name, err)
	}
	return nil
}

type packer struct {
	zip *zip.Writer
	// own is the backup and its scratch folder, which may lie among the levels.
	own     []string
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
		// A link that leads nowhere, or out of the root, is unreachable.
		info, unreachable := root.Stat(name)
		switch {
		case leftAlone(name) || p.owns(info):
		case !utf8.ValidString(name):
			p.skipped = append(p.skipped, name)
		case entry.IsDir():
			return nil
		case entry.Type().IsRegular() || unreachable == nil && info.Mode().IsRegular():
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

func (p *packer) owns(info fs.FileInfo) bool {
	for _, path := range p.own {
		if own, err := os.Stat(path); err == nil && os.SameFile(own, info) {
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

// writeFile makes a new file, and returns once its contents are on the disk.
func writeFile(path string, mode fs.FileMode, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Sync(), file.Close())
}

// withoutPath is for a message that names a better path than the error's own.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
