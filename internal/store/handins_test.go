package store_test

import (
	"errors"
	"fmt"
	"reflect"
	"sync"
	"testing"
	"time"

	"warren/internal/play/grading"
	"warren/internal/store"
	"warren/internal/testkit/storetest"
)

var (
	lab     = store.Assignment{ClassID: "c", Level: "maze", Task: "lab", Program: 1}
	program = grading.Program{Files: []grading.File{{Name: "bot.py", Content: []byte("\xff\xfex\x00")}}, Command: []string{"run"}}
)

func openWithLab(t *testing.T, db storetest.Database) *store.Store {
	t.Helper()
	s := openWithPlayers(t, db, "ann", "bo")
	check(t, errors.Join(s.AddClass(t.Context(), store.Class{ID: "c", Name: "7b"}), s.Assign(t.Context(), lab)))
	return s
}

// handIn adds a version whose ID is its player and its time, keeping 3 and always ann1.
func handIn(t *testing.T, s *store.Store, player string, second int64) {
	h := store.HandIn{ID: fmt.Sprint(player, second), ClassID: "c", Key: lab.Key(), PlayerID: player, Time: time.Unix(second, 0)}
	if _, err := s.AddHandIn(t.Context(), h, program, 3, "ann1"); err != nil {
		t.Error(err)
	}
}

func expectVersions(t *testing.T, s *store.Store, want string) {
	t.Helper()
	list, err := s.HandIns(t.Context(), lab, "ann")
	got := ""
	for _, h := range list {
		got += fmt.Sprint(h.ID, "=", h.Version, " ")
	}
	if got != want || err != nil {
		t.Errorf("the versions are %q, want %q; the error is %v", got, want, err)
	}
}

func TestHandInsAreNumberedTrimmedMergedAndDeleted(t *testing.T) {
	s, ctx := openWithLab(t, storetest.New(t)), t.Context()
	for second := range int64(5) {
		handIn(t, s, "ann", second+1)
	}
	expectVersions(t, s, "ann1=1 ann4=4 ann5=5 ")
	handIn(t, s, "bo", 2)
	_, err := s.MergePlayers(ctx, "bo", "ann")
	check(t, err)
	expectVersions(t, s, "ann1=1 bo2=6 ann4=4 ann5=5 ")
	handIn(t, s, "bo", 9) // it was on its way during the merge
	expectVersions(t, s, "ann1=1 ann5=5 bo9=7 ")
	if stored, err := s.Program(ctx, "bo9"); err != nil || !reflect.DeepEqual(stored, program) {
		t.Errorf("the program came back as %v, with the error %v", stored, err)
	}
	check(t, s.DeleteClass(ctx, "c"))
	expectVersions(t, s, "")
}

func TestTwoNodesNeverGiveOutOneVersionTwice(t *testing.T) {
	db := storetest.NewPostgres(t)
	nodes := []*store.Store{openWithLab(t, db), db.Open(t)}
	var group sync.WaitGroup
	for i := range 20 {
		group.Go(func() { handIn(t, nodes[i%2], "ann", int64(100+i)) })
	}
	group.Wait()
	handIn(t, nodes[0], "ann", 200)
	if h, err := nodes[1].HandIn(t.Context(), "ann200"); err != nil || h.Version != 21 {
		t.Errorf("the last version is %d, and the error %v", h.Version, err)
	}
}

func TestAGradingReplacesTheLastOne(t *testing.T) {
	s, ctx := openWithLab(t, storetest.New(t)), t.Context()
	handIn(t, s, "ann", 1)
	summary := store.Grading{Terms: "t", Time: time.UnixMilli(1 << 41), Built: true, Won: 1, Share: 0.25}
	for _, id := range []string{"old", "new"} {
		game := store.GradedGame{Record: playGame(t, id, "ann", "eee", time.Second).Record, Hidden: true, Score: 0.25, Output: id}
		check(t, s.SaveGrading(ctx, "ann1", summary, store.GradingDetails{BuildOutput: id, Games: []store.GradedGame{game}}))
	}
	h, handInErr := s.HandIn(ctx, "ann1")
	details, detailsErr := s.GradingDetails(ctx, "ann1")
	game, _, gameErr := s.GradedGame(ctx, "new")
	check(t, errors.Join(handInErr, detailsErr, gameErr))
	if h.Grading != summary || details.BuildOutput != "new" || len(details.Games) != 1 || details.Games[0].Score != 0.25 || game.Moves != 3 {
		t.Errorf("read %+v, %+v and %+v", h, details, game)
	}
	if err := s.SaveGrading(ctx, "gone", summary, store.GradingDetails{}); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("grading a missing hand-in returned %v", err)
	}
}
