package rooms

import (
	"iter"
	"slices"

	"warren/internal/app/chatlog"
	"warren/internal/app/room"
	"warren/internal/text/styled"
)

// recentEvents returns as many of the latest events as fit whole, oldest first. If even the
// newest does not fit, it returns the start of that one, which says who spoke.
func recentEvents(newestFirst iter.Seq[room.Event], size styled.Size) []styled.Line {
	rows := max(size.Height, 0)
	lines := make([]styled.Line, 0, rows)
	for event := range newestFirst {
		wrapped := styled.Wrap([]styled.Line{eventLine(event)}, size.Width)
		if len(lines) > 0 && len(lines)+len(wrapped) > rows {
			break
		}
		if lines = slices.Insert(lines, 0, wrapped...); len(lines) >= rows {
			return lines[:rows]
		}
	}
	return lines
}

func eventLine(event room.Event) styled.Line {
	if event.From != "" {
		return styled.Text(styled.Key, event.From+":").And(styled.Normal, " "+event.Text)
	}
	return styled.Text(styled.Quiet, event.Text)
}

func chatNotice() styled.Line {
	return styled.Textf(styled.Quiet, "Teachers can read chat for %d days.", chatlog.Days)
}
