package mazes

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"

	"warren/games"
	"warren/games/manhunt"
	"warren/games/maze"
	"warren/games/world"
)

// A source is the files that make one level, by part.
type source struct {
	name   string
	paths  [partCount]string // empty for a part that is not there
	stamps [partCount]stamp
	err    error // why it is refused unread
}

// A stamp is what a listing tells of a file.
type stamp struct {
	size, modified int64
	mode           fs.FileMode
}

// path is the file that stands for the level.
func (s *source) path() string {
	return cmp.Or(s.paths[:]...)
}

// fault is a problem with a file as a whole.
func fault(file, format string, args ...any) games.Problem {
	return games.Problem{File: shown(file), Line: 1, Cause: fmt.Sprintf(format, args...)}
}

// contents are the bytes of a source.
type contents [partCount]games.File

func (s *source) read(folder fs.FS) (contents, error) {
	var files contents
	if s.err != nil {
		return files, s.err
	}
	for p := range partCount {
		if s.paths[p] == "" {
			continue
		}
		data, err := readFile(folder, s.paths[p])
		if err != nil {
			return files, fault(s.paths[p], "cannot be read: %v", reason(err))
		}
		if len(data) > games.MaxFileSize {
			return files, tooLarge(s.paths[p])
		}
		files[p] = games.File{Name: s.paths[p], Data: data}
	}
	return files, nil
}

// readFile stops one byte past the limit: a file may have grown since it was listed.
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

func tooLarge(file string) error {
	return fault(file, "the file is larger than %d MiB, the most that a level file may be", games.MaxFileSize>>20)
}

type digest [sha256.Size]byte

func (c *contents) digest() digest {
	hash := sha256.New()
	for _, file := range c {
		fmt.Fprintln(hash, len(file.Data))
		hash.Write(file.Data)
	}
	return digest(hash.Sum(nil))
}

// parse reads the files as the game that they are for, and solves the level.
func (s *source) parse(files contents) Report {
	level, warnings, err := s.parseLevel(files)
	if err != nil {
		return s.refusal(err)
	}
	return Report{Entry: NewEntry(s.name, level), Path: s.path(), Warnings: warnings}
}

func (s *source) refusal(err error) Report {
	return Report{Entry: Entry{Name: shown(s.name)}, Path: s.path(), Err: err}
}

func (s *source) parseLevel(files contents) (games.Level, []games.Problem, error) {
	switch {
	case s.paths[whole] == "":
		return s.parseWorld(files)
	case manhunt.Recognise(files[whole]):
		return manhunt.Parse(files[whole])
	default:
		return maze.Parse(files[whole])
	}
}

func (s *source) parseWorld(files contents) (games.Level, []games.Problem, error) {
	if s.paths[grid] == "" && s.paths[nodes] == "" {
		return nil, nil, fault(s.path(), "this world also needs %s or %s, and both are missing", s.name+endings[grid], s.name+endings[nodes])
	}
	if s.paths[text] == "" {
		return nil, nil, fault(s.path(), "this world also needs %s, which is missing", s.name+endings[text])
	}
	return world.Parse(world.Files{Grid: files[grid], Nodes: files[nodes], Text: files[text], Items: files[items]})
}
