package line

import "github.com/charmbracelet/x/ansi"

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

// appendStyled adds a line's clean text, in colour if asked. It leaves no style on.
func appendStyled(text []byte, l Line, colour bool) []byte {
	for span := range l.runs() {
		if style := styles[span.Role]; colour && style != "" {
			text = append(append(append(text, style...), Clean(span.Text)...), ansi.ResetStyle...)
		} else {
			text = append(text, Clean(span.Text)...)
		}
	}
	return text
}
