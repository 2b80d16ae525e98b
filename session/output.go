package session

import (
	"encoding/json"
	"slices"

	"warren/internal/text/picture"
	"warren/internal/text/styled"
)

// noticeRows is how many rows are reserved between a page and the prompt, so that
// a board does not move when a message appears below it.
const noticeRows = 2

// maxPending is how many lines Print buffers before it sends them early. It does
// not apply while a page is being drawn.
const maxPending = 256

// keptPending is the most lines whose memory is kept for the next event's.
const keptPending = 16

// output holds what a session has printed and drawn. Printed lines are buffered
// until the current event has been handled, because only then is it known which
// screen they belong on.
type output struct {
	// pending holds the lines printed since the last flush.
	pending []Line
	// notice is the printed text that is shown below the page until the next
	// input. dismissed is the notice that the last input cleared, for Retain to
	// restore.
	notice, dismissed []Line
	// covered is true while text that is too long for a notice is shown in place
	// of the page.
	covered bool
	// drawn is true while the connection shows a page.
	drawn bool
	// parting is the last picture of a game whose screen closed as it ended. It stays until the
	// next input. endShown is true while the client shows such an ending.
	parting  *picture.Picture
	endShown bool
}

// Dismiss clears the messages that are shown below a page or in place of it. The
// session calls it before it handles each input.
func (s *Session) Dismiss() {
	s.output.dismissed, s.output.notice, s.output.covered = s.output.notice, s.output.dismissed[:0], false
	s.output.parting = nil
}

// Retain restores the messages below the page that the current input dismissed.
// Call it when that input turns out to have no effect.
func (s *Session) Retain() { s.output.notice = append(s.output.notice[:0], s.output.dismissed...) }

// Retract removes a message that is out of date from below the page, and leaves any others.
func (s *Session) Retract(message Line) {
	isIt := func(l Line) bool { return slices.Equal(l, message) }
	s.output.notice = slices.DeleteFunc(s.output.notice, isIt)
	s.output.pending = slices.DeleteFunc(s.output.pending, isIt)
}

// Print shows lines to the player. If the screen has a page, they appear below it
// until the next input, or in place of it if they are long.
func (s *Session) Print(lines ...Line) {
	s.output.pending = append(s.output.pending, lines...)
	if len(s.output.pending) > maxPending && !s.Paged() {
		s.flush()
	}
}

// Warn prints a warning, such as the reason that something was not done.
func (s *Session) Warn(text string) { s.Print(Text(Warning, text)) }

// Notify shows a message that the player did not ask for. It goes to the screen's
// Notice callback if there is one, and is printed otherwise.
func (s *Session) Notify(notice Line) {
	if s.screen != nil && s.screen.Notice != nil {
		s.screen.Notice(notice)
	} else {
		s.Print(notice)
	}
}

// Remark prints a warning that is not part of a command's result. A remote command
// with no terminal writes it to standard error.
func (s *Session) Remark(text string) {
	if s.remote {
		s.conn.Complain(Text(Warning, text))
	} else {
		s.Warn(text)
	}
}

// PrintJSON prints rows as a JSON array on one line. A nil slice is printed as [].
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

// Width returns the columns available for a line of text, or 0 if there is no
// limit.
func (s *Session) Width() int { return s.conn.Size().Width }

// CanDraw reports whether the terminal can redraw a page in place.
func (s *Session) CanDraw() bool { return s.conn.CanDraw() }

// Plain reports whether the player is in plain mode, which asks for sentences in
// place of grids, for a screen reader.
func (s *Session) Plain() bool { return s.conn.Plain() }

// Paged reports whether the current screen has a Page and the terminal can draw
// it. If not, the screen must print whatever the player needs to see.
func (s *Session) Paged() bool {
	return s.screen != nil && s.screen.Page != nil && s.conn.CanDraw()
}

// flush brings the client's text, buttons and picture up to date.
func (s *Session) flush() {
	s.followScreen()
	s.flushText()
	s.conn.Offer(s.choices())
	s.illustrate()
}

// flushText passes the pending lines to the connection, and redraws the page if there
// is one. A few lines become the notice below the page. More than that cover the
// page until the next input.
func (s *Session) flushText() {
	out := &s.output
	size := s.conn.Size()
	switch rows := len(styled.Wrap(out.pending, size.Width)); {
	case !s.Paged() || out.covered:
		s.conn.Print(out.pending...)
		out.drawn = false
	case rows > max(size.Height/4, noticeRows):
		if !s.CanTap() {
			out.pending = append(out.pending, Text(Quiet, "Press Enter to go back."))
		}
		s.conn.Print(out.pending...)
		out.covered, out.drawn = true, false
	case rows > 0:
		out.notice = append(out.notice[:0], out.pending...)
	}
	clear(out.pending)
	if out.pending = out.pending[:0]; cap(out.pending) > keptPending {
		out.pending = nil
	}
	if s.Paged() && !out.covered {
		s.redraw()
	}
}

// redraw draws the page, with the notice below it.
func (s *Session) redraw() {
	if s.moved && s.output.drawn && s.conn.Flooded() {
		// More moves are waiting, so a new page would be replaced before it was sent.
		s.conn.KeepPage()
		return
	}
	notice := styled.Wrap(s.output.notice, s.Width())
	blank := max(noticeRows-len(notice), 0)
	if s.CanTap() {
		notice, blank = append([]Line{styled.Divider()}, notice...), 0
	}
	s.conn.Draw(append(append(s.page(len(notice)+blank), notice...), make([]Line, blank)...))
	s.output.drawn = true
}

// drawLastPage draws the page one last time, so that its final state stays above
// whatever is printed next.
func (s *Session) drawLastPage() {
	if s.Paged() && !s.output.covered {
		s.conn.Draw(s.page(noticeRows))
	}
	parting := s.partingPicture()
	s.Dismiss()
	s.output.parting = parting
}

// page asks the screen for a page that leaves room for rowsBelow rows and the
// prompt.
func (s *Session) page(rowsBelow int) []Line {
	size := s.conn.Size()
	size.Height = max(size.Height-rowsBelow-1, 1)
	return s.screen.Page(size)
}
