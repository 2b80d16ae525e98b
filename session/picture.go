package session

import "warren/internal/text/picture"

// picture returns the current screen's picture, or nil if it is not to be shown.
func (s *Session) picture() *picture.Picture {
	if !s.CanTap() || s.screen == nil || s.screen.Picture == nil || s.output.covered {
		return nil
	}
	return s.screen.Picture()
}

// illustrate brings the client's picture up to date.
func (s *Session) illustrate() {
	shown := s.picture()
	if shown == nil && s.CanTap() && !s.Paged() {
		shown = s.output.parting
	}
	s.output.endShown = shown != nil && shown.Final
	s.conn.Illustrate(shown)
}

// partingPicture returns the picture of a screen that is closing, if it shows an ending that the
// player has not seen yet.
func (s *Session) partingPicture() *picture.Picture {
	if last := s.picture(); last != nil && last.Final && !s.output.endShown {
		return last
	}
	return nil
}
