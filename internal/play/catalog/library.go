// Package catalog finds, reads, generates and stores the levels of every game.
//
// [Games] is the table of games, and [Default] is the only place that names
// them. A [Library] offers the levels in one folder, and follows changes to it.
//
// Reading a folder takes three steps. A walk (walk.go) groups the file names
// into sources, one for each level. A scanner (scan.go) reads and parses the
// sources that have changed. The levels that loaded go into an immutable index
// (index.go), which [Library.Find] searches without a lock.
package catalog

import (
	"fmt"
	"io/fs"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"

	"warren/internal/play/generate"
)

// Options configure a library.
type Options struct {
	// Log receives each error and warning about a level once. Nil discards them.
	Log *slog.Logger
	// DailySecret and the local date decide the daily level. Without a secret,
	// anyone can work out tomorrow's.
	DailySecret []byte
}

// A Library offers the levels of one folder. It is safe for concurrent use.
type Library struct {
	table       Games
	withFolder  folderOpener
	log         *slog.Logger
	dailySecret []byte

	// Each scan replaces these whole, so readers need no lock.
	index   atomic.Pointer[index]
	refused atomic.Pointer[[]Report]

	// generated caches recent generated levels, so that a class that plays the
	// same one shares a single copy.
	generated *lru.Cache[generate.Recipe, Entry]

	mu      sync.Mutex // guards scanner and logged; only Refresh takes it
	scanner scanner
	logged  map[string]bool // the text of each problem that the last scan found
}

// A folderOpener opens a level folder, calls use with it, and closes it.
type folderOpener func(use func(fs.FS) error) error

const generatedCacheSize = 32

// Open reads the levels in dir and its subfolders. A bad level is logged and
// left out. Open fails only if dir itself cannot be read.
func Open(table Games, dir string, options Options) (*Library, error) {
	library, err := newLibrary(table, func(use func(fs.FS) error) error { return withDiskFolder(dir, use) }, options)
	if err != nil {
		return nil, fmt.Errorf("cannot read the level folder %s: %w", displayName(dir), withoutPath(err))
	}
	return library, nil
}

func newLibrary(table Games, withFolder folderOpener, options Options) (*Library, error) {
	generated, err := lru.New[generate.Recipe, Entry](generatedCacheSize)
	if err != nil {
		return nil, err
	}
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	table = slices.Clone(table)
	library := &Library{
		table:       table,
		withFolder:  withFolder,
		log:         options.Log,
		dailySecret: options.DailySecret,
		generated:   generated,
		scanner:     scanner{table: table},
	}
	return library, library.Refresh()
}

// Games returns a copy of the table that the library was opened with.
func (l *Library) Games() Games { return slices.Clone(l.table) }

// Levels lists the playable levels in natural order: maze2 comes before maze10.
// The slice is shared, so callers must not change it.
func (l *Library) Levels() []Entry {
	return l.index.Load().entries
}

// Problems lists the levels that did not load at the last scan, in natural
// order. Each report's path is relative to the folder.
func (l *Library) Problems() []Report {
	return slices.SortedStableFunc(slices.Values(*l.refused.Load()), compareReports)
}
