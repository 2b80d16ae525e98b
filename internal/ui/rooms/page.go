package rooms

import (
	"fmt"
	"slices"
	"strings"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/render"
	"warren/internal/text/styled"
)

// A page has a main part, and a panel of standings and chat. In a wide window the
// panel is to the right. In a narrow one, a much shorter panel goes below.
const (
	panelWidth      = 36
	wideWindow      = 70
	panelGap        = 3
	narrowPanelRows = 4
)

func (r *roomScreen) page(size styled.Size) []styled.Line {
	if size.Width < wideWindow {
		panel := r.progress(size.Width)
		panel = panel[:min(len(panel), narrowPanelRows-1)]
		panel = slices.Concat(panel, r.recentEvents(styled.Size{Width: size.Width, Height: narrowPanelRows - len(panel) - 1}), []styled.Line{r.rejoinAdvice()})
		size.Height = max(size.Height-narrowPanelRows, 2)
		return append(r.main(size), panel...)
	}
	left := styled.Size{Width: size.Width - panelWidth - panelGap, Height: size.Height}
	main := r.main(left)
	column := min(left.Width, 40)
	for _, l := range main {
		column = max(column, l.Width())
	}
	return styled.Beside(main, r.panel(size.Height), column+panelGap)
}

// main draws the invitation, the countdown, the game or the podium.
func (r *roomScreen) main(size styled.Size) []styled.Line {
	var lines []styled.Line
	switch snapshot := r.seat.Snapshot; snapshot.Phase {
	case room.Waiting:
		lines = []styled.Line{r.title(), nil, r.invitation(), nil, styled.Text(styled.Normal, "The race is "+snapshot.Settings.String()+"."), nil, r.nextStep()}
	case room.Countdown:
		lines = []styled.Line{r.title(), nil, styled.Textf(styled.Good, "Starting in %d...", snapshot.Clock), nil, styled.Text(styled.Quiet, "Move with the arrow keys, or n e s w.")}
	case room.Racing:
		return r.game(size)
	case room.Finished:
		lines = slices.Concat([]styled.Line{r.title(), nil}, podium(snapshot.Players, size.Width), []styled.Line{nil, r.nextStep()})
	}
	lines = styled.Wrap(lines, size.Width)
	return lines[:min(len(lines), size.Height)]
}

func (r *roomScreen) game(size styled.Size) []styled.Line {
	snapshot, course := r.seat.Snapshot, r.seat.Course()
	view, playing := r.seat.View()
	switch {
	case !playing && (snapshot.Crowds == nil || course.Level.Start().View(games.ViewOptions{}).Board == nil):
		return styled.Wrap([]styled.Line{r.title(), nil, styled.Text(styled.Quiet, "Positions are hidden, as they would give the answer away.")}, size.Width)
	case !playing:
		view = watchedView(course.Level, snapshot)
	case r.style().Layout == render.StoryLayout:
		heading := styled.Text(styled.Title, styled.Shorten(course.Name, size.Width/2)).And(styled.Normal, "   "+render.Moves(view))
		text := render.Place(view, size.Width)
		if rows := max(size.Height-2, 1); len(text) > rows {
			text = append(text[:rows-1], styled.Text(styled.Quiet, "Type look to read it all."))
		}
		return append([]styled.Line{heading, nil}, text...)
	}
	if snapshot.Crowds != nil {
		view.Board = boardWithRivals{view.Board, snapshot, r.seat.Number(), !playing}
	}
	return render.Page{Title: course.Name, Style: r.style(), View: view, Watched: !playing}.Draw(size)
}

// progress returns the status line, and in a chase, whose turn it is.
func (r *roomScreen) progress(width int) []styled.Line {
	lines := []styled.Line{r.status()}
	if turn := r.seat.Snapshot.Turn; turn != "" {
		lines = append(lines, styled.Wrap([]styled.Line{styled.Text(styled.Hint, turn)}, width)...)
	}
	return lines
}

func (r *roomScreen) panel(height int) []styled.Line {
	panel := slices.Grow(r.progress(panelWidth), height)
	panel = append(append(panel, r.standings(max(height/2, 2), panelWidth)...), nil)
	events := r.recentEvents(styled.Size{Width: panelWidth, Height: height - len(panel) - 1})
	panel = append(append(panel, events...), make([]styled.Line, max(height-len(panel)-len(events)-1, 0))...)
	return append(panel[:min(len(panel), max(height-1, 0))], r.rejoinAdvice())
}

// recentEvents returns as many of the latest events as fit, oldest first.
func (r *roomScreen) recentEvents(size styled.Size) []styled.Line {
	lines := make([]styled.Line, 0, max(size.Height, 0))
	for event := range r.seat.LatestEvents {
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

func (r *roomScreen) title() styled.Line {
	return styled.Text(styled.Title, "Room "+r.seat.Snapshot.Code).And(styled.Normal, ": "+r.seat.Course().Name)
}

func (r *roomScreen) invitation() styled.Line {
	return styled.Text(styled.Normal, "To come in, others type  ").And(styled.Key, "join "+r.seat.Snapshot.Code)
}

func (r *roomScreen) rejoinAdvice() styled.Line {
	if r.seat.IsWatcher() {
		return styled.Text(styled.Quiet, "You are watching.")
	}
	return styled.Text(styled.Quiet, "If you drop: rejoin "+r.seat.RejoinCode())
}

// nextStep tells the player what to do while no round is on.
func (r *roomScreen) nextStep() styled.Line {
	snapshot := r.seat.Snapshot
	switch host, over := r.seat.IsHost(), snapshot.Phase == room.Finished; {
	case host && over:
		return styled.Text(styled.Hint, "Type rematch to race again, rematch LEVEL for another level, or leave.")
	case host:
		return styled.Text(styled.Hint, "Type start when everyone is here. say chats, and help lists the rest.")
	case over:
		return styled.Textf(styled.Hint, "Stay for a rematch, which %s starts, or type leave.", snapshot.HostName)
	}
	return styled.Textf(styled.Hint, "Waiting for %s to start. Type say and a message to chat, or leave.", snapshot.HostName)
}

// status counts the players and the watchers, and shows the clock.
func (r *roomScreen) status() styled.Line {
	snapshot := r.seat.Snapshot
	parts := []string{render.Count(len(snapshot.Players), "player")}
	if snapshot.Watchers > 0 {
		parts = append(parts, fmt.Sprint(snapshot.Watchers, " watching"))
	}
	if seconds := snapshot.Clock; snapshot.Phase == room.Racing {
		label := ""
		if limit := int(snapshot.Settings.Limit.Seconds()); limit > 0 {
			seconds, label = max(limit-seconds, 0), " left"
		}
		parts = append(parts, fmt.Sprintf("%d:%02d%s", seconds/60, seconds%60, label))
	}
	if snapshot.Paused {
		parts = append(parts, "paused")
	}
	return styled.Text(styled.Title, strings.Join(parts, ", "))
}
