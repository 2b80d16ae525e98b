package term

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// ErrFileTooLarge is the error of [Conn.ReadFile] for a file that is over its limit.
var ErrFileTooLarge = errors.New("the file is too large")

const (
	errCancelled = safe.Error("Cancelled.")
	errCutShort  = safe.Error("The input ended before Ctrl-D, so the file was not used. To send a file by ssh, leave out -t.")
)

// ReadFile reads a file of at most limit bytes from the input. Whatever it returns, no part
// of the file is left for [Conn.Next] to read.
//
// From a pipe, the file is the rest of the input, as raw bytes and with no limit on its
// rate. At a terminal, it is the text up to Ctrl-D, and Ctrl-C cancels it.
// A call of Wake in the meantime takes effect afterwards.
func (c *Conn) ReadFile(ctx context.Context, limit int) ([]byte, error) {
	r := fileReader{Conn: c, limit: limit}
	read := r.readRest
	if c.CanHide() {
		read = r.readPasted
	}
	err := read(ctx)
	if r.woken {
		c.Wake()
	}
	switch {
	case err != nil:
		return nil, err
	case len(r.data) > limit:
		return nil, ErrFileTooLarge
	}
	return r.data, nil
}

// SkipFile discards a file that [Conn.ReadFile] would have read. At a terminal it does so
// only if the file has begun to arrive, and otherwise warns the person not to paste it.
func (c *Conn) SkipFile(ctx context.Context) {
	if c.ShowsForms() { // its files come by a [Form], and never as keys
		return
	}
	if !c.CanHide() {
		c.endInput()
	} else if received, removed := c.backlog.counts(); received-removed+int64(len(c.unread)) > 1 { // one byte may be the rest of Enter
		_, _ = c.ReadFile(ctx, 0) // an error that ends the session comes again from Next
	} else {
		c.Print(styled.Text(styled.Warning, "Do not paste the file now, or its lines will run as commands."))
	}
}

// endInput discards all input, both waiting and still to come.
func (c *Conn) endInput() {
	c.unread = nil
	c.backlog.end()
}

// A fileReader holds the state of one call of [Conn.ReadFile].
type fileReader struct {
	*Conn
	limit int
	data  []byte
	woken bool

	// These fields are for a pasted file.
	prompt    Prompt
	lineStart int // where in data the last line starts
	skipped   int // how many keys have come after the limit
}

// patience is how long a pipe may be silent before it is told what is expected. A person
// who has forgotten to redirect a file would otherwise see nothing happen.
const patience = 2 * time.Second

func (r *fileReader) readRest(ctx context.Context) error {
	defer r.endInput()
	r.uncountedKeys, r.pacer.resumeAt = 0, time.Time{}
	patient, stop := context.WithTimeout(ctx, patience)
	defer stop()
	for {
		if r.decoder.afterCR && len(r.unread) > 0 { // the command's line may have ended in CR LF
			r.unread, r.decoder.afterCR = bytes.TrimPrefix(r.unread, []byte("\n")), false
		}
		r.data, r.unread = append(r.data, r.unread...), nil
		if len(r.data) > r.limit {
			return nil
		}
		if len(r.data) == 0 && patient != ctx && patient.Err() != nil && ctx.Err() == nil {
			r.Complain(styled.Text(styled.Quiet, "Waiting for the file, which is the rest of the input. If you paste it, end with Ctrl-D."))
		}
		if len(r.data) > 0 || patient.Err() != nil {
			patient = ctx
		}
		if err := r.awaitInput(ctx, patient); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// awaitInput sends the output, and waits for one thing to happen or for until to end.
func (r *fileReader) awaitInput(ctx, until context.Context) error {
	r.flush()
	event, err := r.wait(until, Prompt{})
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case r.writeErr != nil:
		return r.writeErr
	case event.Kind == Woken:
		r.woken = true
	case event.Kind == Noticed && r.CanHide():
		r.Print(styled.Text(styled.Warning, event.Text))
	}
	return err
}

const (
	keyEraseLine key = 'U' - '@'
	// maxEcho is the most bytes of a pasted line that are shown.
	maxEcho = 500
)

func (r *fileReader) readPasted(ctx context.Context) error {
	r.prompt = Prompt{Text: "| "}
	r.Print(styled.Text(styled.Quiet, "Paste the file, and then press Ctrl-D. Ctrl-C cancels."))
	for {
		for len(r.unread) > 0 {
			if done, err := r.paste(r.nextKey()); done {
				return err
			}
		}
		r.uncountedKeys++
		shown := r.echo()
		r.display.prompt(r.prompt, shown, len(shown))
		if err := r.awaitInput(ctx, ctx); errors.Is(err, io.EOF) {
			return errCutShort
		} else if err != nil {
			return err
		}
	}
}

// nextKey decodes one byte of input. A tab stays a tab.
func (r *fileReader) nextKey() (k key) {
	isTab := r.unread[0] == '\t'
	if k, r.unread = r.decoder.next(r.unread); isTab && k != '?' {
		return '\t'
	}
	return k
}

// paste handles one key of a pasted file, and reports whether it ends the file.
func (r *fileReader) paste(k key) (done bool, err error) {
	switch {
	case k == keyInterrupt:
		r.display.submit(r.prompt.Text, r.echo())
		return true, errCancelled
	case k == keyEOF:
		r.display.submit(r.prompt.Text, r.echo())
		return true, nil
	case len(r.data) > r.limit:
		if r.skipped++; r.skipped > maxBacklog {
			r.endInput()
			return true, errFlooded
		}
	case k == keyEnter:
		r.display.submit(r.prompt.Text, r.echo())
		r.uncountedKeys++
		r.data = append(r.data, '\n')
		r.lineStart = len(r.data)
	case k == keyEraseLine:
		r.data = r.data[:r.lineStart]
	case k == '\b' || k == 0x7f:
		_, size := utf8.DecodeLastRune(r.data[r.lineStart:])
		r.data = r.data[:len(r.data)-size]
	case k == '\t' || k.isPrintable():
		r.data = utf8.AppendRune(r.data, rune(k))
	}
	return false, nil
}

// echo returns what is shown of the line being pasted.
func (r *fileReader) echo() string {
	line := string(r.data[r.lineStart:min(len(r.data), r.lineStart+maxEcho)])
	return styled.Clean(strings.ToValidUTF8(strings.ReplaceAll(line, "\t", " "), ""))
}
