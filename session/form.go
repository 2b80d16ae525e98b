package session

import (
	"fmt"

	"warren/internal/transport/term"
)

// A form is a request for files that is open in a browser.
type form struct {
	term.Form
	receive func(term.Upload) []term.Note
}

// CanOpenForm reports whether the player is in a browser that can show a form.
func (s *Session) CanOpenForm() bool { return s.conn.ShowsForms() }

// OpenForm asks for files in a form. It takes the place of [Session.ReadFile] in such a browser.
//
// The session goes on meanwhile. receive is called with each upload that is within the form's limits,
// and returns the notes to show in the form. The form closes when receive returns none, when the
// player cancels it, enters a line or presses Ctrl-C, or when another screen opens.
func (s *Session) OpenForm(f term.Form, receive func(term.Upload) []term.Note) {
	s.conn.ShowForm(f)
	s.form = &form{f, receive}
}

// CloseForm closes the form, if one is open. A screen calls it when it needs the player's attention.
func (s *Session) CloseForm() {
	s.form = nil
	s.conn.CloseForm()
}

// updateForm passes any upload to the open form, or closes the form if the player has moved on.
func (s *Session) updateForm(event term.Event) {
	switch {
	case s.form == nil:
	case event.Kind == term.Woken:
		s.receiveUpload()
	case event.Kind == term.Entered, event.Kind == term.Interrupted:
		s.CloseForm()
	}
}

func (s *Session) receiveUpload() {
	upload, found := s.conn.TakeUpload()
	if !found || s.conn.PaceCommand(s.ctx) != nil {
		return
	}
	if notes := s.form.judge(upload); len(notes) > 0 {
		s.conn.AnswerForm(term.Verdict{Number: upload.Number, Notes: notes})
	} else {
		s.CloseForm()
	}
}

// judge returns the notes on an upload, or none if the form has done its job.
func (f *form) judge(upload term.Upload) []term.Note {
	size := 0
	for _, file := range upload.Files {
		size += len(file.Data)
	}
	var refusal string
	switch {
	case upload.Cancel:
		return nil
	case upload.Draft && f.DraftLimit == 0:
		refusal = "This form does not check drafts."
	case upload.TooLarge || size > f.Limit:
		refusal = fmt.Sprintf("That is too large. The limit is %d KiB in all.", f.Limit>>10)
	case len(upload.Files) == 0 || (len(upload.Files) > 1 && !f.Several):
		refusal = "Choose one file."
	default:
		return f.receive(upload)
	}
	return []term.Note{{Kind: term.Refusal, Text: refusal}}
}
