package controls

import (
	"time"

	"warren/session"
)

// NewAlarm returns a stopped timer that wakes the session when it fires. Start it
// with Reset, and stop it when the screen closes.
func NewAlarm(s *session.Session) *time.Timer {
	alarm := time.AfterFunc(time.Hour, s.Wake)
	alarm.Stop()
	return alarm
}
