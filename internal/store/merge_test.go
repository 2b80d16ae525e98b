package store_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"warren/internal/store"
	"warren/internal/testkit/storetest"
)

func TestAMergeKeepsEveryGameAndTheBetterBest(t *testing.T) {
	for _, order := range [][2]string{{"ann", "bo"}, {"bo", "ann"}} {
		db, ctx := storetest.New(t), t.Context()
		s := openWithPlayers(t, db, "ann", "bo")
		short := playGame(t, "short", "ann", "eee", time.Second)
		check(t, s.Save(ctx, short, playGame(t, "long", "bo", "sneee", time.Second), playGame(t, "begun", order[0], "sn", time.Second)))
		_, err := s.MergePlayers(ctx, order[0], order[1])
		check(t, err)
		// These were being played during the merge.
		check(t, s.Save(ctx, playGame(t, "begun", order[0], "sneee", time.Second), playGame(t, "unsaved", order[0], "sneee", time.Second)))

		wantCountsAgree(t, db.Connect(t), 4)
		scores, err := s.Scores(ctx, store.Scoreboard{LevelHash: short.Entry.Hash}, 9)
		if got, want := fmt.Sprint(scores), fmt.Sprintf("[{1 %s %[1]s 0 3 3s short}]", order[1]); err != nil || got != want {
			t.Errorf("board %s, error %v; want %s", got, err, want)
		}
	}
}

func TestARefusedMergeChangesNothing(t *testing.T) {
	db, ctx := storetest.New(t), t.Context()
	s := openWithPlayers(t, db, "ann", "bo")
	for _, author := range []string{"ann", "bo"} {
		_, err := s.Publish(ctx, publication(t, author, "shed"))
		check(t, err)
	}
	check(t, s.AddClass(ctx, store.Class{ID: "c", Name: "c", Code: "c"}))
	check(t, s.Assign(ctx, store.Assignment{ClassID: "c", Level: "by/ann/shed", Name: "by/ann/shed"}))
	for into, want := range map[string]error{"bo": store.ErrAssigned, "nobody": store.ErrNotFound} {
		if _, err := s.MergePlayers(ctx, "ann", into); !errors.Is(err, want) {
			t.Errorf("merging into %s: error %v, want %v", into, err, want)
		}
	}
	if players, err := s.PlayersLike(ctx, store.Name{UpperKey: "ann"}); err != nil || len(players) != 1 {
		t.Errorf("ann's name finds %v, error %v", players, err)
	}
}

func TestReleasedClassesKeepTheirOwnNamesUntilTheRecordIsSaved(t *testing.T) {
	db, ctx := releasedDatabase(t), t.Context()
	db.Exec(t, `INSERT INTO players (id, name, upper_key, lower_key, pass_hash, created) VALUES ('ann', 'ann', 'ann', 'ann', '', 0)`)
	db.Exec(t, `INSERT INTO classes VALUES ('a', 'a', 'a', 'a', FALSE, FALSE), ('b', 'b', 'b', 'b', FALSE, FALSE), ('c', 'c', 'c', 'c', FALSE, FALSE)`)
	db.Exec(t, `INSERT INTO students VALUES ('a', 'ann', '', ''), ('b', 'ann', 'Annie Lee', ''), ('c', 'ann', 'Ann Lee', '007')`)

	s := db.Open(t)
	wantShown := func(want string) {
		t.Helper()
		got := ""
		for _, class := range []string{"a", "b", "c"} {
			students, err := s.Students(ctx, class)
			check(t, err)
			got += students[0].RealName + "," + students[0].StudentID + ";"
		}
		if got != want {
			t.Errorf("the classes show %q, want %q", got, want)
		}
	}
	wantShown(",;Annie Lee,;Ann Lee,007;")
	known, err := s.KnownStudents(ctx)
	if err != nil || len(known) != 1 || len(known[0].ClassIDs) != 3 {
		t.Fatalf("the known students are %+v, error %v", known, err)
	}
	check(t, s.ImportRoster(ctx, "a", store.RosterChanges{ExpectedSize: 1, Students: []store.Student{{PlayerID: "ann", StudentRecord: known[0].StudentRecord, Section: "x"}}}))
	wantShown("Ann Lee,007;Ann Lee,007;Ann Lee,007;")
}
