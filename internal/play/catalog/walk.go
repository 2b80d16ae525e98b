package catalog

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
	maxEntries = 100_000 // files and folders of any kind, including ignored ones
)

// The causes for which a file's name is refused.
const (
	unprintableNameCause = "the name has a control or text-direction character, or is not UTF-8; rename it"
	emptyNameCause       = "the file needs a name before its ending"
)

var errTooManyEntries = fmt.Errorf("a level folder may hold at most %d files and folders in all", maxEntries)

// A walk groups the files in a folder and its subfolders into sources. It opens
// no file.
type walk struct {
	table   Games
	folder  fs.FS
	filter  func(fs.DirEntry) bool // nil accepts every file and folder
	sources []*source
	levels  int // counted against maxLevels
	entries int // counted against maxEntries
}

// A multiFileKey identifies a multi-file level within one folder. The name is
// folded, because Windows users mix letter cases without noticing.
type multiFileKey struct {
	game       *Game
	foldedName string
}

// listSources returns a folder's sources in a fixed order. A file or subfolder
// that cannot be used becomes a source with an error, so that it is reported
// like any other bad level.
func listSources(table Games, folder fs.FS, filter func(fs.DirEntry) bool) ([]*source, error) {
	w := walk{table: table, folder: folder, filter: filter}
	err := w.descend(".", 0)
	return w.sources, err
}

func (w *walk) descend(dir string, depth int) error {
	entries, err := w.readDir(dir)
	if err != nil {
		return err
	}
	multiFile := map[multiFileKey]*source{}
	for _, entry := range entries {
		if isIgnored(entry.Name()) || w.filter != nil && !w.filter(entry) {
			continue
		}
		name := path.Join(dir, entry.Name())
		switch {
		case w.levels > maxLevels:
			return nil
		case !isPrintable(name):
			w.refuse(name, fileProblem(name, unprintableNameCause))
		case !entry.IsDir():
			w.addFile(name, entry, multiFile)
		case depth == maxDepth:
			w.refuse(name, fmt.Errorf("%s: not read, since folders may be at most %d deep", name, maxDepth))
		default:
			if err := w.descend(name, depth+1); err != nil {
				w.refuse(name, fmt.Errorf("%s: the folder cannot be read: %w", name, withoutPath(err)))
			}
		}
	}
	return nil
}

// readDir returns a folder's entries, sorted by name. It reads them in batches,
// so that it can stop at maxEntries.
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

// refuse adds a source that only reports an error.
func (w *walk) refuse(name string, err error) {
	s := newSource(name, nil)
	s.paths[0], s.err = name, err
	w.sources = append(w.sources, s)
}

// addFile adds a file to its level's source, and creates the source if this is
// the level's first file. multiFile holds the folder's multi-file sources so far.
func (w *walk) addFile(file string, entry fs.DirEntry, multiFile map[multiFileKey]*source) {
	if strings.TrimSpace(w.table.levelName(entry.Name())) == "" {
		w.refuse(file, fileProblem(file, emptyNameCause))
		return
	}
	name := w.table.parseFileName(file)
	var s *source
	if name.game != nil {
		s = multiFile[multiFileKey{name.game, fold(name.level)}]
	}
	switch {
	case s == nil:
		w.levels++
		if w.levels > maxLevels {
			w.refuse(file, fileProblem(file, "a level folder may hold at most %d levels, so this file and those after it are not read", maxLevels))
			return
		}
		s = newSource(name.level, name.game)
		w.sources = append(w.sources, s)
		if name.game != nil {
			multiFile[multiFileKey{name.game, fold(name.level)}] = s
		}
	case s.paths[name.part] != "":
		w.refuse(file, nameTakenError(file, s.name, s.paths[name.part]))
		return
	case len(s.game.Required) > 0 && slices.Contains(s.game.Required[0], s.game.Endings[name.part]):
		s.name = name.level // this file decides the name's letter case
	}
	stamp, err := w.stamp(file, entry)
	s.paths[name.part], s.stamps[name.part], s.err = file, stamp, cmp.Or(s.err, err)
}

// stamp returns a file's stamp, or an error if it is not a regular file within
// the size limit. It follows a link to a file.
func (w *walk) stamp(file string, entry fs.DirEntry) (stamp, error) {
	info, err := entry.Info()
	if err != nil {
		return stamp{}, fileProblem(file, "cannot be read: %v", withoutPath(err))
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		if info, err = fs.Stat(w.folder, file); err != nil {
			return stamp{}, fileProblem(file, "a link must be relative and lead to a file inside the level folder: %v", withoutPath(err))
		}
	}
	switch {
	case info.IsDir():
		return stamp{}, fileProblem(file, "links to folders are not followed")
	case !info.Mode().IsRegular():
		return stamp{}, fileProblem(file, "this is a pipe, socket or device, not a level file")
	case info.Size() > games.MaxFileSize:
		return stamp{}, tooLargeError(file)
	}
	return stamp{size: info.Size(), modified: info.ModTime().UnixNano(), mode: info.Mode()}, nil
}

func nameTakenError(file, name, owner string) error {
	return fileProblem(file, "the name %q is taken by %s; rename one of them", name, owner)
}
