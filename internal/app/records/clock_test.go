package records

import (
	"testing"
	"testing/synctest"
	"time"
)

// An interruptedPlayer reports whatever pauses and breaks a test gives it.
type interruptedPlayer struct {
	Player
	paused, offline time.Duration
}

func (p *interruptedPlayer) PausedFor() time.Duration  { return p.paused }
func (p *interruptedPlayer) OfflineFor() time.Duration { return p.offline }

func seconds(n int) time.Duration { return time.Duration(n) * time.Second }

func TestTheClockLeavesOutPausesAndBreaksButEarnsNothingByThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		player := &interruptedPlayer{paused: time.Hour, offline: time.Hour} // from before the game
		clock := startClock(player, 5*time.Second)
		for _, step := range []struct {
			name                          string
			passed, paused, offline, want int // in seconds
		}{
			{"play", 2, 0, 0, 7},
			{"a break", 31, 0, 30, 8},
			{"a break during a pause", 61, 60, 30, 9},
			{"a break that began before the last move was played", 10, 0, 12, 9},
			{"more play", 2, 0, 0, 11},
		} {
			time.Sleep(seconds(step.passed))
			player.paused += seconds(step.paused)
			player.offline += seconds(step.offline)
			if got := clock.read(); got != seconds(step.want) {
				t.Errorf("after %s, the clock reads %v, want %d seconds", step.name, got, step.want)
			}
		}
	})
}
