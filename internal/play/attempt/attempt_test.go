package attempt_test

import (
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
)

func TestEveryMomentResumesAndReplays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, entry := range catalog.Shipped(catalog.Default()).Levels() {
		a := attempt.New(entry, attempt.Terms{Mode: attempt.Solo})
		records, views := []attempt.Record{a.Record()}, []games.View{a.View()}
		for i := range 300 {
			if !a.Step(games.Move(games.Directions()[random.IntN(4)]), time.Duration(i)*1234567).Refused() {
				records, views = append(records, a.Record()), append(views, a.View())
			}
		}
		replay := attempt.NewReplay(a.Record())
		if replay.Len() != len(records)-1 {
			t.Fatalf("%s: %d actions, want %d", entry.Name, replay.Len(), len(records)-1)
		}
		for n, record := range records {
			resumed := attempt.Resume(record)
			if !reflect.DeepEqual(resumed.View(), views[n]) || !reflect.DeepEqual(replay.View(n), views[n]) || replay.At(n) != record.Elapsed {
				t.Fatalf("%s differs after %d actions", entry.Name, n)
			}
			resumed.Step(games.Move(games.North), time.Hour) // must not reach the later records
		}
	}
}
