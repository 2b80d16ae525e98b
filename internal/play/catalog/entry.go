package catalog

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"warren/games"
)

// An Entry is a level with its name.
//
// Package mazes exports this type, so a new field or method becomes public API.
type Entry struct {
	// Name is the level's path in its folder, with slashes and no ending.
	Name     string
	Level    games.Level
	Shortest int // the fewest moves that win
	// Hash identifies the level's contents. It does not depend on the level's
	// name, or on how its file is formatted.
	Hash string
}

// NewEntry returns the entry for a level, with its shortest win and its hash.
func NewEntry(name string, level games.Level) Entry {
	entry := Entry{Name: name, Level: level}
	for _, action := range level.Solve() {
		if action.IsMove() {
			entry.Shortest++
		}
	}
	sum := sha256.Sum256(entry.Stored())
	entry.Hash = hex.EncodeToString(sum[:16])
	return entry
}

// HasItems reports whether the level has items, and so is played for points.
func (e Entry) HasItems() bool { return e.Level.Start().View(games.ViewOptions{}).Inventory != nil }

// EntryJSON is the JSON form of an [Entry] or a [Report], which scripts read.
type EntryJSON struct {
	Name     string     `json:"name"`
	Game     games.Kind `json:"game,omitempty"`
	Rows     int        `json:"rows,omitempty"`
	Columns  int        `json:"columns,omitempty"`
	Shortest int        `json:"shortest,omitempty"`
	Error    string     `json:"error,omitempty"`
	Warnings []string   `json:"warnings,omitempty"`
}

// JSONOf returns the JSON form of an entry, for a listing that adds to it.
func JSONOf(e Entry) EntryJSON {
	if e.Level == nil {
		return EntryJSON{Name: e.Name}
	}
	size := e.Level.Size()
	return EntryJSON{Name: e.Name, Game: e.Level.Kind(), Rows: size.Rows, Columns: size.Columns, Shortest: e.Shortest}
}

// MarshalJSON returns an object with the keys name, game, rows, columns and shortest.
func (e Entry) MarshalJSON() ([]byte, error) {
	return json.Marshal(JSONOf(e))
}

const storedVersion = 1

// storedLevel is the form that [Entry.Stored] writes.
type storedLevel struct {
	Version int             `json:"version"`
	Game    games.Kind      `json:"game"`
	Level   json.RawMessage `json:"level"`
}

// Stored returns the level in a versioned, canonical form, which does not depend
// on how its file was formatted. Every later release can restore it.
func (e Entry) Stored() []byte {
	level, err := e.Level.MarshalJSON()
	if err != nil {
		panic(err) // a level holds only numbers and strings, which always marshal
	}
	return fmt.Appendf(nil, `{"version":%d,"game":%q,"level":%s}`, storedVersion, e.Level.Kind(), level)
}

// Restore rebuilds an entry from the bytes that [Entry.Stored] returned. It
// refuses a level whose game is not in the table.
func (t Games) Restore(name string, stored []byte) (Entry, error) {
	var s storedLevel
	if err := json.Unmarshal(stored, &s); err != nil {
		return Entry{}, err
	}
	game, err := t.Find(s.Game)
	if err != nil || s.Version != storedVersion {
		return Entry{}, fmt.Errorf("a stored %q of version %d is unknown to this release", s.Game, s.Version)
	}
	level := game.NewLevel()
	if err := json.Unmarshal(s.Level, level); err != nil {
		return Entry{}, err
	}
	return NewEntry(name, level), nil
}
