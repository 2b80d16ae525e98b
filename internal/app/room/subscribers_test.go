package room

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func listeners(a *Subscribers, count int) (woken []int, stops []func()) {
	woken = make([]int, count)
	for i := range count {
		stops = append(stops, a.Subscribe(func() { woken[i]++ }))
	}
	return woken, stops
}

func TestALargeAudienceIsWokenInTurnButAllAtOnceAtTheStart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var a Subscribers
		woken, _ := listeners(&a, MaxSeats)
		racing := &Snapshot{Phase: Racing}
		a.Notify(&Snapshot{Phase: Countdown}, racing)
		if slices.Min(woken) != 1 {
			t.Fatal("someone was not told of the start at once")
		}
		a.Notify(racing, racing)
		a.mu.Lock() // which orders this look before the next turn
		most := slices.Max(woken)
		a.mu.Unlock()
		if most != 1 {
			t.Fatal("a routine snapshot woke someone at once")
		}
		time.Sleep(time.Second)
		synctest.Wait()
		if slices.Min(woken) != 2 || slices.Max(woken) != 2 {
			t.Errorf("listeners were woken %d to %d times, want twice", slices.Min(woken), slices.Max(woken))
		}
	})
}

func TestNobodyMissesATurnWhenOthersLeave(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var a Subscribers
		woken, stops := listeners(&a, 200)
		racing := &Snapshot{Phase: Racing}
		a.Notify(racing, racing)
		for _, stop := range stops[:100] {
			time.Sleep(batchInterval / 2)
			synctest.Wait()
			stop()
		}
		time.Sleep(time.Second)
		synctest.Wait()
		if slices.Min(woken[100:]) == 0 {
			t.Error("a listener who stayed was never woken")
		}
	})
}
