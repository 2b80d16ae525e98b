package submit

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"warren/internal/play/grading"
)

// What editors, compilers and file managers leave in a folder. Names that start with a dot are left out too.
var (
	leftOverNames   = []string{"__pycache__", "node_modules", "venv", "thumbs.db", "desktop.ini", "a.out"}
	leftOverEndings = []string{".pyc", ".class", ".o", ".obj", ".exe", ".pdb", ".iml"}
)

func isLeftOver(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") ||
		slices.Contains(leftOverNames, name) || slices.Contains(leftOverEndings, filepath.Ext(name))
}

// read returns the program that is in some files and folders, or the reason that a server would refuse it.
func read(paths, command []string) (grading.Program, error) {
	var found finder
	for _, path := range paths {
		if err := found.addPattern(path); err != nil {
			return grading.Program{}, err
		}
	}
	program, base := grading.Program{Command: command}, found.base(len(command) > 0)
	for _, path := range found.files {
		name, err := filepath.Rel(base, path)
		if err != nil {
			return grading.Program{}, fmt.Errorf("%s is not on the same drive as the other files", path)
		}
		content, err := readAtMost(path, grading.MaxBytes)
		if err != nil {
			return grading.Program{}, err
		}
		program.Files = append(program.Files, grading.File{Name: filepath.ToSlash(name), Content: content})
	}
	return program, program.Check()
}

func readAtMost(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(content) > limit {
		return nil, fmt.Errorf("%s is larger than the %d KiB that a hand-in may have: name only your source files", path, limit>>10)
	}
	return content, err
}

// A finder collects the absolute paths of a program's files.
type finder struct {
	files []string
	// folders holds each folder that was named, and the folder of each file that was named.
	folders []string
}

// addPattern adds a path. If there is no such path, it may be one with backslashes from
// instructions for Windows, or a pattern such as *.java, which shells on Windows do not expand.
func (f *finder) addPattern(typed string) error {
	matches := []string{typed}
	if _, err := os.Stat(typed); err != nil {
		if matches, _ = filepath.Glob(strings.ReplaceAll(typed, `\`, "/")); len(matches) == 0 { // a bad pattern matches nothing
			return fmt.Errorf("cannot read %s: %w", typed, errors.Unwrap(err))
		}
	}
	for _, match := range matches {
		path, err := filepath.Abs(match)
		if err == nil {
			err = f.addPath(path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *finder) addPath(path string) error {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		f.folders = append(f.folders, filepath.Dir(path))
		return f.addFile(path)
	}
	f.folders = append(f.folders, path)
	return fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case isLeftOver(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case isLeftOver(entry.Name()) || entry.IsDir():
			return nil
		}
		return f.addFile(filepath.Join(path, name))
	})
}

func (f *finder) addFile(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not an ordinary file", path)
	case slices.Contains(f.files, path):
		return nil
	case len(f.files) == grading.MaxFiles:
		return fmt.Errorf("a hand-in has at most %d files, and %s is one more: name only your source files", grading.MaxFiles, path)
	}
	f.files = append(f.files, path)
	return nil
}

// base returns the folder that the files' names start from: the deepest one that holds all that
// was named. A program with a command starts from the working folder instead, if that holds it
// all, since that is where its student tried the command.
func (f *finder) base(hasCommand bool) string {
	holdsAll := func(base string) bool {
		return !slices.ContainsFunc(f.folders, func(folder string) bool {
			relative, err := filepath.Rel(base, folder)
			return err != nil || !filepath.IsLocal(relative)
		})
	}
	if here, err := os.Getwd(); len(f.folders) == 0 || (err == nil && hasCommand && holdsAll(here)) {
		return here
	}
	base := f.folders[0]
	for !holdsAll(base) && filepath.Dir(base) != base {
		base = filepath.Dir(base)
	}
	return base
}
