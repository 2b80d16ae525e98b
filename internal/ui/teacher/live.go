package teacher

import (
	"time"

	"warren/session"
)

// openLiveScreen opens a screen that calls refresh at an interval, over the teacher's room if they are in one.
// Commands still work on it. If refresh fails, as it does once the teacher's key is removed, the
// screen closes.
func openLiveScreen(s *session.Session, interval time.Duration, refresh func() error, screen *session.Screen) {
	timer := time.AfterFunc(interval, s.Wake)
	screen.Update = func() {
		timer.Reset(interval)
		if err := refresh(); err != nil {
			s.Warn(explain(s, err).Error())
			s.Home()
		}
	}
	screen.Show = screen.Update
	screen.Watching = func() bool { return true }
	screen.Otherwise = func(string) { s.Warn("Type a command, or q to go back.") }
	screen.Leave = func() { timer.Stop() }
	s.Cover(screen)
}
