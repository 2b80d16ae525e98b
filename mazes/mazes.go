// Package mazes holds the levels that ship with Warren, and the library that
// reads and watches a folder of level files.
package mazes

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"

	"warren/games"
	"warren/internal/play/generate"
)

// An Entry is a level with its name.
type Entry struct {
	// Name is the level's path in its folder, with slashes and no ending.
	Name     string
	Level    games.Level
	Shortest int // the fewest moves that win
	// Hash is the same for the same level, whatever its name or spelling.
	Hash string
}

// HasItems reports whether the level is played for points.
func (e Entry) HasItems() bool { return e.Level.Start().View(games.ViewOptions{}).Inventory != nil }

// entryJSON is the form that scripts read.
type entryJSON struct {
	Name     string     `json:"name"`
	Game     games.Kind `json:"game,omitempty"`
	Rows     int        `json:"rows,omitempty"`
	Columns  int        `json:"columns,omitempty"`
	Shortest int        `json:"shortest,omitempty"`
	Error    string     `json:"error,omitempty"`
	Warnings []string   `json:"warnings,omitempty"`
}

func (e Entry) json() entryJSON {
	if e.Level == nil {
		return entryJSON{Name: e.Name}
	}
	size := e.Level.Size()
	return entryJSON{Name: e.Name, Game: e.Level.Kind(), Rows: size.Rows, Columns: size.Columns, Shortest: e.Shortest}
}

// MarshalJSON gives an object of name, game, rows, columns and shortest.
func (e Entry) MarshalJSON() ([]byte, error) {
	return json.Marshal(e.json())
}

// Options adjust a library.
type Options struct {
	// Log hears of each fault and warning once. Nil discards them.
	Log *slog.Logger
	// DailySecret and the local date decide the daily maze. Without a secret,
	// anyone can work out tomorrow's.
	DailySecret []byte
}

// A Library offers the levels of one folder. It is safe for concurrent use.
type Library struct {
	visit   func(func(fs.FS) error) error // lends the folder for one scan
	log     *slog.Logger
	current atomic.Pointer[catalogue]
	refused atomic.Pointer[[]Report]

	dailySecret []byte
	// recent lets a class that plays one generated level share it.
	recent *lru.Cache[generate.Recipe, Entry]

	mu      sync.Mutex // guards the rest; readers never take it
	scanner scanner
	logged  map[string]bool // what the last scan complained of
}

// Open reads the levels in dir and its subfolders. A bad level is logged and
// left out; only a dir that cannot be read is an error.
func Open(dir string, options Options) (*Library, error) {
	library := &Library{
		visit: func(use func(fs.FS) error) error { return visitDisk(dir, use) },
		log:   options.Log,

		dailySecret: options.DailySecret,
		recent:      newRecent(),
	}
	if library.log == nil {
		library.log = slog.New(slog.DiscardHandler)
	}
	if err := library.Refresh(); err != nil {
		return nil, fmt.Errorf("cannot read the level folder %s: %w", shown(dir), reason(err))
	}
	return library, nil
}

// Levels lists what is on offer, in natural order: maze2 precedes maze10.
// The slice is shared and never changes, so callers must not change it either.
func (l *Library) Levels() []Entry {
	return l.current.Load().entries
}

// Problems lists what did not load at the last scan, in natural order. Each
// report's path is relative to the folder.
func (l *Library) Problems() []Report {
	return slices.SortedStableFunc(slices.Values(*l.refused.Load()), func(a, b Report) int { return compareNames(a.Name, b.Name) })
}
