package load

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"warren/games"
	"warren/mazes"
)

// seeds is how many levels of each game are in play.
const seeds = 4

// A course is a level with its shortest way. It is a generated one, since those
// are the same on every server.
type course struct {
	name  string
	level games.Level
	way   []games.Action
}

func newCourses(only games.Kind) ([]course, error) {
	var courses []course
	library := mazes.Shipped()
	for seed := 1; seed <= seeds; seed++ {
		for _, kind := range []games.Kind{games.Maze, games.Manhunt, games.World} {
			if only != "" && kind != only {
				continue
			}
			entry, err := library.Find(fmt.Sprintf("%s:%d", kind, seed), kind)
			if err != nil {
				return nil, err
			}
			courses = append(courses, course{entry.Name, entry.Level, entry.Level.Solve()})
		}
	}
	return courses, nil
}

// A walk is a client's own copy of its game. It keeps to the shortest way, but
// now and then steps back, so that clients do not all win at once.
type walk struct {
	way   []games.Action
	at    int // steps along the way
	state games.State
	view  games.View
	// wins is false for a walk that turns round short of the end, and back is then set.
	wins, back bool
}

func (c course) start(wins bool) walk {
	state := c.level.Start()
	return walk{way: c.way, state: state, view: state.View(games.ViewOptions{}), wins: wins}
}

func (w *walk) step() games.Direction {
	const oddsOfTurning = 5
	blocked := !w.wins && w.at == len(w.way)-1
	w.back = w.at > 0 && (w.back || blocked)
	forward := w.back == (rand.IntN(oddsOfTurning) == 0)

	var direction games.Direction
	if w.at == 0 || (forward && !blocked) {
		direction = w.way[w.at].Direction
		w.at++
	} else {
		w.at--
		direction = opposite(w.way[w.at].Direction)
	}
	w.state, _ = w.state.Step(games.Move(direction))
	w.view = w.state.View(games.ViewOptions{})
	return direction
}

func opposite(d games.Direction) games.Direction {
	all := games.Directions()
	return all[(slices.Index(all[:], d)+2)%len(all)]
}
