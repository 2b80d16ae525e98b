package store_test

import (
	"errors"
	"fmt"
	"sync"
	"testing"

	"warren/internal/store"
	"warren/internal/testkit/storetest"
)

// publication returns a level for a server on which each player may have 3, and all of them 4.
func publication(tb testing.TB, player, name string) store.Publication {
	tb.Helper()
	return store.Publication{
		PublishedID: store.PublishedID{AuthorID: player, Key: name}, Folder: "by/" + player + "/", Name: name,
		Entry: manhuntLevel(tb), Source: "0 0\n0 3", Size: 8,
		PerPlayer: store.Quota{Levels: 3, Bytes: 1000}, PerServer: store.Quota{Levels: 4, Bytes: 10_000},
	}
}

func TestAPlayersQuotaHoldsAcrossNodes(t *testing.T) {
	db := storetest.NewPostgres(t)
	nodes := []*store.Store{openWithPlayers(t, db, "ann"), db.Open(t), db.Open(t), db.Open(t)}
	var all sync.WaitGroup
	for i := range 16 {
		p := publication(t, "ann", fmt.Sprint(i))
		all.Go(func() {
			if _, err := nodes[i%len(nodes)].Publish(t.Context(), p); err != nil && !errors.Is(err, store.ErrPlayerQuota) {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if levels, err := nodes[0].PublishedLevels(t.Context()); err != nil || len(levels) != 3 {
		t.Errorf("got %d levels and the error %v, want 3", len(levels), err)
	}
}

func TestTheServersQuotaCountsEveryonesLevelsAsTheyAreStored(t *testing.T) {
	s := openWithPlayers(t, storetest.New(t), "ann", "bo")
	large := publication(t, "bo", "large")
	large.PerServer.Bytes = 2 * large.Size
	costly := publication(t, "bo", "costly")
	costly.Overhead = costly.PerServer.Bytes
	for _, step := range []struct {
		store.Publication
		want error
	}{
		{large, store.ErrServerQuota},
		{costly, store.ErrServerQuota},
		{publication(t, "ann", "a"), nil},
		{publication(t, "ann", "b"), nil},
		{publication(t, "bo", "a"), nil},
		{publication(t, "bo", "b"), nil},
		{publication(t, "bo", "c"), store.ErrServerQuota},
	} {
		if _, err := s.Publish(t.Context(), step.Publication); !errors.Is(err, step.want) {
			t.Errorf("%s%s: got %v, want %v", step.Folder, step.Name, err, step.want)
		}
	}
}

func TestAReviewOfAnEarlierVersionChangesNothing(t *testing.T) {
	s, seen := openWithPlayers(t, storetest.New(t), "ann"), publication(t, "ann", "shed")
	current := seen
	current.Entry = gameOnLevel(t, "g", "ann", 1).Entry
	for _, p := range []store.Publication{seen, current} {
		_, err := s.Publish(t.Context(), p)
		check(t, err)
	}
	err := s.SetReview(t.Context(), "teacher", seen.PublishedID, seen.Entry.Hash, store.Approved)
	if levels, _ := s.PublishedLevels(t.Context()); !errors.Is(err, store.ErrNotFound) || len(levels) != 1 || levels[0].Review != store.Waiting {
		t.Errorf("approving returned %v, and left %+v", err, levels)
	}
}
