package mazes

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"warren/games"
)

// A Report is the verdict on one level. Where Err is set, the entry has only
// its name.
type Report struct {
	Entry
	// Path is the level's file, a world's grid, or the folder at fault.
	Path     string
	Err      error
	Warnings []games.Problem
}

// MarshalJSON gives the entry's object with any "warnings", or for a bad level
// its name and "error".
func (r Report) MarshalJSON() ([]byte, error) {
	object := r.json()
	if r.Err != nil {
		object.Error = r.Err.Error()
	}
	for _, warning := range r.Warnings {
		object.Warnings = append(object.Warnings, warning.Error())
	}
	return json.Marshal(object)
}

// Check reads a folder, or a file in its folder, as a library would. Any file of
// a world stands for the world, and a level's path may lack its ending.
//
// There is always a report: a path that is missing or holds no level gets one
// that says so.
func Check(path string) []Report {
	reports, err := check(path)
	if err != nil {
		err = fmt.Errorf("%s: %w", shown(path), reason(err))
		return []Report{{Entry: Entry{Name: shown(path)}, Path: path, Err: err}}
	}
	return reports
}

func check(path string) ([]Report, error) {
	info, statErr := os.Stat(path)
	if statErr == nil && info.IsDir() {
		records, err := scanOnce(path, nil)
		if err == nil && len(records) == 0 {
			err = errors.New("the folder holds no level")
		}
		return verdicts(path, records), err
	}

	// The file's namesakes are read too: they complete a world, or contest its name.
	dir, base := filepath.Split(path)
	dir = filepath.Clean(dir)
	stem, _ := split(base)
	records, err := scanOnce(dir, func(entry fs.DirEntry) bool {
		name, _ := split(entry.Name())
		return !entry.IsDir() && fold(name) == fold(stem)
	})
	if err != nil {
		return nil, err
	}
	named := slices.DeleteFunc(slices.Clone(records), func(r *record) bool { return !slices.Contains(r.paths[:], base) })
	switch {
	case len(named) > 0:
		return verdicts(dir, named), nil
	case len(records) > 0 && (statErr == nil || stem == base):
		// A stem, or another letter case on a disk that ignores it.
		return verdicts(dir, records), nil
	case statErr != nil:
		return nil, statErr
	}
	return nil, errors.New("not a level: hidden files, editors' backups and *.md are skipped")
}

func scanOnce(dir string, wanted func(fs.DirEntry) bool) (records []*record, err error) {
	err = visitDisk(dir, func(folder fs.FS) error {
		records, err = new(scanner).scan(folder, wanted)
		return err
	})
	return records, err
}

func verdicts(dir string, records []*record) []Report {
	reports := make([]Report, len(records))
	for i, r := range records {
		reports[i] = r.verdict()
		reports[i].Path = filepath.Join(dir, filepath.FromSlash(r.path()))
	}
	slices.SortStableFunc(reports, func(a, b Report) int { return compareNames(a.Name, b.Name) })
	return reports
}
