package session

import (
	"errors"

	"warren/internal/text/safe"
	"warren/internal/transport/term"
)

// ReadFile reads a file of at most limit bytes from the player, for a command that takes one.
// Its error is a sentence for the player, unless the connection has ended.
//
// In a remote command or a pipe, the file is the rest of the input, as raw bytes, so the
// session ends after the command. A person is asked to paste it. No line of the file is run as a
// command, even after an error.
func (s *Session) ReadFile(limit int) ([]byte, error) {
	s.printPending()
	data, err := s.conn.ReadFile(s.ctx, limit)
	if errors.Is(err, term.ErrFileTooLarge) {
		return nil, safe.Errorf("The file is too large. The limit is %d bytes.", limit)
	}
	return data, err
}

// SkipFile discards the file that [Session.ReadFile] would have read. A command that takes a
// file must call it before it refuses to read one, or the file's lines would run as commands. At a
// terminal it cannot stop a file that is pasted later, so it warns against that.
func (s *Session) SkipFile() { s.conn.SkipFile(s.ctx) }

// WriteFile sends a file that is not text as the output of a remote command, and reports whether it
// did. It sends nothing to a terminal, or to a session that goes on afterwards.
func (s *Session) WriteFile(data []byte) bool { return s.remote && s.conn.WriteFile(data) }

// printPending prints what is waiting as plain lines, even on a screen that has a page.
func (s *Session) printPending() {
	s.conn.Print(s.output.pending...)
	s.output.pending, s.output.drawn = nil, false
}
