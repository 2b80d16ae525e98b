package school

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"warren/internal/app/finder"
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
func isGenerated(a store.Assignment) bool { return assignmentOf(a).IsGenerated() }

// playName returns the name that an assignment is played and recorded under. Own
// and fresh levels get different names, so a win on one never counts for the other.
func playName(a store.Assignment) string {
	if !isGenerated(a) {
		return a.Level
	}
	sum := sha256.Sum256(fmt.Appendln(nil, a.ClassID, a.Level, a.Own))
	if a.Task != "" {
		sum = sha256.Sum256(fmt.Appendln(sum[:], a.Key()))
	}
	return fmt.Sprintf("%s%x", taskPrefix, sum[:3])
}

// seededName returns the name, with its seed, of a student's level for an assignment with
// Own or Fresh. With Own it is the same every time, and with Fresh a new one.
func seededName(a store.Assignment, playerID string) string {
	secret := a.Secret
	if !a.Own {
		secret = rand.Text()
	}
	seed := sha256.Sum256([]byte(secret + playerID))
	return fmt.Sprintf("%s:%d", a.Level, binary.BigEndian.Uint64(seed[:]))
}

// generateLevel returns a student's level for an assignment with Own or Fresh.
func (s *Service) generateLevel(ctx context.Context, a store.Assignment, playerID string) (catalog.Entry, error) {
	entry, err := s.finder.Find(ctx, finder.Request{Name: seededName(a, playerID), Free: a.Own})
	entry.Name = a.Name
	return entry, withoutSeed(a, err)
}

// ownLevel describes a student's level for an assignment with Own.
func (s *Service) ownLevel(ctx context.Context, a store.Assignment, playerID string) (finder.Summary, error) {
	summary, err := s.finder.Summary(ctx, seededName(a, playerID))
	return summary, withoutSeed(a, err)
}

// ownHashes returns the hashes of the levels on which a student's games count for an assignment
// with Own: their own level, and those of the players who were merged into them.
func (s *Service) ownHashes(ctx context.Context, a store.Assignment, playerID string) ([]string, error) {
	merged, err := s.store.MergedIDs(ctx, playerID)
	if err != nil {
		return nil, err
	}
	var hashes []string
	for _, id := range append(merged, playerID) {
		own, err := s.ownLevel(ctx, a, id)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(hashes, own.Hash) {
			hashes = append(hashes, own.Hash)
		}
	}
	return hashes, nil
}

// withoutSeed replaces the refusal of a seeded name, whose text would hold the seed.
func withoutSeed(a store.Assignment, err error) error {
	if finder.IsNoSuchLevel(err) {
		return fmt.Errorf("%s cannot be generated", a.Level)
	}
	return err
}

func (s *Service) findForTeacher(ctx context.Context, name string) (catalog.Entry, error) {
	return s.finder.Find(ctx, finder.Request{Name: name, Free: true})
}
