package sandbox

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"warren/internal/play/grading"
)

// A Folder holds files that commands can be given to read.
type Folder struct {
	path  string
	names []string
}

// NewFolder returns a folder of the files. All are executable, since a hand-in does not say which should be.
func (s *Sandbox) NewFolder(files []grading.File) (*Folder, error) {
	dir, err := os.MkdirTemp(s.temp, "")
	if err != nil {
		return nil, err
	}
	f := &Folder{path: dir}
	if err := f.write(files); err != nil {
		_ = f.Remove() // the first error is the one to report
		return nil, err
	}
	return f, nil
}

func (f *Folder) write(files []grading.File) error {
	root, err := os.OpenRoot(f.path)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, file := range files {
		if err := errors.Join(root.MkdirAll(path.Dir(file.Name), 0o700), root.WriteFile(file.Name, file.Content, 0o700)); err != nil {
			return err
		}
		f.names = append(f.names, file.Name)
	}
	return fs.WalkDir(root.FS(), ".", func(name string, _ fs.DirEntry, err error) error {
		return errors.Join(err, giveToSandboxUser(path.Join(f.path, name)))
	})
}

// Remove deletes the folder.
func (f *Folder) Remove() error { return os.RemoveAll(f.path) }

// topNames returns the names of the files and folders that are directly in the folder.
func (f *Folder) topNames() []string {
	var names []string
	for _, name := range f.names {
		top, _, _ := strings.Cut(name, "/")
		names = append(names, top)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

var errTooLarge = errors.New("the files are too large")

// readFiles returns the regular files under a folder. It follows no links. Sparse files and hard
// links can be larger than their file system, so it returns errTooLarge past the given number of bytes.
func readFiles(folder fs.FS, most int64) ([]grading.File, error) {
	var files []grading.File
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if most -= info.Size(); most < 0 {
			return errTooLarge
		}
		content, err := fs.ReadFile(folder, name)
		files = append(files, grading.File{Name: name, Content: content})
		return err
	})
	return files, err
}
