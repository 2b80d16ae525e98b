package projector

import (
	"context"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/attempt"
)

// A stage holds the parts of the page that stay the same through one phase of a round:
// how to join, and the board.
type stage struct {
	SSH   string   `json:"ssh"`
	Web   string   `json:"web"`
	Board []string `json:"board,omitzero"`
	// Seamless and ThinWalls say how to paint the board or a team's map, as in a player's picture.
	Seamless  bool `json:"seamless,omitzero"`
	ThinWalls bool `json:"thinWalls,omitzero"`
	// The fields below give the answer away, so they are set only after a race.
	Shortest int    `json:"shortest,omitzero"`
	Way      []cell `json:"way,omitzero"`
	// Heat counts the players who stood on each cell of the board.
	Heat [][]int `json:"heat,omitzero"`
}

func (p *Pages) stageOf(ctx context.Context, snapshot *room.Snapshot, scene room.Scene) *stage {
	s := &stage{SSH: p.SSHCommand, Web: p.joinAddress(snapshot.Code)}
	solved, err := p.Records.MayShowSolution(ctx, scene.Course.Entry, scene.Games)
	if err != nil && ctx.Err() == nil {
		p.Log.Error("cannot tell whether a level is assigned", "cause", err)
	}
	hasBoard := solved || showsPositions(snapshot)
	if !hasBoard && !scene.Course.Together {
		return s
	}
	start := scene.Course.Start()
	s.Seamless, s.ThinWalls = p.Styles.Of(scene.Course.Kind()).Seamless, start.ThinWalls
	if !hasBoard {
		return s
	}
	level, board := scene.Course.Level, start.Board
	if board != nil {
		s.Board = games.Rows(board)
	}
	if solved {
		s.Shortest = scene.Course.Shortest
	}
	if solved && board != nil {
		s.Way, s.Heat = walk(level, level.Solve()), heat(level, board.Size(), scene.Games)
	}
	return s
}

// walk returns the cells that a list of actions visits, starting with the first cell. They
// include the gaps that it passes through in thin walls.
func walk(level games.Level, actions []games.Action) []cell {
	state := level.Start()
	way := []cell{cellAt(state.View(games.ViewOptions{}).Position)}
	for _, action := range actions {
		state, _ = state.Step(action)
		view := state.View(games.ViewOptions{})
		from, to := way[len(way)-1], cellAt(view.Position)
		if view.ThinWalls {
			way = append(way, cell{(from[0] + to[0]) / 2, (from[1] + to[1]) / 2})
		}
		way = append(way, to)
	}
	return way
}

// heat counts, for each cell, the players who stood on it at least once.
func heat(level games.Level, size games.Size, raced []attempt.Record) [][]int {
	counts := make([][]int, size.Rows)
	for row := range counts {
		counts[row] = make([]int, size.Columns)
	}
	for _, record := range raced {
		var actions []games.Action
		for step := range record.Journal.Steps() {
			actions = append(actions, step.Action)
		}
		counted := map[cell]bool{}
		for _, at := range walk(level, actions) {
			if !counted[at] {
				counted[at] = true
				counts[at[0]][at[1]]++
			}
		}
	}
	return counts
}
