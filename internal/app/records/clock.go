package records

import "time"

// A clock measures the time that a player spends on a game. It leaves out teachers' pauses and
// breaks in the player's link.
type clock struct {
	player Player
	// These are the values at the last reading.
	at                       time.Time
	elapsed, paused, offline time.Duration
}

func startClock(player Player, elapsed time.Duration) clock {
	return clock{player: player, at: time.Now(), elapsed: elapsed, paused: player.PausedFor(), offline: player.OfflineFor()}
}

// read returns the playing time so far.
//
// A player can break the link whenever they like, so a break must earn nothing. If there has been
// both a break and a pause since the last reading, they may have overlapped, and only the longer
// is left out. The clock never goes back, so no time is saved up for later moves.
func (c *clock) read() time.Duration {
	now := startClock(c.player, c.elapsed)
	stopped := max(now.paused-c.paused, now.offline-c.offline)
	now.elapsed += max(now.at.Sub(c.at)-stopped, 0)
	*c = now
	return c.elapsed
}
