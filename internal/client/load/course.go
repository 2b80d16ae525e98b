package load

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/play/render"
)

// seeds is the number of different levels that are played for each kind of game.
const seeds = 4

// A course is a level and its shortest solution. Courses use generated levels, because those
// are the same on every server.
type course struct {
	name     string
	level    games.Level
	solution []games.Action
	// layout says what the server prints after each move.
	layout render.Layout
}

func newCourses(only games.Kind) ([]course, error) {
	var courses []course
	library := catalog.Shipped(catalog.Default())
	for seed := 1; seed <= seeds; seed++ {
		for _, kind := range library.Games().Generated().Kinds() {
			if only != "" && kind != only {
				continue
			}
			entry, err := library.Find(fmt.Sprintf("%s:%d", kind, seed), kind)
			if err != nil {
				return nil, err
			}
			courses = append(courses, course{entry.Name, entry.Level, entry.Level.Solve(), render.DefaultStyles().Of(kind).Layout})
		}
	}
	return courses, nil
}

// A walk is a client's own copy of its game. It follows the shortest solution, but sometimes
// steps back, so that the clients do not all win at once.
type walk struct {
	solution []games.Action
	at       int // index in solution of the next step forward
	state    games.State
	view     games.View
	// If mayWin is false, the walk turns round one step before the end. returning is true
	// while it heads back to the start.
	mayWin, returning bool
}

func (c course) start(mayWin bool) walk {
	state := c.level.Start()
	return walk{solution: c.solution, state: state, view: state.View(games.ViewOptions{}), mayWin: mayWin}
}

// step chooses the next move, plays it on the local copy of the game, and returns it.
func (w *walk) step() games.Direction {
	const reverseOneIn = 5
	blocked := !w.mayWin && w.at == len(w.solution)-1
	w.returning = w.at > 0 && (w.returning || blocked)
	// One step in reverseOneIn goes against the direction in which the walk is heading.
	forward := w.returning == (rand.IntN(reverseOneIn) == 0)

	var direction games.Direction
	if w.at == 0 || (forward && !blocked) {
		direction = w.solution[w.at].Direction
		w.at++
	} else {
		w.at--
		direction = opposite(w.solution[w.at].Direction)
	}
	w.state, _ = w.state.Step(games.Move(direction))
	w.view = w.state.View(games.ViewOptions{})
	return direction
}

func opposite(d games.Direction) games.Direction {
	all := games.Directions()
	return all[(slices.Index(all[:], d)+2)%len(all)]
}
