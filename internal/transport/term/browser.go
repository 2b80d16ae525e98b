package term

import (
	"bytes"
	"encoding/json"
	"slices"

	"warren/internal/text/styled"
)

// maxRecent bounds the lines that a browser gets back after a reload.
const maxRecent = 200

// An Update is one line of what a browser is sent, as JSON. Its parts apply in
// the order of the fields.
type Update struct {
	// Reset empties the screen.
	Reset bool `json:"reset,omitzero"`
	// Print adds to the lines that scroll, and takes the page away.
	Print []styled.Line `json:"print,omitzero"`
	// Rows is the height of a page that stands in their place, and Page has
	// those of its rows that changed.
	Rows int                 `json:"rows,omitzero"`
	Page map[int]styled.Line `json:"page,omitzero"`
	// Prompt is sent whenever input is awaited after other output, or a line.
	Prompt *string `json:"prompt,omitzero"`
	// Recalled is the line that the up and down arrows have brought back. The
	// history stays on this side, which knows the lines that held a secret.
	Recalled *string `json:"recalled,omitzero"`
}

// A browser is the display of a web page, which has an input field of its own.
type browser struct {
	out *bytes.Buffer

	recent   []styled.Line
	page     []styled.Line
	entered  styled.Line // a submitted line, which a page erases and a print leaves behind
	prompted *string
	recalled string
}

func (b *browser) send(update Update) {
	_ = json.NewEncoder(b.out).Encode(update) // strings and numbers cannot fail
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
	b.page, b.entered, b.prompted = nil, nil, nil
	b.send(Update{Print: lines})
}

func (b *browser) draw(page []styled.Line) {
	changed := map[int]styled.Line{}
	for i, l := range page {
		if i >= len(b.page) || !slices.Equal(l, b.page[i]) {
			changed[i] = l
		}
	}
	if len(changed) > 0 || len(page) != len(b.page) {
		b.send(Update{Rows: len(page), Page: changed})
	}
	b.page, b.entered = page, nil
}

func (b *browser) prompt(prompt, typed string, _ int) {
	if b.entered != nil {
		b.print(nil)
	}
	if b.prompted == nil || *b.prompted != prompt {
		b.prompted = &prompt
		b.send(Update{Prompt: b.prompted})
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
	b.entered, b.prompted, b.recalled = styled.Text(styled.Quiet, prompt+typed), nil, ""
}

func (b *browser) finish() { b.print(nil) }

// sendAll starts a new socket off with all that should be on its screen.
func (b *browser) sendAll() {
	page := b.page
	b.out.Reset()
	b.page, b.prompted = nil, nil
	b.send(Update{Reset: true, Print: b.recent})
	b.draw(page)
}

func (b *browser) clear() {
	b.recent, b.page, b.entered, b.prompted = nil, nil, nil, nil
	b.send(Update{Reset: true})
}
