package room_test

import (
	"testing"
	"testing/synctest"
	"time"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/catalog"
	"warren/internal/store/savedrooms"
	"warren/internal/testkit/playtest"
	"warren/mazes"
)

func TestAPauseStopsTheRacesClockAndItsTimeLimit(t *testing.T) {
	entry, err := mazes.Shipped().Find("maze1", "")
	playtest.Check(t, err)
	synctest.Test(t, func(t *testing.T) {
		hub := room.NewHub(room.HubOptions{Games: catalog.Default(), Saved: savedrooms.Folder(t.TempDir())})
		defer func() { hub.Close(); time.Sleep(time.Second) }()
		member := room.Member{ID: "ann", Name: "Ann"}
		seat, err := hub.Open(member, room.Course{Entry: entry}, room.Settings{Ranking: room.ByTime, Limit: time.Minute}, func() {})
		playtest.Check(t, err)
		playtest.Check(t, seat.Start(room.Course{}))
		for _, stretch := range []struct {
			paused bool
			lasts  time.Duration
		}{{false, 13 * time.Second}, {true, time.Hour}, {false, 5 * time.Second}} {
			member.Paused = stretch.paused
			seat.UpdateMember(member)
			time.Sleep(stretch.lasts)
		}
		_, err = seat.Refresh()
		playtest.Check(t, err)
		_, _, err = seat.Move(games.Move(games.East))
		playtest.Check(t, err)
		if record, _ := seat.Record(); record.Elapsed.Round(time.Second) != 15*time.Second {
			t.Errorf("the move was made at %v, want 15s: the countdown and the pause do not count", record.Elapsed)
		}
	})
}
