package controls

import (
	"strings"

	"warren/internal/text/styled"
	"warren/session"
)

const pauseTopic = "pause"

// PauseIsOver tells a player that they may go on.
var PauseIsOver = styled.Text(styled.Good, "The pause is over. Play on!").Updating(pauseTopic)

// PauseLine shows the notice of a pause. In a browser it is a poster, headed by its first sentence.
func PauseLine(s *session.Session, notice string) styled.Line {
	if !s.CanTap() {
		return styled.Text(styled.Warning, notice)
	}
	heading := strings.SplitAfter(notice, ". ")[0]
	return styled.Text(styled.Title, heading).And(styled.Normal, notice[len(heading):]).AsPoster().Updating(pauseTopic)
}
