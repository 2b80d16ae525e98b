package rooms

import (
	"iter"
	"slices"

	"warren/internal/app/chatlog"
	"warren/internal/app/room"
	"warren/internal/text/styled"
)

// eventRows are the rows of a room's page that show its latest events.
type eventRows struct {
	lines  []styled.Line
	madeOf eventsKey
}

// An eventsKey holds all that [eventRows] depend on.
type eventsKey struct {
	newest    uint64
	size      styled.Size
	hearsChat bool
}

// events returns the [recentEvents] of the room. Most drawings of a page have no new one.
func (r *roomScreen) events(size styled.Size) []styled.Line {
	key := eventsKey{size: size, hearsChat: r.seat.HearsChat()}
	if all := r.seat.Snapshot.Events; len(all) > 0 {
		key.newest = all[len(all)-1].Seq
	}
	if key != r.parts.events.madeOf {
		r.parts.events = eventRows{recentEvents(r.seat.LatestEvents, size), key}
	}
	return r.parts.events.lines
}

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
