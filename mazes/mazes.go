// Package mazes holds the levels that ship with Warren, and the library that
// reads and watches a folder of level files. Despite its name, it handles all of
// Warren's games: mazes, manhunts and worlds.
package mazes

import (
	"context"
	"log/slog"

	"warren/games"
	"warren/internal/play/catalog"
)

// An Entry is a level with its name. It has these fields and methods:
//
//	Name     string      // the level's path in its folder, with slashes and no ending
//	Level    games.Level
//	Shortest int         // the fewest moves that win
//	Hash     string      // the same for the same level, whatever its name or formatting
//
//	HasItems() bool               // whether the level is played for points
//	Stored() []byte               // a canonical form, which Restore reads in every later release
//	MarshalJSON() ([]byte, error) // an object of name, game, rows, columns and shortest
type Entry = catalog.Entry

// A Report is the result of reading one level. It has these fields:
//
//	Entry                    // has only its Name if Err is set
//	Path     string          // the level's file, a world's grid, or the folder that could not be read
//	Err      error
//	Warnings []games.Problem
//
// Its JSON form is the entry's, with any "warnings". For a bad level, it has only
// "name" and "error".
type Report = catalog.Report

// NewEntry returns the entry for a level, with its shortest win and its hash.
func NewEntry(name string, level games.Level) Entry { return catalog.NewEntry(name, level) }

// Restore rebuilds an entry from the bytes that its Stored method returned.
func Restore(name string, stored []byte) (Entry, error) {
	return catalog.Default().Restore(name, stored)
}

// Check reads a folder of levels, or one level, as a library would. The path of
// a level may be any of its files, and may leave out the ending.
//
// Check always returns at least one report. A path that is missing or holds no
// level gets a report with an error.
func Check(path string) []Report { return catalog.Default().Check(path) }

// WorldOf reports whether a file is part of a world, and returns a key that is
// the same for all of that world's files.
func WorldOf(file string) (key string, ok bool) { return catalog.Default().LevelOf(file) }

// Install creates dir and fills it with the shipped levels, either all of them
// or none. It does nothing if dir exists, so a deleted level stays deleted.
func Install(dir string) error { return catalog.Install(dir) }

// Options configure a library.
type Options struct {
	// Log receives each error and warning about a level once. Nil discards them.
	Log *slog.Logger
	// DailySecret and the local date decide the daily maze. Without a secret,
	// anyone can work out tomorrow's.
	DailySecret []byte
}

// A Library offers the levels of one folder. It is safe for concurrent use.
type Library struct {
	library *catalog.Library
}

// Open reads the levels in dir and its subfolders. A bad level is logged and
// left out. Open fails only if dir itself cannot be read.
func Open(dir string, options Options) (*Library, error) {
	library, err := catalog.Open(catalog.Default(), dir, catalog.Options{Log: options.Log, DailySecret: options.DailySecret})
	if err != nil {
		return nil, err
	}
	return &Library{library}, nil
}

// Shipped returns a library of the levels that are built into the program.
func Shipped() *Library { return &Library{catalog.Shipped(catalog.Default())} }

// Levels lists the playable levels in natural order: maze2 comes before maze10.
// The slice is shared, so callers must not change it.
func (l *Library) Levels() []Entry { return l.library.Levels() }

// Problems lists the levels that did not load at the last scan, in natural
// order. Each report's path is relative to the folder.
func (l *Library) Problems() []Report { return l.library.Problems() }

// Find returns the level that a player means by name. The name may have its
// file's ending, may be in any letter case, and may leave out its folders if it
// is still unique. An exact name wins. An empty kind matches any game.
//
// A name that matches no file may ask for a generated level: maze:7,
// maze:41x41:7, manhunt:7 or world:7; any of those with "random" as its seed;
// "random" alone; or "daily". The entry's name then finds the same level again.
//
// The error is a sentence for the player. Find does no I/O.
func (l *Library) Find(name string, kind games.Kind) (Entry, error) {
	return l.library.Find(name, kind)
}

// FindAmong is like [Library.Find], but acts as if the folder held only the
// levels for which visible returns true. No error mentions a hidden level.
func (l *Library) FindAmong(name string, kind games.Kind, visible func(name string) bool) (Entry, error) {
	return l.library.FindAmong(name, kind, visible)
}

// Vet returns the report that [Check] would if the files of one level were saved
// in the library's folder. It saves nothing. The files' names are paths in the
// folder, with slashes.
//
// The report has neither a level nor an error if the file is one that a library
// ignores, such as a README.md, or if a world still lacks its map or its text.
func (l *Library) Vet(files ...games.File) Report { return l.library.Vet(files...) }

// Refresh scans the folder at once, and updates the library's levels and problems.
func (l *Library) Refresh() error { return l.library.Refresh() }

// Watch rescans the folder every second until ctx ends. If a level's file breaks,
// its last good version stays playable. While the folder is missing, all levels do.
func (l *Library) Watch(ctx context.Context) { l.library.Watch(ctx) }
