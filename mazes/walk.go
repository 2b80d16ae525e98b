package mazes

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"warren/games"
)

const (
	maxDepth   = 8
	maxLevels  = 10_000
	maxEntries = 100_000 // files and folders of any kind, skipped ones too
)

// Faults in a file's name.
const (
	unprintable = "the name has a control or text-direction character, or is not UTF-8; rename it"
	nameless    = "the file needs a name before its ending"
)

var errTooManyEntries = fmt.Errorf("a level folder may hold at most %d files and folders in all", maxEntries)

// A walk finds the sources in a folder without opening any file.
type walk struct {
	folder  fs.FS
	wanted  func(fs.DirEntry) bool // nil wants everything
	sources []*source
	levels  int
	entries int
}

// list gives a folder's sources in a fixed order. What cannot be a level is a
// source with an error, so that it is reported like any other.
func list(folder fs.FS, wanted func(fs.DirEntry) bool) ([]*source, error) {
	w := walk{folder: folder, wanted: wanted}
	err := w.descend(".", 0)
	return w.sources, err
}

func (w *walk) descend(dir string, depth int) error {
	entries, err := w.readDir(dir)
	if err != nil {
		return err
	}
	worlds := map[string]*source{} // by folded name: Windows users mix cases unawares
	for _, entry := range entries {
		if skipped(entry.Name()) || w.wanted != nil && !w.wanted(entry) {
			continue
		}
		name := path.Join(dir, entry.Name())
		switch {
		case w.levels > maxLevels:
			return nil
		case !printable(name):
			w.refuse(name, fault(name, unprintable))
		case !entry.IsDir():
			w.addFile(name, entry, worlds)
		case depth == maxDepth:
			w.refuse(name, fmt.Errorf("%s: not read, since folders may be at most %d deep", name, maxDepth))
		default:
			if err := w.descend(name, depth+1); err != nil {
				w.refuse(name, fmt.Errorf("%s: the folder cannot be read: %w", name, reason(err)))
			}
		}
	}
	return nil
}

func (w *walk) readDir(dir string) ([]fs.DirEntry, error) {
	file, err := w.folder.Open(dir)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	listing, ok := file.(fs.ReadDirFile)
	if !ok {
		return nil, fs.ErrInvalid
	}
	var entries []fs.DirEntry
	for err == nil {
		var batch []fs.DirEntry
		batch, err = listing.ReadDir(1024)
		entries = append(entries, batch...)
		if w.entries+len(entries) > maxEntries {
			return nil, errTooManyEntries
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	w.entries += len(entries)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, nil
}

func (w *walk) refuse(name string, err error) {
	w.sources = append(w.sources, &source{name: name, paths: [partCount]string{whole: name}, err: err})
}

func (w *walk) addFile(file string, entry fs.DirEntry, worlds map[string]*source) {
	if stem, _ := split(entry.Name()); strings.TrimSpace(stem) == "" {
		w.refuse(file, fault(file, nameless))
		return
	}
	name, p := split(file)
	var s *source
	if p != whole {
		s = worlds[fold(name)]
	}
	switch {
	case s == nil:
		if w.levels++; w.levels > maxLevels {
			w.refuse(file, fault(file, "a level folder may hold at most %d levels, so this file and those after it are not read", maxLevels))
			return
		}
		s = &source{name: name}
		w.sources = append(w.sources, s)
		if p != whole {
			worlds[fold(name)] = s
		}
	case s.paths[p] != "":
		w.refuse(file, clash(file, s.name, s.paths[p]))
		return
	case p == grid || p == nodes:
		s.name = name
	}
	stamp, err := w.stamp(file, entry)
	s.paths[p], s.stamps[p], s.err = file, stamp, cmp.Or(s.err, err)
}

func (w *walk) stamp(file string, entry fs.DirEntry) (stamp, error) {
	info, err := entry.Info()
	if err != nil {
		return stamp{}, fault(file, "cannot be read: %v", reason(err))
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		if info, err = fs.Stat(w.folder, file); err != nil {
			return stamp{}, fault(file, "a link must be relative and lead to a file inside the level folder: %v", reason(err))
		}
	}
	switch {
	case info.IsDir():
		return stamp{}, fault(file, "links to folders are not followed")
	case !info.Mode().IsRegular():
		return stamp{}, fault(file, "this is a pipe, socket or device, not a level file")
	case info.Size() > games.MaxFileSize:
		return stamp{}, tooLarge(file)
	}
	return stamp{size: info.Size(), modified: info.ModTime().UnixNano(), mode: info.Mode()}, nil
}

func clash(file, name, holder string) error {
	return fault(file, "the name %q is taken by %s; rename one of them", name, holder)
}
