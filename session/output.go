package session

import (
	"encoding/json"

	"warren/internal/text/styled"
)

// noticeRows are kept free between a page and the prompt, so that a board
// stays still as messages come and go.
const noticeRows = 2

// maxSaid bounds the lines that wait for the end of an event.
const maxSaid = 256

// output is what a session has to say. It waits until the event is handled,
// when the screen that it belongs on is known.
type output struct {
	said []Line
	// notice stands below the page until the next input.
	notice, dismissed []Line
	// covered is set while text too long for a notice stands in the page's place.
	covered bool
	// drawn is the page that is showing.
	drawn []Line
}

// Dismiss clears what stands below a page or covers it, as any input does.
func (s *Session) Dismiss() {
	s.output.dismissed, s.output.notice, s.output.covered = s.output.notice, nil, false
}

// Retain keeps what stood below the page, where an input turned out to mean nothing.
func (s *Session) Retain() { s.output.notice = s.output.dismissed }

// Print says lines to the player.
func (s *Session) Print(lines ...Line) {
	s.output.said = append(s.output.said, lines...)
	if len(s.output.said) > maxSaid && !s.Paged() {
		s.present()
	}
}

// Warn says why something was not done.
func (s *Session) Warn(text string) { s.Print(Text(Warning, text)) }

// Notify says something that the player did not ask for.
func (s *Session) Notify(notice Line) {
	if s.screen != nil && s.screen.Notice != nil {
		s.screen.Notice(notice)
	} else {
		s.Print(notice)
	}
}

// Remark says something that is no part of a remote command's output.
func (s *Session) Remark(text string) {
	if s.remote {
		s.conn.Complain(Text(Warning, text))
	} else {
		s.Warn(text)
	}
}

// PrintJSON prints a listing as one JSON array on one line.
func PrintJSON[Row any](s *Session, rows []Row) error {
	if rows == nil {
		rows = []Row{}
	}
	text, err := json.Marshal(rows)
	if err != nil {
		return err
	}
	s.Print(Text(Data, string(text)))
	return nil
}

// Width is the room for a line of text, or 0 where there is no limit.
func (s *Session) Width() int { return s.conn.Size().Width }

// CanDraw reports whether pages are drawn on this terminal.
func (s *Session) CanDraw() bool { return s.conn.CanDraw() }

// Plain reports whether the player asked for sentences in place of grids.
func (s *Session) Plain() bool { return s.conn.Plain() }

// Paged reports whether the current screen's page is being drawn. Where it is
// not, the screen prints what the player needs.
func (s *Session) Paged() bool {
	return s.screen != nil && s.screen.Page != nil && s.conn.CanDraw()
}

func (s *Session) present() {
	out := &s.output
	said := out.said
	out.said = nil
	size := s.conn.Size()
	switch notice := styled.Wrap(said, size.Width); {
	case !s.Paged() || out.covered:
		s.conn.Print(said...)
		out.drawn = nil
		return
	case len(notice) > max(size.Height/4, noticeRows):
		s.conn.Print(append(said, Text(Quiet, "Press Enter to go back."))...)
		out.covered = true
		return
	case len(notice) > 0:
		out.notice = said
	}
	if s.moved && out.drawn != nil && s.conn.Flooded() { // a new page would be replaced before it was sent
		s.conn.Draw(out.drawn)
		return
	}
	notice := styled.Wrap(out.notice, size.Width)
	notice = append(notice, make([]Line, max(noticeRows-len(notice), 0))...)
	out.drawn = append(s.page(len(notice)), notice...)
	s.conn.Draw(out.drawn)
}

// drawLastPage leaves a page's final look above whatever is printed next.
func (s *Session) drawLastPage() {
	if s.Paged() && !s.output.covered {
		s.conn.Draw(s.page(noticeRows))
	}
	s.Dismiss()
}

func (s *Session) page(rowsBelow int) []Line {
	size := s.conn.Size()
	size.Height = max(size.Height-rowsBelow-1, 1)
	return s.screen.Page(size)
}
