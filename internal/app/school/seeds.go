package school

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"

	"warren/internal/play/catalog"
	"warren/internal/store"
)

// An assignment with Own or Fresh gives students generated levels. Their seeds
// must stay hidden, because a seed is enough to print the answer. Students play
// such a level under a task name instead of its own, which would hold the seed.

const taskPrefix = "task:"

// IsTaskName reports whether a name, in lower case, has the form of a task name.
func IsTaskName(name string) bool { return strings.HasPrefix(name, taskPrefix) }

// isGenerated reports whether an assignment's levels come from hidden seeds.
func isGenerated(a store.Assignment) bool { return a.Own || a.Fresh > 0 }

// playName returns the name that an assignment is played and recorded under. Own
// and fresh levels get different names, so a win on one never counts for the other.
func playName(a store.Assignment) string {
	if !isGenerated(a) {
		return a.Level
	}
	sum := sha256.Sum256(fmt.Appendln(nil, a.ClassID, a.Level, a.Own))
	return fmt.Sprintf("%s%x", taskPrefix, sum[:3])
}

// generateLevel returns a student's level for an assignment with Own or Fresh.
// With Own it is the same level every time, and with Fresh a new one.
func (s *Service) generateLevel(a store.Assignment, playerID string) (catalog.Entry, error) {
	secret := a.Secret
	if !a.Own {
		secret = rand.Text()
	}
	seed := sha256.Sum256([]byte(secret + playerID))
	entry, err := s.library.Find(fmt.Sprintf("%s:%d", a.Level, binary.BigEndian.Uint64(seed[:])), "")
	if err != nil {
		// Do not wrap err, because its text holds the seed.
		return catalog.Entry{}, fmt.Errorf("%s cannot be generated", a.Level)
	}
	entry.Name = a.Name
	return entry, nil
}

// namedLevel returns the current version of the level that an assignment names.
// It reports false if the level's file has been deleted.
func (s *Service) namedLevel(a store.Assignment) (catalog.Entry, bool) {
	entry, err := s.library.Find(a.Level, "")
	if err != nil || entry.Name != a.Level {
		return catalog.Entry{}, false
	}
	return entry, true
}
