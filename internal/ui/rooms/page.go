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

// The panel of standings and chat stands beside the game in a window wide
// enough for both, and below it, much shortened, in any other.
const (
	panelWidth  = 36
	sideBySide  = 70
	panelGap    = 3
	narrowPanel = 4 // rows
)

func (v *visit) page(size styled.Size) []styled.Line {
	if size.Width < sideBySide {
		panel := v.progress(size.Width)
		panel = panel[:min(len(panel), narrowPanel-1)]
		panel = slices.Concat(panel, v.news(styled.Size{Width: size.Width, Height: narrowPanel - len(panel) - 1}), []styled.Line{v.wayBack()})
		size.Height = max(size.Height-narrowPanel, 2)
		return append(v.main(size), panel...)
	}
	left := styled.Size{Width: size.Width - panelWidth - panelGap, Height: size.Height}
	main := v.main(left)
	column := min(left.Width, 40)
	for _, l := range main {
		column = max(column, l.Width())
	}
	return styled.Beside(main, v.panel(size.Height), column+panelGap)
}

// main is the larger part of the page.
func (v *visit) main(size styled.Size) []styled.Line {
	var lines []styled.Line
	switch snapshot := v.seat.Snapshot; snapshot.Phase {
	case room.Waiting:
		lines = []styled.Line{v.title(), nil, v.invitation(), nil, styled.Text(styled.Normal, "The race is "+snapshot.Settings.String()+"."), nil, v.nextStep()}
	case room.Countdown:
		lines = []styled.Line{v.title(), nil, styled.Textf(styled.Good, "Starting in %d...", snapshot.Clock), nil, styled.Text(styled.Quiet, "Move with the arrow keys, or n e s w.")}
	case room.Racing:
		return v.game(size)
	case room.Finished:
		lines = slices.Concat([]styled.Line{v.title(), nil}, podium(snapshot.Players, size.Width), []styled.Line{nil, v.nextStep()})
	}
	lines = styled.Wrap(lines, size.Width)
	return lines[:min(len(lines), size.Height)]
}

func (v *visit) game(size styled.Size) []styled.Line {
	snapshot, course := v.seat.Snapshot, v.seat.Course()
	view, playing := v.seat.View()
	switch {
	case !playing && (snapshot.Crowds == nil || course.Level.Start().View(games.ViewOptions{}).Board == nil):
		return styled.Wrap([]styled.Line{v.title(), nil, styled.Text(styled.Quiet, "Positions are hidden, as they would give the answer away.")}, size.Width)
	case !playing:
		view = watchedView(course.Level, snapshot)
	case v.kind() == games.World:
		heading := styled.Text(styled.Title, styled.Shorten(course.Name, size.Width/2)).And(styled.Normal, "   "+render.Moves(view))
		text := render.Place(view, size.Width)
		if room := max(size.Height-2, 1); len(text) > room {
			text = append(text[:room-1], styled.Text(styled.Quiet, "Type look to read it all."))
		}
		return append([]styled.Line{heading, nil}, text...)
	}
	if snapshot.Crowds != nil {
		view.Board = crowded{view.Board, snapshot, v.seat.Number(), !playing}
	}
	return render.Page{Title: course.Name, Kind: v.kind(), View: view, Watched: !playing}.Draw(size)
}

// watchedView follows the first player who is still racing.
func watchedView(level games.Level, snapshot *room.Snapshot) games.View {
	view := level.Start().View(games.ViewOptions{})
	followed := slices.IndexFunc(snapshot.Players, func(p room.Standing) bool { return p.Status == games.Playing && !p.Away })
	for at, crowd := range snapshot.Crowds {
		if slices.Contains(crowd, followed) {
			view.Position = at
		}
	}
	return view
}

// crowded is a board with the other players on it.
type crowded struct {
	games.Board
	snapshot *room.Snapshot
	own      int
	watched  bool
}

func (c crowded) At(p games.Point) games.Cell {
	cell := c.Board.At(p)
	switch {
	case cell == games.Player && c.watched:
		cell = games.Floor
	case cell == games.Investigator && c.watched:
		cell = games.Unsearched
	case cell == games.Wall || cell == games.Player || cell == games.Exit:
		return cell
	}
	others := 0
	for _, i := range c.snapshot.Crowds[p] {
		if player := &c.snapshot.Players[i]; player.Seat != c.own {
			if others++; others > 1 {
				return render.Crowd
			}
			cell = render.Mark(player.Name)
		}
	}
	return cell
}

// progress is the status, and in a chase, whose turn it is.
func (v *visit) progress(width int) []styled.Line {
	lines := []styled.Line{v.status()}
	if turn := v.seat.Snapshot.Turn; turn != "" {
		lines = append(lines, styled.Wrap([]styled.Line{styled.Text(styled.Hint, turn)}, width)...)
	}
	return lines
}

func (v *visit) panel(height int) []styled.Line {
	panel := slices.Grow(v.progress(panelWidth), height)
	panel = append(append(panel, v.standings(max(height/2, 2), panelWidth)...), nil)
	news := v.news(styled.Size{Width: panelWidth, Height: height - len(panel) - 1})
	panel = append(append(panel, news...), make([]styled.Line, max(height-len(panel)-len(news)-1, 0))...)
	return append(panel[:min(len(panel), max(height-1, 0))], v.wayBack())
}

// news is as many of the latest events as fit.
func (v *visit) news(size styled.Size) []styled.Line {
	lines := make([]styled.Line, 0, max(size.Height, 0))
	for _, event := range slices.Backward(v.seat.Snapshot.Events) {
		if len(lines) >= size.Height {
			break
		}
		if v.hears(event) {
			lines = slices.Insert(lines, 0, styled.Wrap([]styled.Line{eventLine(event)}, size.Width)...)
		}
	}
	return lines[min(max(len(lines)-size.Height, 0), len(lines)):]
}

func (v *visit) hears(event room.Event) bool { return event.From == "" || !v.screens.chatOff() }

func eventLine(event room.Event) styled.Line {
	if event.From != "" {
		return styled.Text(styled.Key, event.From+":").And(styled.Normal, " "+event.Text)
	}
	return styled.Text(styled.Quiet, event.Text)
}

func (v *visit) title() styled.Line {
	return styled.Text(styled.Title, "Room "+v.seat.Snapshot.Code).And(styled.Normal, ": "+v.seat.Course().Name)
}

func (v *visit) invitation() styled.Line {
	return styled.Text(styled.Normal, "To come in, others type  ").And(styled.Key, "join "+v.seat.Snapshot.Code)
}

func (v *visit) wayBack() styled.Line {
	if v.seat.IsWatcher() {
		return styled.Text(styled.Quiet, "You are watching.")
	}
	return styled.Text(styled.Quiet, "If you drop: rejoin "+v.seat.RejoinCode())
}

func (v *visit) nextStep() styled.Line {
	snapshot := v.seat.Snapshot
	switch host, over := v.seat.IsHost(), snapshot.Phase == room.Finished; {
	case host && over:
		return styled.Text(styled.Hint, "Type rematch to race again, rematch LEVEL for another level, or leave.")
	case host:
		return styled.Text(styled.Hint, "Type start when everyone is here. say chats, and help lists the rest.")
	case over:
		return styled.Textf(styled.Hint, "Stay for a rematch, which %s starts, or type leave.", snapshot.HostName)
	}
	return styled.Textf(styled.Hint, "Waiting for %s to start. Type say and a message to chat, or leave.", snapshot.HostName)
}

func (v *visit) status() styled.Line {
	snapshot := v.seat.Snapshot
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
