package session

import "warren/internal/text/styled"

// CanTap reports whether the player is on Warren's own web page, outside plain mode. That page shows
// a screen's Choices as buttons, paints its Picture and wraps text itself. CanTap is always false in
// another module's server.
func (s *Session) CanTap() bool { return s.conn.CanTap() }

// followScreen withdraws what the last screen offered, if another has taken its place.
func (s *Session) followScreen() {
	if s.screen != s.offering {
		s.offering = s.screen
		s.conn.BeginScreen()
	}
}

// choices returns the buttons to show just now.
func (s *Session) choices() []styled.Choice {
	switch {
	case !s.CanTap() || s.screen == nil || s.paused:
		return nil
	case s.question != nil:
		return []styled.Choice{{Label: "Cancel"}}
	case s.output.covered:
		return []styled.Choice{{Label: "Back", Input: "#", Main: true}} // a comment does nothing but uncover the page
	case s.screen.Choices == nil:
		return []styled.Choice{{Label: "Back", Input: "quit", Minor: true}}
	}
	return s.screen.Choices()
}
