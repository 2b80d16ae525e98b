package room

import (
	"strconv"
	"testing"
	"time"

	"warren/internal/play/catalog"

	"golang.org/x/time/rate"
)

// racingRoom has no countdown and no pace, and ticks only when told to.
func racingRoom(b *testing.B, size int) (*room, []*Seat) {
	b.Helper()
	r := newRoom(NewHub(HubOptions{Games: catalog.Default()}), "CDHP", maze, Settings{Ranking: ByTime})
	r.run()
	r.ticker.Stop()
	seats := make([]*Seat, size)
	for i := range seats {
		var err error
		if seats[i], err = r.hub.takeSeat(r, Command{Verb: join, Member: guest(strconv.Itoa(i))}, func() {}); err != nil {
			b.Fatal(err)
		}
		r.seats[i].moveLimit = rate.NewLimiter(1e12, 2)
	}
	r.start(maze)
	r.began = time.Now()
	r.ticker = time.AfterFunc(time.Hour, func() {})
	r.tick()
	for _, s := range seats {
		if _, err := s.Refresh(); err != nil {
			b.Fatal(err)
		}
	}
	return r, seats
}

func BenchmarkRoom(b *testing.B) {
	actions := thereAndBack(maze)
	for _, size := range []int{10, 100, 500} {
		b.Run("move/"+strconv.Itoa(size), func(b *testing.B) {
			_, seats := racingRoom(b, size)
			for i := 0; b.Loop(); i++ {
				if outcome, wait, err := seats[i%size].Move(actions[i/size%2]); err != nil || wait > 0 || outcome.Refused() {
					b.Fatal(outcome, wait, err)
				}
			}
		})
		b.Run("tick/"+strconv.Itoa(size), func(b *testing.B) {
			r, _ := racingRoom(b, size)
			for b.Loop() {
				r.changed = true
				r.tick()
			}
		})
	}
}
