package school

import (
	"cmp"
	"maps"
	"slices"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
)

// A Place is a cell of a grid, or a node of a graph world.
type Place struct {
	games.Point
	Node int
}

func placeOf(state games.State) (Place, games.Status) {
	view := state.View(games.ViewOptions{})
	return Place{view.Position, view.Place}, view.Status
}

// A Spot counts the students who went wrong at one place. Each student counts once.
type Spot struct {
	Place
	// WrongTurns counts those who turned away from the win here, and Deaths those who lost here.
	WrongTurns, Deaths int
}

// Total returns the sum of the wrong turns and the deaths.
func (s Spot) Total() int { return s.WrongTurns + s.Deaths }

// A mistakeCounter counts where students went wrong on one level.
type mistakeCounter struct {
	level games.Level
	// onCourse reports whether a move between two places is a right one.
	onCourse func(from, to Place) bool
	spots    map[Place]Spot
}

// newMistakeCounter starts a count. A move is wrong if it leads no nearer to a win.
// In a level with items a player often has to go back for one, so there a move
// is wrong only if it leaves the solver's route.
func newMistakeCounter(entry catalog.Entry) *mistakeCounter {
	c := &mistakeCounter{level: entry.Level, spots: map[Place]Spot{}}
	if entry.HasItems() {
		route := solversRoute(entry.Level)
		c.onCourse = func(_, to Place) bool { return route[to] }
		return c
	}
	distance := distancesToWin(entry.Level)
	c.onCourse = func(from, to Place) bool {
		left, winnable := distance[to]
		return winnable && left < distance[from]
	}
	return c
}

// addStudent counts one student's games. Several wrong moves in a row count as one
// wrong turn, at the place where they began.
func (c *mistakeCounter) addStudent(records []attempt.Record) {
	turns, deaths := map[Place]bool{}, map[Place]bool{}
	for _, record := range records {
		state, astray := c.level.Start(), false
		from, _ := placeOf(state)
		for step := range record.Journal.Steps() {
			state, _ = state.Step(step.Action)
			if !step.Action.IsMove() {
				continue
			}
			to, status := placeOf(state)
			wrong := status != games.Won && !c.onCourse(from, to)
			if wrong && !astray {
				turns[from] = true
			}
			if status == games.Lost {
				deaths[to] = true
			}
			from, astray = to, wrong
		}
	}
	for place := range turns {
		c.spots[place] = Spot{place, c.spots[place].WrongTurns + 1, c.spots[place].Deaths}
	}
	for place := range deaths {
		c.spots[place] = Spot{place, c.spots[place].WrongTurns, c.spots[place].Deaths + 1}
	}
}

// worstFirst lists the places where something went wrong.
func (c *mistakeCounter) worstFirst() []Spot {
	return slices.SortedFunc(maps.Values(c.spots), func(a, b Spot) int {
		return cmp.Or(b.Total()-a.Total(), a.Row-b.Row, a.Column-b.Column, a.Node-b.Node)
	})
}

func solversRoute(level games.Level) map[Place]bool {
	state := level.Start()
	start, _ := placeOf(state)
	route := map[Place]bool{start: true}
	for _, action := range level.Solve() {
		state, _ = state.Step(action)
		place, _ := placeOf(state)
		route[place] = true
	}
	return route
}

// distancesToWin returns the fewest moves to a win from each place that has one.
// Links may be one-way, so it first explores forwards to learn the ways into each
// place, and then searches backwards from the winning places.
func distancesToWin(level games.Level) map[Place]int {
	start, _ := placeOf(level.Start())
	waysIn, distance := map[Place][]Place{start: nil}, map[Place]int{}
	var reached []Place
	for states := []games.State{level.Start()}; len(states) > 0; states = states[1:] {
		from, status := placeOf(states[0])
		if status == games.Won {
			distance[from], reached = 0, append(reached, from)
		}
		for _, direction := range games.Directions() {
			next, outcome := states[0].Step(games.Move(direction))
			if outcome.Refused() {
				continue
			}
			to, _ := placeOf(next)
			if _, seen := waysIn[to]; !seen {
				states = append(states, next)
			}
			waysIn[to] = append(waysIn[to], from)
		}
	}
	for ; len(reached) > 0; reached = reached[1:] {
		for _, from := range waysIn[reached[0]] {
			if _, seen := distance[from]; !seen {
				distance[from], reached = distance[reached[0]]+1, append(reached, from)
			}
		}
	}
	return distance
}
