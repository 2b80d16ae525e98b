package term

import (
	"github.com/charmbracelet/x/ansi"

	"warren/internal/text/styled"
)

// styles holds the escape sequence for each role. It uses only the eight colours
// that every colour terminal has, so the shades come from the user's own theme. A
// wall is blue on blue, which looks solid and needs only ASCII.
var styles = [...]string{
	styled.Title:   ansi.NewStyle().Bold().String(),
	styled.Quiet:   ansi.NewStyle().Faint().String(),
	styled.Key:     ansi.NewStyle().Bold().ForegroundColor(ansi.Cyan).String(),
	styled.Good:    ansi.NewStyle().Bold().ForegroundColor(ansi.Green).String(),
	styled.Warning: ansi.NewStyle().ForegroundColor(ansi.Yellow).String(),
	styled.Hint:    ansi.NewStyle().ForegroundColor(ansi.Cyan).String(),
	styled.Wall:    ansi.NewStyle().ForegroundColor(ansi.Blue).BackgroundColor(ansi.Blue).String(),
	styled.Player:  ansi.NewStyle().ForegroundColor(ansi.Black).BackgroundColor(ansi.Yellow).String(),
	styled.Trail:   ansi.NewStyle().ForegroundColor(ansi.Yellow).String(),
	styled.Goal:    ansi.NewStyle().ForegroundColor(ansi.Black).BackgroundColor(ansi.Green).String(),
	styled.Rival:   ansi.NewStyle().Bold().ForegroundColor(ansi.Magenta).String(),
	styled.Data:    "",
}

// appendStyled appends a line to text, without control characters and optionally
// in colour. It resets the style after each span.
func appendStyled(text []byte, l styled.Line, colour bool) []byte {
	for span := range l.Runs() {
		if style := styles[span.Role]; colour && style != "" {
			text = append(append(append(text, style...), styled.Clean(span.Text)...), ansi.ResetStyle...)
		} else {
			text = append(text, styled.Clean(span.Text)...)
		}
	}
	return text
}
