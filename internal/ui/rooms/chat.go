package rooms

import (
	"iter"
	"slices"

	"warren/internal/app/chatlog"
	"warren/internal/app/room"
	"warren/internal/text/styled"
)

// recentEvents returns as many of the latest events as fit, oldest first.
func recentEvents(newestFirst iter.Seq[room.Event], size styled.Size) []styled.Line {
	lines := make([]styled.Line, 0, max(size.Height, 0))
	for event := range newestFirst {
		if len(lines) >= size.Height {
			break
		}
		lines = slices.Insert(lines, 0, styled.Wrap([]styled.Line{eventLine(event)}, size.Width)...)
	}
	return lines[min(max(len(lines)-size.Height, 0), len(lines)):]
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
