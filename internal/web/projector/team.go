package projector

import (
	"warren/games"
	"warren/internal/app/room"
)

// A teamWall follows a team's game for one page. The wall shows only what the team has seen.
type teamWall struct {
	// round and explored are those of the last map that was sent.
	round, explored int
}

// add puts the team's game into an event. It adds the map only if that has changed, or the event has a new stage.
func (w *teamWall) add(e *event, v view, snapshot *room.Snapshot) {
	game := v.Team(snapshot)
	if game == nil {
		*w = teamWall{}
		return
	}
	e.Tick.News = game.News()
	board := game.Map()
	if board == nil {
		return
	}
	e.Tick.HasMap = true
	for i, each := range e.Tick.Players {
		if at, shown := game.Position(each.Seat); shown {
			e.Tick.Players[i].At = new(cellAt(at))
		}
	}
	if now := (teamWall{snapshot.Round, game.Explored()}); now != *w || e.Stage != nil {
		e.Map, *w = games.Rows(board), now
	}
}
