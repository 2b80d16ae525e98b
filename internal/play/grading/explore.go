package grading

import (
	"slices"

	"warren/games"
	"warren/internal/play/generate"
)

// preference is the order in which an explorer's search tries the directions.
var preference = [...]games.Direction{games.South, games.West, games.North, games.East}

// An explorer plays a game in which the way cannot be seen. It goes to the exit once that is in
// sight, and until then walks to the nearest place that has something new to show. It decides
// from views alone, and so knows no more than a program does.
//
// Pars rest on its moves, so they must stay the same in every release. docs/grading.md describes
// them exactly, so that a student can match them.
type explorer struct {
	size games.Size
	// open marks the cells that are known to be safe to enter, by [games.Size.Index].
	open []bool
	// route is the rest of the way to target.
	route  []games.Direction
	target games.Point
}

// explore returns the moves that an explorer takes to win a level. It reports false if the
// explorer does not win, which cannot happen on a generated level.
func explore(level games.Level) (moves int, won bool) {
	size := level.Size()
	e := explorer{size: size, open: make([]bool, size.Rows*size.Columns)}
	for state := level.Start(); ; {
		view := state.View(games.ViewOptions{Fog: true})
		if view.Status != games.Playing || view.Board == nil || view.ThinWalls {
			return view.Moves, view.Status == games.Won
		}
		direction, found := e.choose(view)
		if !found {
			return view.Moves, false
		}
		state, _ = state.Step(games.Move(direction))
	}
}

// choose returns the next move. It reports false if there is nothing left to explore.
func (e *explorer) choose(view games.View) (games.Direction, bool) {
	wanted := func(p games.Point) bool { return e.hasSomethingNew(view.Board, p) }
	if exit, inSight := e.look(view); inSight {
		if route, _ := e.search(view.Position, func(p games.Point) bool { return p == exit }); route != nil {
			e.route, e.target = route, exit
		}
	}
	if len(e.route) == 0 || !wanted(e.target) {
		if e.route, e.target = e.search(view.Position, wanted); e.route == nil {
			return "", false
		}
	}
	direction := e.route[0]
	e.route = e.route[1:]
	return direction, true
}

// look notes the open cells around the player, and returns an exit if one is among them.
func (e *explorer) look(view games.View) (exit games.Point, inSight bool) {
	at, hazards := view.Position, generate.Hazards(view.Message)
	e.open[e.size.Index(at)] = true
	for _, d := range view.Exits {
		e.open[e.size.Index(at.Toward(d))] = !slices.Contains(hazards, d)
	}
	for i := range 9 {
		near := games.Point{Row: at.Row + i/3 - 1, Column: at.Column + i%3 - 1}
		if !e.size.Contains(near) {
			continue
		}
		cell := view.Board.At(near)
		if cell == games.Floor || cell == games.Exit {
			e.open[e.size.Index(near)] = true
		}
		if cell == games.Exit {
			exit, inSight = near, true
		}
	}
	return exit, inSight
}

// hasSomethingNew reports whether an open cell is worth a visit: it is an exit, a place in a
// world that has not been entered, or a maze's floor with an unseen neighbour.
func (e *explorer) hasSomethingNew(board games.Board, p games.Point) bool {
	if cell := board.At(p); cell != games.Floor {
		return cell == games.Exit || cell == games.Unseen
	}
	return slices.ContainsFunc(preference[:], func(d games.Direction) bool {
		return e.size.Contains(p.Toward(d)) && board.At(p.Toward(d)) == games.Unseen
	})
}

// search returns a shortest route over open cells to the nearest wanted one, or nil if there is none.
func (e *explorer) search(from games.Point, wanted func(games.Point) bool) (route []games.Direction, target games.Point) {
	type arrival struct {
		from games.Point
		by   games.Direction
	}
	arrivals := map[games.Point]arrival{from: {}}
	for queue := []games.Point{from}; len(queue) > 0; queue = queue[1:] {
		for _, d := range preference {
			next := queue[0].Toward(d)
			if _, reached := arrivals[next]; reached || !e.size.Contains(next) || !e.open[e.size.Index(next)] {
				continue
			}
			arrivals[next] = arrival{queue[0], d}
			if wanted(next) {
				for p := next; p != from; p = arrivals[p].from {
					route = append(route, arrivals[p].by)
				}
				slices.Reverse(route)
				return route, next
			}
			queue = append(queue, next)
		}
	}
	return nil, from
}
