package term

import "warren/internal/text/picture"

// Illustrate shows a picture beside the text, or none if p is nil. It sends only what has changed,
// and does nothing unless the client is a rich one.
func (c *Conn) Illustrate(p *picture.Picture) {
	if b, isBrowser := c.display.(*browser); isBrowser && c.terminal.Rich {
		if change := b.picture.Update(p); change != nil {
			b.send(Update{Picture: change})
		}
	}
}
