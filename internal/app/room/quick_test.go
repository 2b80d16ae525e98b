package room

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"warren/internal/play/catalog"
)

func TestHouseBotsKeepAPersonsPaceAndAreRankedWithPeople(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		course := Course{Entry: shipped[slices.IndexFunc(shipped, func(level catalog.Entry) bool { return level.Name == "maze10" })]}
		bob, err := t.hub.Meet(Venue{Meeting: QuickRace}, guest("bob"), func() (Course, error) { return course, nil }, func() {})
		t.ok(err)
		pass(15 * time.Second)
		t.see(bob)
		for _, action := range course.Level.Solve() {
			pass(time.Second / 2) // between the paces of the two bots
			t.play(bob, action)
		}
		s := t.see(bob)
		if got := fmt.Sprintln(s.Phase, s.Players[0].Name, s.Players[1].Name, s.Players[1].Rank); got != "finished Hare bob 2\n" {
			t.Errorf("got %q, with %+v", got, s.Players)
		}
		t.hub.save()
		if t.hub.saver.folder.Has(s.Code) {
			t.Error("the quick race was saved")
		}
	})
}
