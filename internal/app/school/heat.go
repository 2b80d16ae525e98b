package school

import (
	"cmp"
	"maps"
	"slices"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/mazes"
)

// A Place is a cell of a grid, or a node of a graph world.
type Place struct {
	games.Point
	Node int
}

func look(state games.State) (Place, games.Status) {
	view := state.View(games.ViewOptions{})
	return Place{view.Position, view.Place}, view.Status
}

// A Spot counts the players who went wrong at one place, each once.
type Spot struct {
	Place
	// WrongTurns left the way to the win here, and Deaths lost here.
	WrongTurns, Deaths int
}

// Total is all that went wrong at the spot.
func (s Spot) Total() int { return s.WrongTurns + s.Deaths }

// Heat counts where players went wrong on one level.
type Heat struct {
	level    games.Level
	onCourse func(from, to Place) bool
	spots    map[Place]Spot
}

// NewHeat starts a count. A move is wrong if it leads no nearer to a win. Where
// items make going back necessary, it is wrong if it leaves the solver's route.
func NewHeat(entry mazes.Entry) *Heat {
	h := &Heat{level: entry.Level, spots: map[Place]Spot{}}
	if entry.HasItems() {
		route := solversRoute(entry.Level)
		h.onCourse = func(_, to Place) bool { return route[to] }
		return h
	}
	distance := distancesToWin(entry.Level)
	h.onCourse = func(from, to Place) bool {
		left, winnable := distance[to]
		return winnable && left < distance[from]
	}
	return h
}

// Add counts one player's games on the level. A run of wrong moves counts where it began.
func (h *Heat) Add(records []attempt.Record) {
	turns, deaths := map[Place]bool{}, map[Place]bool{}
	for _, record := range records {
		state, astray := h.level.Start(), false
		from, _ := look(state)
		for step := range record.Journal.Steps() {
			if state, _ = state.Step(step.Action); !step.Action.IsMove() {
				continue
			}
			to, status := look(state)
			wrong := status != games.Won && !h.onCourse(from, to)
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
		h.spots[place] = Spot{place, h.spots[place].WrongTurns + 1, h.spots[place].Deaths}
	}
	for place := range deaths {
		h.spots[place] = Spot{place, h.spots[place].WrongTurns, h.spots[place].Deaths + 1}
	}
}

// Spots lists the places where something went wrong, worst first.
func (h *Heat) Spots() []Spot {
	return slices.SortedFunc(maps.Values(h.spots), func(a, b Spot) int {
		return cmp.Or(b.Total()-a.Total(), a.Row-b.Row, a.Column-b.Column, a.Node-b.Node)
	})
}

func solversRoute(level games.Level) map[Place]bool {
	state := level.Start()
	start, _ := look(state)
	route := map[Place]bool{start: true}
	for _, action := range level.Solve() {
		state, _ = state.Step(action)
		place, _ := look(state)
		route[place] = true
	}
	return route
}

// distancesToWin explores forwards, since a way may be one-way, then counts back from the wins.
func distancesToWin(level games.Level) map[Place]int {
	start, _ := look(level.Start())
	waysIn, distance := map[Place][]Place{start: nil}, map[Place]int{}
	var reached []Place
	for states := []games.State{level.Start()}; len(states) > 0; states = states[1:] {
		from, status := look(states[0])
		if status == games.Won {
			distance[from], reached = 0, append(reached, from)
		}
		for _, direction := range games.Directions() {
			next, outcome := states[0].Step(games.Move(direction))
			if outcome.Refused() {
				continue
			}
			to, _ := look(next)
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
