package mazes

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"warren/games"
)

// WorldOf reports whether a file is part of a world, and gives a key that is the
// same for all of that world's files.
func WorldOf(file string) (key string, ok bool) {
	name, p := split(file)
	return fold(name), p != whole
}

// Vet gives the verdict that [Check] would if the files of one level were saved
// in the folder. Their names are paths in it, with slashes. The report has
// neither a level nor an error for a file that is skipped, such as a note, or a
// world that still lacks its map or its text.
func (l *Library) Vet(files ...games.File) (report Report) {
	if len(files) == 0 || slices.ContainsFunc(strings.Split(files[0].Name, "/"), skipped) {
		return Report{}
	}
	err := l.visit(func(folder fs.FS) (err error) {
		report, err = vet(folder, files)
		return err
	})
	if err != nil {
		return Report{Entry: Entry{Name: shown(files[0].Name)}, Path: files[0].Name, Err: err}
	}
	return report
}

func vet(folder fs.FS, files []games.File) (Report, error) {
	first := files[0].Name
	name, kind := split(first)
	dir, depth := path.Dir(first), strings.Count(first, "/")
	if stem, _ := split(path.Base(first)); strings.TrimSpace(stem) == "" {
		return Report{}, fault(first, nameless)
	}
	if !printable(first) {
		return Report{}, fault(first, unprintable)
	}
	if depth > maxDepth {
		return Report{}, fmt.Errorf("%s: folders may be at most %d deep", first, maxDepth)
	}

	namesakes := walk{folder: folder, wanted: func(entry fs.DirEntry) bool {
		file := path.Join(dir, entry.Name())
		other, _ := split(file)
		replaced := slices.ContainsFunc(files, func(f games.File) bool { return f.Name == file })
		return !entry.IsDir() && fold(other) == fold(name) && !replaced
	}}
	if err := namesakes.descend(dir, depth); err != nil {
		return Report{}, err
	}
	level := &source{name: name}
	for _, other := range namesakes.sources {
		if kind != whole && other.paths[whole] == "" {
			level = other
		} else if saved, err := other.read(folder); err == nil && other.name == name && other.parse(saved).Err == nil {
			return Report{}, clash(first, name, other.path())
		}
	}

	parts, err := level.read(folder)
	if err != nil {
		return Report{}, err
	}
	for _, file := range files {
		_, p := split(file.Name)
		if level.paths[p] != "" {
			return Report{}, clash(file.Name, level.name, level.paths[p])
		}
		level.paths[p], parts[p] = file.Name, file
	}
	if kind != whole && (level.paths[text] == "" || level.paths[grid]+level.paths[nodes] == "") {
		return Report{}, nil
	}
	return level.parse(parts), nil
}
