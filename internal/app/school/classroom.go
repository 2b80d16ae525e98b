// Package school holds the rules of assignments: which level a student gets,
// what earns credit, and where a class went wrong.
package school

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"

	"warren/games"
	"warren/internal/store"
	"warren/mazes"
)

// TaskPrefix begins the name under which a level with a hidden seed is played.
const TaskPrefix = "task:"

const heldFolder = "held/"

// A Finder gives levels by name, generated ones included.
type Finder interface {
	Find(name string, kind games.Kind) (mazes.Entry, error)
}

// Held reports whether a level is kept from players until it is assigned.
func Held(name string) bool { return strings.HasPrefix(strings.ToLower(name), heldFolder) }

// Seeded reports whether an assignment's levels come from hidden seeds.
func Seeded(a store.Assignment) bool { return a.Own || a.Fresh > 0 }

// PlayName is what an assignment is played under. Own and fresh levels have
// different names, so that a win on one never counts for the other.
func PlayName(a store.Assignment) string {
	if !Seeded(a) {
		return a.Level
	}
	sum := sha256.Sum256(fmt.Appendln(nil, a.ClassID, a.Level, a.Own))
	return fmt.Sprintf("%s%x", TaskPrefix, sum[:3])
}

// Deal generates a student's level for a [Seeded] assignment.
func Deal(levels Finder, a store.Assignment, playerID string) (mazes.Entry, error) {
	secret := a.Secret
	if !a.Own {
		secret = rand.Text()
	}
	seed := sha256.Sum256([]byte(secret + playerID))
	entry, err := levels.Find(fmt.Sprintf("%s:%d", a.Level, binary.BigEndian.Uint64(seed[:])), "")
	if err != nil { // its words hold the seed
		return mazes.Entry{}, fmt.Errorf("%s cannot be generated", a.Level)
	}
	entry.Name = a.Name
	return entry, nil
}

// Current gives the level of an assignment that is not [Seeded], unless its file has gone.
func Current(levels Finder, a store.Assignment) (mazes.Entry, bool) {
	entry, err := levels.Find(a.Level, "")
	if err != nil || entry.Name != a.Level {
		return mazes.Entry{}, false
	}
	return entry, true
}

// Terms words what an assignment asks, apart from its date.
func Terms(a store.Assignment) string {
	var terms []string
	switch {
	case a.Own:
		terms = append(terms, "own "+a.Level)
	case a.Fresh > 0:
		terms = append(terms, fmt.Sprintf("%d fresh of %s", a.Fresh, a.Level))
	}
	if a.Bot {
		terms = append(terms, "by a bot")
	}
	if a.MaxMoves > 0 {
		terms = append(terms, fmt.Sprintf("most moves %d", a.MaxMoves))
	}
	return strings.Join(terms, ", ")
}
