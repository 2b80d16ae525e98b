package term

import (
	"bytes"
	"encoding/json"
	"slices"

	"warren/internal/text/picture"
	"warren/internal/text/styled"
)

// maxRecent is how many printed lines are sent again after a page reload.
const maxRecent = 200

// An Update is one message to a browser, sent as a line of JSON. The browser
// applies the fields in the order in which they are declared.
type Update struct {
	// Reset empties the screen.
	Reset bool `json:"reset,omitzero"`
	// Print appends lines to the scrolling output, and removes the current page.
	Print []styled.Line `json:"print,omitzero"`
	// Rows is the height of a page that is shown in place of the scrolling output.
	// Page holds the rows that changed, by index.
	Rows int                 `json:"rows,omitzero"`
	Page map[int]styled.Line `json:"page,omitzero"`
	// Picture changes the picture that is shown beside the text. Only a rich client is sent it.
	Picture *picture.Change `json:"picture,omitzero"`
	// Offers replaces the buttons. Only a rich client is sent it.
	Offers *Offers `json:"offers,omitzero"`
	// Prompt is sent when the server waits for input, if the prompt has changed or
	// a line has been printed or entered since it was last sent.
	Prompt *string `json:"prompt,omitzero"`
	// Secret accompanies Prompt, and is true if the answer must be hidden as it is typed.
	Secret bool `json:"secret,omitzero"`
	// Recalled is the line that the up or down arrow recalled from the history.
	// The server holds the history, because only it knows which lines held a
	// secret.
	Recalled *string `json:"recalled,omitzero"`
	// Form opens a form, or closes it, as Reset also does. Verdict answers an upload for it.
	Form    *Form    `json:"form,omitzero"`
	Verdict *Verdict `json:"verdict,omitzero"`
}

// A browser is the display for a web page. It sends an [Update] for each change,
// and echoes no keys, because the web page has its own input field.
type browser struct {
	out     *bytes.Buffer
	picture picture.Copy

	recent     []styled.Line // the last lines printed, for resendAll
	page       []styled.Line // a copy of the page that the browser is showing, if any
	entered    styled.Line   // the line just submitted: draw discards it, and print adds it to the output
	sentPrompt *string       // nil if the prompt must be sent again
	recalled   string        // the last Update.Recalled
	offers     *Offers       // the last Update.Offers, or nil if they must be sent again
	takesMarks bool          // whether lines are sent with their marks
}

func (b *browser) send(update Update) {
	if !b.takesMarks {
		update = update.withoutMarks()
	}
	_ = json.NewEncoder(b.out).Encode(update) // encoding strings and numbers into a buffer cannot fail
}

func (b *browser) print(lines []styled.Line) {
	if b.entered != nil {
		lines = append([]styled.Line{b.entered}, lines...)
	}
	lines = slices.Concat(b.page, lines)
	if len(lines) == 0 {
		return
	}
	b.recent = append(b.recent, lines...)
	b.recent = slices.Delete(b.recent, 0, max(len(b.recent)-maxRecent, 0))
	b.page, b.entered, b.sentPrompt = nil, nil, nil
	b.send(Update{Print: lines})
}

func (b *browser) draw(page []styled.Line) {
	changed := map[int]styled.Line{}
	shown := len(b.page)
	b.page, b.entered = slices.Grow(b.page, max(len(page)-shown, 0))[:len(page)], nil
	for i, l := range page {
		if i >= shown || !slices.Equal(l, b.page[i]) {
			b.page[i] = slices.Clone(l)
			changed[i] = l
		}
	}
	if len(changed) > 0 || len(page) != shown {
		b.send(Update{Rows: len(page), Page: changed})
	}
}

func (b *browser) keepPage() { b.entered = nil }

func (b *browser) prompt(prompt Prompt, typed string, _ int) {
	if b.entered != nil {
		b.print(nil)
	}
	if b.sentPrompt == nil || *b.sentPrompt != prompt.Text {
		b.sentPrompt = &prompt.Text
		b.send(Update{Prompt: b.sentPrompt, Secret: prompt.Secret})
	}
	if typed != b.recalled {
		b.recalled = typed
		b.send(Update{Recalled: &typed})
	}
}

func (b *browser) submit(prompt, typed string) {
	if b.entered != nil {
		b.print(nil)
	}
	b.entered, b.sentPrompt, b.recalled = styled.Text(styled.Quiet, prompt+typed), nil, ""
}

func (b *browser) finish() { b.print(nil) }

// resendAll discards unsent output, and sends a newly connected WebSocket
// everything that it should show.
func (b *browser) resendAll() {
	page := b.page
	b.out.Reset()
	b.picture = picture.Copy{}
	b.page, b.sentPrompt, b.offers = nil, nil, nil
	b.send(Update{Reset: true, Print: b.recent})
	b.draw(page)
}

func (b *browser) clear() {
	b.recent, b.page, b.entered, b.sentPrompt, b.offers = nil, nil, nil, nil, nil
	b.send(Update{Reset: true})
}
