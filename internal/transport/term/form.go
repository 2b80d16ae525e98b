package term

import (
	"context"
	"fmt"
	"time"
)

// A Form asks a rich browser for files, which the player chooses or writes. They come back as an
// [Upload], and never as keys, so their bytes are unchanged and cannot be taken for commands.
type Form struct {
	// ID is set by [Conn.OpenForm]. The zero Form, whose ID is 0, closes the form.
	ID int `json:"id"`
	// Title heads the form, and Action labels the button that sends it.
	Title  string `json:"title,omitzero"`
	Action string `json:"action,omitzero"`
	// Several is true if several files may be chosen, and each keeps its own name. Otherwise the
	// one file is sent under the name in the form.
	Several bool `json:"several,omitzero"`
	// NameLabel and TextLabel label the boxes for the name and the text of a file. Name and Text are
	// what they start with, and Example is a text that the player may ask for.
	NameLabel string `json:"name_label,omitzero"`
	TextLabel string `json:"text_label,omitzero"`
	Name      string `json:"name,omitzero"`
	Text      string `json:"text,omitzero"`
	Example   string `json:"example,omitzero"`
	// Owner and Subject say whose work the form is for, and which. The page keeps a draft under them.
	Owner   string `json:"owner,omitzero"`
	Subject string `json:"subject,omitzero"`
	// Limit is the most bytes in all the files. DraftLimit is the most in a draft that is checked, and
	// is 0 if none is. The page need send only one byte more than a limit.
	Limit      int `json:"limit,omitzero"`
	DraftLimit int `json:"draft_limit,omitzero"`
}

// An Upload holds the files that a browser has sent for a [Form].
type Upload struct {
	// Form is the form's ID. Number is chosen by the page, and comes back in the [Verdict].
	Form, Number int
	// Draft is true if the files are only to be checked.
	Draft bool
	// Cancel is true if the player has closed the form, and sends nothing.
	Cancel bool
	Files  []File
	// TooLarge is true if the transport had no room for the files, and dropped them.
	TooLarge bool
}

// A File is one file of an [Upload].
type File struct {
	Name string
	Data []byte
}

// A Verdict answers an [Upload] that has left its form open.
type Verdict struct {
	Number int    `json:"number"`
	Notes  []Note `json:"notes"`
}

// A Note is one sentence of a [Verdict].
type Note struct {
	Kind NoteKind `json:"kind"`
	Text string   `json:"text"`
	// Line counts from 1. It is 0 unless the note is about a line of the file.
	Line int `json:"line,omitzero"`
}

// A NoteKind says how serious a [Note] is.
type NoteKind string

// The kinds of note.
const (
	Good    NoteKind = "good"
	Warning NoteKind = "warning"
	Refusal NoteKind = "refusal"
)

// ShowsForms reports whether the client can show a form.
func (c *Conn) ShowsForms() bool { return c.terminal.Rich }

// An openForm is the form that a browser is showing, and the function that takes its uploads.
type openForm struct {
	Form
	receive func(Upload) []Note
}

// OpenForm asks for files in a form, which replaces any other. It takes the place of [Conn.ReadFile]
// in a client that shows forms.
//
// The session goes on meanwhile. receive is called with each upload that is within the form's limits,
// and returns the notes to show in the form. If it returns none, the form closes.
func (c *Conn) OpenForm(form Form, receive func(Upload) []Note) {
	c.formsShown++
	form.ID = c.formsShown
	c.form = &openForm{form, receive}
	c.resendForm()
}

// CloseForm closes the form, if one is open.
func (c *Conn) CloseForm() {
	if c.form != nil {
		c.form = nil
		c.sendToForm(Update{Form: &Form{}})
	}
}

func (c *Conn) resendForm() {
	if c.form != nil {
		c.sendToForm(Update{Form: &c.form.Form})
	}
}

func (c *Conn) sendToForm(update Update) {
	if b, ok := c.display.(*browser); ok && c.ShowsForms() {
		b.send(update)
	}
}

// FeedUpload queues an upload for [Conn.UpdateForm], and wakes the session. It never blocks, and may be
// called from any goroutine. Only the latest upload waits, except that a draft displaces only another draft.
func (c *Conn) FeedUpload(upload Upload) {
	for {
		waiting := c.upload.Load()
		if upload.Draft && waiting != nil && !waiting.Draft {
			return
		}
		if c.upload.CompareAndSwap(waiting, &upload) {
			c.Wake()
			return
		}
	}
}

// UpdateForm passes any upload to the open form, or closes the form if the player has entered a line
// or pressed Ctrl-C. Call it with each event.
func (c *Conn) UpdateForm(ctx context.Context, event Event) {
	switch event.Kind {
	case Woken:
		c.receiveUpload(ctx)
	case Entered, Interrupted:
		c.CloseForm()
	default:
	}
}

// receiveUpload handles the upload that is waiting, or drops it if its form has closed.
func (c *Conn) receiveUpload(ctx context.Context) {
	upload := c.upload.Swap(nil)
	if upload == nil || c.form == nil || upload.Form != c.form.ID {
		return
	}
	c.noteInput(time.Now())
	if c.PaceCommand(ctx) != nil {
		return
	}
	if notes := c.form.judge(*upload); len(notes) > 0 {
		c.sendToForm(Update{Verdict: &Verdict{Number: upload.Number, Notes: notes}})
	} else {
		c.CloseForm()
	}
}

// judge returns the notes on an upload, or none if the form has done its job.
func (f *openForm) judge(upload Upload) []Note {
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
	return []Note{{Kind: Refusal, Text: refusal}}
}
