package mazes

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"warren/games"
	"warren/games/manhunt"
	"warren/games/maze"
	"warren/games/world"
)

const storedVersion = 1

type storedLevel struct {
	Version int             `json:"version"`
	Game    games.Kind      `json:"game"`
	Level   json.RawMessage `json:"level"`
}

// NewEntry names a level, solves it and hashes it.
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

// Stored gives the level in a versioned, canonical form, which is the same
// however its file was spelled. [Restore] reads it in every later release.
func (e Entry) Stored() []byte {
	level, err := e.Level.MarshalJSON()
	if err != nil {
		panic(err) // levels are made of numbers and strings
	}
	return fmt.Appendf(nil, `{"version":%d,"game":%q,"level":%s}`, storedVersion, e.Level.Kind(), level)
}

// Restore reads what [Entry.Stored] gave.
func Restore(name string, stored []byte) (Entry, error) {
	var s storedLevel
	if err := json.Unmarshal(stored, &s); err != nil {
		return Entry{}, err
	}
	level := map[games.Kind]games.Level{
		games.Maze: new(maze.Level), games.Manhunt: new(manhunt.Level), games.World: new(world.Level),
	}[s.Game]
	if level == nil || s.Version != storedVersion {
		return Entry{}, fmt.Errorf("a stored %q of version %d is unknown to this release", s.Game, s.Version)
	}
	if err := json.Unmarshal(s.Level, level); err != nil {
		return Entry{}, err
	}
	return NewEntry(name, level), nil
}
