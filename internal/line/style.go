package line

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// styles keeps to the eight colours that every colour terminal has, in the
// shades of the user's own theme. A wall is blue on blue: it looks solid, yet
// needs no character beyond ASCII.
var styles = [...]string{
	Title:   ansi.NewStyle().Bold().String(),
	Quiet:   ansi.NewStyle().Faint().String(),
	Key:     ansi.NewStyle().Bold().ForegroundColor(ansi.Cyan).String(),
	Good:    ansi.NewStyle().Bold().ForegroundColor(ansi.Green).String(),
	Warning: ansi.NewStyle().ForegroundColor(ansi.Yellow).String(),
	Hint:    ansi.NewStyle().ForegroundColor(ansi.Cyan).String(),
	Wall:    ansi.NewStyle().ForegroundColor(ansi.Blue).BackgroundColor(ansi.Blue).String(),
	Player:  ansi.NewStyle().ForegroundColor(ansi.Black).BackgroundColor(ansi.Yellow).String(),
	Trail:   ansi.NewStyle().ForegroundColor(ansi.Yellow).String(),
	Goal:    ansi.NewStyle().ForegroundColor(ansi.Black).BackgroundColor(ansi.Green).String(),
	Rival:   ansi.NewStyle().Bold().ForegroundColor(ansi.Magenta).String(),
	Data:    "",
}

// styled gives a line's clean text, in colour if asked. It leaves no style on.
func styled(l Line, colour bool) string {
	if !colour {
		return l.String()
	}
	size := 0
	for _, span := range l {
		size += len(styles[span.Role]) + len(span.Text) + len(ansi.ResetStyle)
	}
	var text strings.Builder
	text.Grow(size)
	for _, span := range l {
		style := styles[span.Role]
		text.WriteString(style)
		text.WriteString(Clean(span.Text))
		if style != "" {
			text.WriteString(ansi.ResetStyle)
		}
	}
	return text.String()
}
