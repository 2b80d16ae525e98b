package room

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"warren/internal/store/savedrooms"
)

// BenchmarkSaving times single moves, a millisecond apart, while their room is saved to the disk
// never, as often as a server does it, and without a break.
func BenchmarkSaving(b *testing.B) {
	savers := []struct {
		name string
		run  func(*Hub, context.Context)
	}{
		{"never", func(*Hub, context.Context) {}},
		{"usual", (*Hub).KeepSaved},
		{"nonstop", func(h *Hub, ctx context.Context) {
			for ctx.Err() == nil {
				h.save()
			}
		}},
	}
	for _, size := range []int{30, 500} {
		for _, saver := range savers {
			b.Run(fmt.Sprint(saver.name, "/", size), func(b *testing.B) {
				r, move := roomToSave(b, size)
				ctx, stop := context.WithCancel(b.Context())
				var saving sync.WaitGroup
				saving.Go(func() { saver.run(r.hub, ctx) })
				defer saving.Wait()
				defer stop()

				var times []time.Duration
				for ticks := time.Tick(time.Millisecond); b.Loop(); {
					<-ticks
					began := time.Now()
					move()
					times = append(times, time.Since(began))
				}
				slices.Sort(times)
				b.ReportMetric(0, "ns/op")
				for unit, thousandths := range map[string]int{"p50-µs": 500, "p99-µs": 990, "p99.9-µs": 999} {
					b.ReportMetric(times[len(times)*thousandths/1000].Seconds()*1e6, unit)
				}
			})
		}
		// The copy is the only part of saving that a move can wait for.
		b.Run(fmt.Sprint("copy/", size), func(b *testing.B) {
			r, _ := roomToSave(b, size)
			for b.Loop() {
				r.copyForSaving()
			}
		})
		b.Run(fmt.Sprint("write/", size), func(b *testing.B) {
			r, _ := roomToSave(b, size)
			for b.Loop() {
				r.hub.save()
			}
		})
	}
}

// roomToSave returns a race in which everyone has made 200 moves, and a function that makes one more.
func roomToSave(b *testing.B, size int) (r *room, move func()) {
	b.Helper()
	r, seats := racingRoom(b, size)
	r.hub.saver.folder = savedrooms.Folder(b.TempDir())
	r.hub.add(r)
	actions, made := thereAndBack(maze), 0
	move = func() {
		if outcome, wait, err := seats[made%size].Move(actions[made/size%2]); err != nil || wait > 0 || outcome.Refused() {
			b.Fatal(outcome, wait, err)
		}
		made++
	}
	for range 200 * size {
		move()
	}
	return r, move
}
