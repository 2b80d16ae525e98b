package projector

import (
	"context"

	"warren/games"
	"warren/internal/app/room"
)

// A teamWall follows a team's game for one page. The wall shows only what the team has seen.
type teamWall struct {
	// round and explored are those of the last map that was sent.
	round, explored int
	// hidesMap is true once a game is over whose trail would give an assignment away.
	hidesMap bool
}

// followStage decides whether the wall shows the team's map in a new stage.
func (p *Pages) followStage(ctx context.Context, w *teamWall, scene room.Scene) {
	w.hidesMap = false
	if scene.Course.Together && scene.Phase == room.Finished {
		shown, _ := p.Records.MayShowRoute(ctx, scene.Course.Entry) // if it cannot tell, the map is hidden
		w.hidesMap = !shown
	}
}

// add puts the team's game into an event. It adds the map only if that has changed, or the event has a new stage.
func (w *teamWall) add(e *event, v view, snapshot *room.Snapshot) {
	game := v.Team(snapshot)
	if game == nil {
		w.round, w.explored = 0, 0
		return
	}
	e.Tick.News = game.News()
	board := game.Map()
	if board == nil || w.hidesMap {
		return
	}
	e.Tick.HasMap = true
	for i, each := range e.Tick.Players {
		if at, shown := game.Position(each.Seat); shown {
			e.Tick.Players[i].At = new(cellAt(at))
		}
	}
	if now := (teamWall{round: snapshot.Round, explored: game.Explored()}); now != *w || e.Stage != nil {
		e.Map, *w = games.Rows(board), now
	}
}
