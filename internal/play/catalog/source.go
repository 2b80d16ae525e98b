package catalog

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"warren/games"
)

// A source is the set of files that make one level.
type source struct {
	name string
	// game is the multi-file game that the files' endings belong to. It is nil
	// for a one-file level, whose game is not known until the file is read.
	game *Game
	// paths and stamps have an element for each of game.Endings, or a single
	// element for a one-file level. The path of a missing file is empty.
	paths  []string
	stamps []stamp
	err    error // if set, the level is refused without being read
}

func newSource(name string, game *Game) *source {
	files := 1
	if game != nil {
		files = len(game.Endings)
	}
	return &source{name: name, game: game, paths: make([]string, files), stamps: make([]stamp, files)}
}

// A stamp is a file's metadata, which is compared between scans to notice a change.
type stamp struct {
	size, modified int64
	mode           fs.FileMode
}

// mainPath returns the file that reports name for the level: the first that exists.
func (s *source) mainPath() string {
	return cmp.Or(s.paths...)
}

// firstPath returns the first of the source's files that has one of the endings,
// or "" if there is none. The source must be of a multi-file game.
func (s *source) firstPath(endings []string) string {
	for i, ending := range s.game.Endings {
		if s.paths[i] != "" && slices.Contains(endings, ending) {
			return s.paths[i]
		}
	}
	return ""
}

// checkComplete returns an error if a multi-file level lacks a file that it needs.
func (s *source) checkComplete() error {
	if s.game == nil {
		return nil
	}
	for _, endings := range s.game.Required {
		if s.firstPath(endings) != "" {
			continue
		}
		missing := "and all are missing"
		switch len(endings) {
		case 1:
			missing = "which is missing"
		case 2:
			missing = "and both are missing"
		}
		files := s.name + strings.Join(endings, " or "+s.name)
		return fileProblem(s.mainPath(), "this %s also needs %s, %s", s.game.Kind, files, missing)
	}
	return nil
}

// fileProblem returns a problem that is about a whole file, not one line of it.
func fileProblem(file, format string, args ...any) games.Problem {
	return games.Problem{File: displayName(file), Line: 1, Cause: fmt.Sprintf(format, args...)}
}

// read returns the source's files, in the order of its paths. A missing file is
// the zero File.
func (s *source) read(folder fs.FS) ([]games.File, error) {
	if s.err != nil {
		return nil, s.err
	}
	files := make([]games.File, len(s.paths))
	for i, path := range s.paths {
		if path == "" {
			continue
		}
		data, err := readFile(folder, path)
		if err != nil {
			return nil, fileProblem(path, "cannot be read: %v", withoutPath(err))
		}
		if len(data) > games.MaxFileSize {
			return nil, tooLargeError(path)
		}
		files[i] = games.File{Name: path, Data: data}
	}
	return files, nil
}

// readFile reads a regular file. It stops one byte past the size limit, because
// the file may have grown since it was listed.
func readFile(folder fs.FS, name string) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, cmp.Or(err, fs.ErrInvalid)
	}
	return io.ReadAll(io.LimitReader(file, games.MaxFileSize+1))
}

func tooLargeError(file string) error {
	return fileProblem(file, "the file is larger than %d MiB, the most that a level file may be", games.MaxFileSize>>20)
}

// A digest is a hash of the bytes of a source's files.
type digest [sha256.Size]byte

func digestOf(files []games.File) digest {
	hash := sha256.New()
	for _, file := range files {
		fmt.Fprintln(hash, len(file.Data))
		hash.Write(file.Data)
	}
	return digest(hash.Sum(nil))
}

// parse turns the files that [source.read] returned into a solved level, or into
// a report of why they are not one.
func (s *source) parse(table Games, files []games.File) Report {
	level, warnings, err := s.parseLevel(table, files)
	if err != nil {
		return s.errorReport(err)
	}
	return Report{Entry: NewEntry(s.name, level), Path: s.mainPath(), Warnings: warnings}
}

func (s *source) errorReport(err error) Report {
	return Report{Entry: Entry{Name: displayName(s.name)}, Path: s.mainPath(), Err: err}
}

func (s *source) parseLevel(table Games, files []games.File) (games.Level, []games.Problem, error) {
	if s.game == nil {
		return table.parseOneFile(files[0])
	}
	if err := s.checkComplete(); err != nil {
		return nil, nil, err
	}
	byEnding := Files{}
	for i, ending := range s.game.Endings {
		if s.paths[i] != "" {
			byEnding[ending] = files[i]
		}
	}
	return s.game.Parse(byEnding)
}
