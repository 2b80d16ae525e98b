package projector

import (
	"context"
	"slices"
	"time"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/attempt"
)

// A stage is what stays the same through one phase of a round.
type stage struct {
	SSH   string   `json:"ssh"`
	Web   string   `json:"web"`
	Board []string `json:"board,omitzero"`
	// The rest gives the answer away.
	Shortest int    `json:"shortest,omitzero"`
	Way      []cell `json:"way,omitzero"`
	// Heat counts the players who stood on each cell of the board.
	Heat [][]int `json:"heat,omitzero"`
}

func (p *Pages) stageOf(ctx context.Context, snapshot *room.Snapshot, scene room.Scene) *stage {
	s := &stage{SSH: p.SSHCommand, Web: p.joinAddress(snapshot.Code)}
	solved := p.maySolve(ctx, scene)
	if !solved && (scene.Phase != room.Racing || snapshot.Crowds == nil) {
		return s
	}
	level := scene.Course.Level
	board := level.Start().View(games.ViewOptions{}).Board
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

// maySolve reports whether the answer is out already, and is nobody's homework.
func (p *Pages) maySolve(ctx context.Context, scene room.Scene) bool {
	if !slices.ContainsFunc(scene.Games, func(game attempt.Record) bool { return game.Status == games.Won }) {
		return false
	}
	private, err := p.Store.ReplaysPrivate(ctx, scene.Course.Name, time.Now())
	if err != nil && ctx.Err() == nil {
		p.Log.Error("cannot tell whether a level is assigned", "cause", err)
	}
	return err == nil && !private
}

func walk(level games.Level, actions []games.Action) []cell {
	state := level.Start()
	way := []cell{cellAt(state.View(games.ViewOptions{}).Position)}
	for _, action := range actions {
		state, _ = state.Step(action)
		way = append(way, cellAt(state.View(games.ViewOptions{}).Position))
	}
	return way
}

func heat(level games.Level, size games.Size, records []attempt.Record) [][]int {
	counts := make([][]int, size.Rows)
	for row := range counts {
		counts[row] = make([]int, size.Columns)
	}
	for _, record := range records {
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
