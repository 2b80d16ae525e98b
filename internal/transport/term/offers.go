package term

import (
	"reflect"
	"strconv"
	"strings"

	"warren/internal/text/styled"
)

// keyTap ends the input of a tap, as Enter ends a typed line. That input is the number of the screen
// that was tapped, a space and a line.
const keyTap key = ']' - '@'

// flowingSize is the size of a client that can be tapped. It wraps and scrolls text itself, so the
// size of its window does not matter.
var flowingSize = styled.Size{Width: styled.Flowing, Height: 32}

// Offers are what a rich client may be tapped for, besides the lines that offer something.
type Offers struct {
	// Screen numbers the session's screens, from 1. It is 0 in plain mode, in which nothing is
	// offered and the server lays out the text.
	Screen  int             `json:"screen"`
	Choices []styled.Choice `json:"choices,omitzero"`
}

// CanTap reports whether the client shows choices as buttons, paints pictures and lays text out itself.
func (c *Conn) CanTap() bool { return c.terminal.Rich && c.canDraw }

// BeginScreen withdraws everything that has been offered so far. A tap that is already on its way
// is ignored when it arrives.
func (c *Conn) BeginScreen() {
	c.screens++
	c.buttons = nil
	if c.terminal.Rich {
		c.display.print([]styled.Line{styled.Divider()})
	}
}

// Offer replaces the buttons that a rich client shows. It sends nothing if they have not changed.
func (c *Conn) Offer(choices []styled.Choice) {
	b, isBrowser := c.display.(*browser)
	if !isBrowser || !c.terminal.Rich {
		return
	}
	var offers Offers
	if c.CanTap() {
		offers = Offers{Screen: c.screens, Choices: choices}
	}
	if b.offers == nil || !reflect.DeepEqual(offers, *b.offers) {
		b.offers = &offers
		b.send(Update{Offers: b.offers})
		for input := range c.buttons {
			c.buttons[input] = false
		}
		c.noteButtons(offers.Choices)
	}
}

func (c *Conn) noteButtons(choices []styled.Choice) {
	if c.buttons == nil {
		c.buttons = map[string]bool{}
	}
	for _, choice := range choices {
		if len(choice.More) == 0 && !choice.Unfinished {
			c.buttons[choice.Input] = true
		}
		c.noteButtons(choice.More)
	}
}

// tap takes the line in the editor as a tap. It is neither echoed nor added to the history.
// It is ignored if its screen or its button has gone since the player saw it.
func (c *Conn) tap() Event {
	c.editor.applyQueue()
	screen, input, _ := strings.Cut(c.editor.text, " ")
	c.editor.clear()
	if stillThere, wasButton := c.buttons[input]; screen != strconv.Itoa(c.screens) || (wasButton && !stillThere) {
		return Event{}
	}
	return Event{Kind: Entered, Text: input, Tapped: true}
}

// withoutMarks returns an update for a client that cannot be tapped.
func (u Update) withoutMarks() Update {
	printed, page := u.Print, u.Page
	if printed != nil {
		u.Print = make([]styled.Line, 0, len(printed))
	}
	for _, l := range printed {
		if !styled.IsDivider(l) {
			u.Print = append(u.Print, styled.WithoutMarks(l))
		}
	}
	for row, l := range page {
		page[row] = styled.WithoutMarks(l)
	}
	return u
}
