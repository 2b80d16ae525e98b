// Package team has the rules for several players on one side, in one world or one fogged maze.
//
// Each player walks by the level's own rules, in a [games.State] of their own. A [Game] holds
// what they share: where the items are, and which places anyone has entered or seen.
//
// A game can always be won. An obstacle stays open, so every place that anyone has stood in can
// be reached from the start. Any player can go back to the start, and whatever a player has to
// give up is put there. So every item that is still needed can be fetched.
//
// A game is decided by its level and its [Journal], so a copy follows it by playing that journal.
package team

import (
	"maps"
	"slices"
	"time"

	"warren/games"
	"warren/internal/text/safe"
)

// A sharedWorld is a state of a world, whose method is described in package world.
type sharedWorld interface {
	Amid(moves int, items map[string]int, entered func(place int) bool) games.State
}

// What Amid is told about an item that lies nowhere.
const (
	carried        = -1
	carriedByOther = -2
)

// Refusal says why a team cannot play a level, or returns "" if it can.
func Refusal(level games.Level) safe.Error {
	switch _, isWorld := level.Start().(sharedWorld); {
	case isWorld || level.Kind() == games.Maze:
		return ""
	case level.Kind() == games.Manhunt:
		return "A manhunt cannot be played together: its hints are for one searcher. Choose a maze or a world, or host chase to search as a group."
	}
	return safe.Errorf("A %s cannot be played together. Choose a maze or a world.", level.Kind())
}

// A State says what part a player has in the game.
type State int

// The states. A player who is Absent has left, or has never joined.
const (
	Absent State = iota
	Active
	Idle
	Arrived
)

// A Part is what one player has done.
type Part struct {
	State State
	// Actions counts all that the player has done by choice, and Moves their moves.
	Actions, Moves              int
	Found, Gave, Opened, Deaths int
}

type player struct {
	Part
	number int
	own    games.State
	place  int
}

// A spot is where an item is: in a player's hands if holder is not 0, and otherwise in a place.
type spot struct{ holder, place int }

// A Game is one team's game. Its players are known by numbers above 0. It is not safe for
// concurrent use, and neither are the boards of its views.
type Game struct {
	// Names holds the players' names, for sentences and boards. The rules do not depend on it.
	Names map[int]string

	level games.Level
	// maze is the whole board of a maze. It is nil for a world.
	maze  games.Board
	start int

	players []player // in order of joining
	// items holds the items that have been moved, by their letters.
	items map[string]spot
	// entered and seen hold the number of the step at which each place was first entered, or first
	// seen. A board keeps its own step's number, so later steps do not change it.
	entered, seen map[int]int
	won           bool
	// news is the latest deed that has a headline.
	news Deed

	steps, moves int
	elapsed      time.Duration
	journal      Journal
}

// New returns a game that has no players yet, on a level for which [Refusal] has no reason.
func New(level games.Level) *Game {
	g := &Game{level: level, items: map[string]spot{}, entered: map[int]int{}, seen: map[int]int{}}
	first := level.Start().View(games.ViewOptions{})
	if level.Kind() == games.Maze {
		g.maze = first.Board
	}
	g.start = g.placeOf(first)
	g.enter(g.start)
	return g
}

// fork returns a copy of the game that has no journal. The two share their records of places, so
// they must go on to play the same steps.
func (g *Game) fork() *Game {
	fork := *g
	fork.players, fork.items, fork.journal = slices.Clone(g.players), maps.Clone(g.items), nil
	return &fork
}

// Won reports whether everyone who counts has arrived, and somebody has. No step is played after that.
func (g *Game) Won() bool { return g.won }

// Steps counts the steps in the journal.
func (g *Game) Steps() int { return g.steps }

// Moves counts the moves of all the players.
func (g *Game) Moves() int { return g.moves }

// Points adds up the items that the players carry.
func (g *Game) Points() (points int) {
	for i := range g.players {
		if p := &g.players[i]; len(g.carriedBy(p.number)) > 0 {
			points += g.stateOf(p).View(games.ViewOptions{}).Inventory.Points
		}
	}
	return points
}

// Elapsed returns the playing time of the last step.
func (g *Game) Elapsed() time.Duration { return g.elapsed }

// Journal returns the steps so far. Later steps do not change it.
func (g *Game) Journal() Journal { return slices.Clip(g.journal) }

// Part returns what a player has done.
func (g *Game) Part(number int) Part {
	if p := g.find(number); p != nil {
		return p.Part
	}
	return Part{}
}

func (g *Game) find(number int) *player {
	for i := range g.players {
		if g.players[i].number == number {
			return &g.players[i]
		}
	}
	return nil
}

// carriedBy returns the letters of a player's items, in order.
func (g *Game) carriedBy(number int) (letters []string) {
	for letter, at := range g.items {
		if at.holder == number {
			letters = append(letters, letter)
		}
	}
	slices.Sort(letters)
	return letters
}

// stateOf returns a player's own state, brought up to date with what the others have done.
func (g *Game) stateOf(p *player) games.State {
	world, isWorld := p.own.(sharedWorld)
	if !isWorld {
		return p.own
	}
	items := make(map[string]int, len(g.items))
	for letter, at := range g.items {
		switch at.holder {
		case 0:
			items[letter] = at.place
		case p.number:
			items[letter] = carried
		default:
			items[letter] = carriedByOther
		}
	}
	step := g.steps
	return world.Amid(p.Moves, items, func(place int) bool { return by(step, g.entered, place) })
}

func (g *Game) placeOf(view games.View) int {
	if view.Board == nil {
		return view.Place
	}
	return g.level.Size().Index(view.Position)
}

func (g *Game) pointOf(place int) games.Point {
	columns := g.level.Size().Columns
	return games.Point{Row: place / columns, Column: place % columns}
}

// enter records that a player stands in a place, and in a maze that they see the cells around it.
func (g *Game) enter(place int) {
	if _, known := g.entered[place]; known {
		return
	}
	g.entered[place] = g.steps
	if g.maze == nil {
		return
	}
	size, at := g.level.Size(), g.pointOf(place)
	for row := at.Row - 1; row <= at.Row+1; row++ {
		for column := at.Column - 1; column <= at.Column+1; column++ {
			if near := (games.Point{Row: row, Column: column}); size.Contains(near) && !by(g.steps, g.seen, size.Index(near)) {
				g.seen[size.Index(near)] = g.steps
			}
		}
	}
}

// by reports whether a place had been entered, or seen, by the end of a step.
func by(step int, first map[int]int, place int) bool {
	when, ever := first[place]
	return ever && when <= step
}
