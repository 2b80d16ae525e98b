package fair

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestWaitDelaysThenRefusesAndGivesUpWithItsClient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limiters := NewLimiters(Rate{PerSecond: 1, Burst: 60})
		client := NewConnection()
		check := func(id string, cost int, want error, wait time.Duration) {
			t.Helper()
			began := time.Now()
			err := Wait(WithConnection(t.Context(), client), limiters.Of(id), cost)
			if !errors.Is(err, want) || time.Since(began) != wait {
				t.Errorf("%s, cost %d: %v after %v, want %v after %v", id, cost, err, time.Since(began), want, wait)
			}
		}
		check("ann", 60, nil, 0)
		check("ann", 31, ErrBusy, 0)
		check("ann", 2, nil, 2*time.Second)
		check("bo", 60, nil, 0)
		time.AfterFunc(time.Second, client.Disconnect)
		check("bo", 10, context.Canceled, time.Second)
	})
}
