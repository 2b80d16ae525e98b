package session

import "warren/internal/text/styled"

// A Choice is a button that a screen offers in a browser. Tapping it has the effect of typing its
// Input, so a screen needs no other code to handle it. A printed line can be tapped too:
//
//	session.Text(session.Normal, "Roll again").Offering("roll")
//
// Neither can be tapped once another screen has opened.
type Choice = styled.Choice

// CanTap reports whether the player is shown choices as buttons. Such a player needs no advice on
// what to type, and their client wraps text itself.
func (s *Session) CanTap() bool { return s.conn.CanTap() }

// Wording returns the text for a player who types, or the one for a player who can tap.
func (s *Session) Wording(typing, tapping string) string {
	if s.CanTap() {
		return tapping
	}
	return typing
}

// PrintForTyping prints advice on what to type, unless the player has buttons instead.
func (s *Session) PrintForTyping(lines ...Line) {
	if !s.CanTap() {
		s.Print(lines...)
	}
}

// followScreen withdraws what the last screen offered, if another has taken its place.
func (s *Session) followScreen() {
	if s.screen != s.offering {
		s.offering = s.screen
		s.conn.BeginScreen()
	}
}

// offer brings the client's buttons up to date.
func (s *Session) offer() { s.conn.Offer(s.choices()) }

func (s *Session) choices() []Choice {
	switch {
	case !s.CanTap() || s.screen == nil || s.paused:
		return nil
	case s.question != nil:
		return []Choice{{Label: "Cancel"}}
	case s.output.covered:
		return []Choice{{Label: "Back", Input: "#", Main: true}} // a comment does nothing but uncover the page
	case s.screen.Choices == nil:
		return []Choice{{Label: "Back", Input: "quit", Minor: true}}
	}
	return s.screen.Choices()
}
