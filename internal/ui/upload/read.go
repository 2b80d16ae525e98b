package upload

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/pkg/sftp"
)

// Fileread opens a download.
func (s *session) Fileread(r *sftp.Request) (io.ReaderAt, error) {
	release, err := s.takeSlot()
	if err != nil {
		return nil, s.explain(err)
	}
	d := &download{session: s, release: release}
	err = s.within(r.Filepath, func(p place) error {
		info, err := p.root.Stat(p.name)
		if err != nil {
			return err
		}
		if !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not an ordinary file", r.Filepath)
		}
		d.file, err = p.open()
		return err
	})
	if err = s.record("get", r.Filepath, err); err != nil {
		release()
		return nil, err
	}
	return d, nil
}

type download struct {
	session *session
	file    *os.File
	release func()
}

func (d *download) ReadAt(p []byte, offset int64) (int, error) {
	if err := d.session.allowed(); err != nil {
		return 0, err
	}
	return d.file.ReadAt(p, offset)
}

func (d *download) Close() error {
	d.release()
	return d.file.Close()
}

// Filelist describes a file, or those in a folder.
func (s *session) Filelist(r *sftp.Request) (sftp.ListerAt, error) {
	var found listing
	err := s.within(r.Filepath, func(p place) (err error) {
		switch r.Method {
		case "List":
			found, err = s.list(p)
		case "Stat":
			found = make(listing, 1)
			found[0], err = p.root.Stat(p.name)
		default:
			err = sftp.ErrSSHFxOpUnsupported
		}
		return err
	})
	return found, s.explain(err)
}

func (s *session) list(p place) (listing, error) {
	folder, err := p.open()
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	found, err := folder.Readdir(0)
	top := p.shared && p.name == "."
	found = slices.DeleteFunc(found, func(info fs.FileInfo) bool {
		return strings.HasPrefix(info.Name(), ".") || top && strings.EqualFold(info.Name(), classesName)
	})
	if err != nil || !top {
		return found, err
	}
	classes, err := os.Stat(s.ClassesDir)
	return append(found, classesFolder{classes}), err
}

type classesFolder struct{ fs.FileInfo }

func (classesFolder) Name() string { return classesName }

type listing []fs.FileInfo

func (l listing) ListAt(page []fs.FileInfo, offset int64) (int, error) {
	if offset >= int64(len(l)) {
		return 0, io.EOF
	}
	return copy(page, l[offset:]), nil
}
