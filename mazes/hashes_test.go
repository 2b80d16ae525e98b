package mazes_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"warren/mazes"
)

// A releasedLevel is a level as the first release that had it stored it.
type releasedLevel struct {
	Name   string          `json:"name"`
	Hash   string          `json:"hash"`
	Stored json.RawMessage `json:"stored"`
}

// releasedLevels reads every shipped level, and generated levels of each game.
//
// Servers' databases hold these hashes and stored forms, so a failure here means
// that an upgrade would lose scores or replays. Fix the code, not the file.
func releasedLevels(t *testing.T) []releasedLevel {
	t.Helper()
	data, err := os.ReadFile("testdata/released_levels.json")
	if err != nil {
		t.Fatal(err)
	}
	var levels []releasedLevel
	if err := json.Unmarshal(data, &levels); err != nil || len(levels) == 0 {
		t.Fatalf("read %d levels, with the error %v", len(levels), err)
	}
	return levels
}

func (want releasedLevel) compare(t *testing.T, got mazes.Entry, err error) {
	t.Helper()
	if err != nil {
		t.Errorf("%s: %v", want.Name, err)
		return
	}
	if got.Name != want.Name || got.Hash != want.Hash {
		t.Errorf("got %s with the hash %s, want %s with %s", got.Name, got.Hash, want.Name, want.Hash)
	}
	if stored := got.Stored(); string(stored) != string(want.Stored) {
		t.Errorf("%s is stored as\n%s\nwant\n%s", want.Name, stored, want.Stored)
	}
}

func TestLevelsKeepTheirReleasedHashesAndStoredForms(t *testing.T) {
	library := mazes.Shipped()
	for _, want := range releasedLevels(t) {
		got, err := library.Find(want.Name, "")
		want.compare(t, got, err)
	}
}

func TestLevelsStoredByTheReleaseAreRestored(t *testing.T) {
	for _, want := range releasedLevels(t) {
		got, err := mazes.Restore(want.Name, want.Stored)
		want.compare(t, got, err)
	}
}

func TestEveryShippedLevelHasAPinnedHash(t *testing.T) {
	released := releasedLevels(t)
	for _, entry := range mazes.Shipped().Levels() {
		if !slices.ContainsFunc(released, func(level releasedLevel) bool { return level.Name == entry.Name }) {
			t.Errorf("add a row for %s to testdata/released_levels.json", entry.Name)
		}
	}
}
