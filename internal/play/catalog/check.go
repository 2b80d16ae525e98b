package catalog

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

// A Report is the result of reading one level. If Err is set, the entry has only
// its name.
//
// Package mazes has an alias of this type, so a new field or method becomes public API.
type Report struct {
	Entry
	// Path is the level's file, the first file of a level that has several (as a world
	// does), or the folder that could not be read.
	Path     string
	Err      error
	Warnings []games.Problem
}

// MarshalJSON returns the entry's object, with "warnings" if there are any. For
// a bad level, the object has only "name" and "error".
func (r Report) MarshalJSON() ([]byte, error) {
	object := JSONOf(r.Entry)
	if r.Err != nil {
		object.Error = r.Err.Error()
	}
	for _, warning := range r.Warnings {
		object.Warnings = append(object.Warnings, warning.Error())
	}
	return json.Marshal(object)
}

func compareReports(a, b Report) int { return compareNames(a.Name, b.Name) }

// Check reads a folder of levels, or one level, as a library would. The path of
// a level may be any of its files, and may leave out the ending, such as .txt.
//
// Check always returns at least one report. A path that is missing or holds no
// level gets a report with an error.
func (t Games) Check(path string) []Report {
	reports, err := t.check(path)
	if err != nil {
		err = fmt.Errorf("%s: %w", displayName(path), withoutPath(err))
		return []Report{{Entry: Entry{Name: displayName(path)}, Path: path, Err: err}}
	}
	return reports
}

// CheckAll calls [Games.Check] on each path. It reports each level once, even if
// several paths lead to it, as *.txt does for a multi-file level.
func (t Games) CheckAll(paths ...string) []Report {
	var reports []Report
	seen := map[string]bool{}
	for _, path := range paths {
		for _, report := range t.Check(path) {
			if !seen[report.Path] {
				seen[report.Path] = true
				reports = append(reports, report)
			}
		}
	}
	return reports
}

func (t Games) check(path string) ([]Report, error) {
	info, statErr := os.Stat(path)
	if statErr == nil && info.IsDir() {
		scanned, err := t.scanOnce(path, nil)
		if err == nil && len(scanned) == 0 {
			err = errors.New("the folder holds no level")
		}
		return sortedReports(path, scanned), err
	}

	// Read every file that has the same level name. Such a file is either another
	// part of the level, or a different level that competes for the name.
	dir, base := filepath.Split(path)
	dir = filepath.Clean(dir)
	name := t.levelName(base)
	scanned, err := t.scanOnce(dir, func(entry fs.DirEntry) bool {
		return !entry.IsDir() && fold(t.levelName(entry.Name())) == fold(name)
	})
	if err != nil {
		return nil, err
	}
	exact := slices.DeleteFunc(slices.Clone(scanned), func(r *scannedLevel) bool { return !slices.Contains(r.paths, base) })
	switch {
	case len(exact) > 0:
		return sortedReports(dir, exact), nil
	case len(scanned) > 0 && (statErr == nil || name == base):
		// The path is in another letter case on a disk that ignores case, or has no ending.
		return sortedReports(dir, scanned), nil
	case statErr != nil:
		return nil, statErr
	}
	return nil, errors.New("not a level: hidden files, editors' backups and *.md are skipped")
}

func (t Games) scanOnce(dir string, filter func(fs.DirEntry) bool) (scanned []*scannedLevel, err error) {
	err = withDiskFolder(dir, func(folder fs.FS) error {
		scanned, err = (&scanner{table: t}).scan(folder, filter)
		return err
	})
	return scanned, err
}

// sortedReports returns the levels' reports in natural order, with dir added to their paths.
func sortedReports(dir string, scanned []*scannedLevel) []Report {
	reports := make([]Report, len(scanned))
	for i, r := range scanned {
		reports[i] = r.report()
		reports[i].Path = filepath.Join(dir, filepath.FromSlash(r.mainPath()))
	}
	slices.SortStableFunc(reports, compareReports)
	return reports
}
