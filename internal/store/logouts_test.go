package store_test

import (
	"testing"
	"time"

	"warren/internal/testkit/storetest"
)

func TestAPlayersLogoutsAreLimitedInNumberAndAge(t *testing.T) {
	s, ctx := openWithPlayers(t, storetest.New(t), "ann", "bo"), t.Context()
	wantKept := func(player, login string, want bool) {
		t.Helper()
		if got, err := s.HasLoggedOut(ctx, player, login); got != want || err != nil {
			t.Errorf("whether %s's log-out %s is kept: got %v and error %v, want %v", player, login, got, err, want)
		}
	}
	check(t, s.AddLogout(ctx, "bo", "a", time.Time{}, 2))
	for _, login := range []string{"a", "b", "c", "c"} {
		check(t, s.AddLogout(ctx, "ann", login, time.Time{}, 2))
	}
	wantKept("ann", "a", false)
	wantKept("ann", "b", true)

	check(t, s.AddLogout(ctx, "ann", "d", time.Now(), 10))
	wantKept("ann", "c", false)
	wantKept("ann", "d", true)
	wantKept("bo", "a", true)
}
