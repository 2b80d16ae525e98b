// Package ladder is a toy game, for tests that Warren can be given a fourth one. It is
// also the smallest example of everything that a game must provide.
//
// The player climbs by going north, and wins at the top. A level's file is the word
// "ladder" and the number of rungs, as in "ladder 7".
package ladder

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/play/generate"
	"warren/internal/play/render"
)

// Kind is the game's name.
const Kind games.Kind = "ladder"

// Game returns the game's row for the table of games.
func Game() catalog.Game {
	return catalog.Game{
		Kind:      Kind,
		Recognise: func(file games.File) bool { return bytes.HasPrefix(file.Data, []byte("ladder")) },
		Parse:     catalog.OneFile(Parse),
		NewLevel:  func() games.Level { return new(Level) },
		Generator: &generate.Generator{
			DefaultSize: games.Size{Rows: 4, Columns: 1}, MinSide: 1, MaxSide: 9,
			Write: func(dice *generate.Dice, r generate.Recipe) []games.File {
				return []games.File{{Name: catalog.TextEnding, Data: fmt.Appendf(nil, "ladder %d\n", r.Size.Rows+dice.Below(3))}}
			},
		},
		OpenMap: true,
	}
}

// Style returns the game's row for the table of styles.
func Style() render.Style {
	return render.Style{
		Kind: Kind, Menu: 20, Summary: "Climb to the top",
		Layout: render.BoardLayout, Prompt: "climb",
		Intro: "You are P. Climb to E by moving n.", PlainIntro: "Climb to the top by moving n.",
		Legend: []render.LegendEntry{{Cell: games.Player, Meaning: "you"}, {Cell: games.Exit, Meaning: "the top"}},
	}
}

// A Level is one ladder.
type Level struct{ rungs int }

// Parse reads a level's file.
func Parse(file games.File) (*Level, []games.Problem, error) {
	var level Level
	if _, err := fmt.Sscanf(string(file.Data), "ladder %d", &level.rungs); err != nil || level.rungs < 1 {
		return nil, nil, games.Problem{File: file.Name, Line: 1, Cause: "a ladder needs a number of rungs"}
	}
	return &level, nil, nil
}

// Kind implements [games.Level].
func (l *Level) Kind() games.Kind { return Kind }

// Size implements [games.Level]. The board has a row for each rung, and one for the ground.
func (l *Level) Size() games.Size { return games.Size{Rows: l.rungs + 1, Columns: 1} }

// Start implements [games.Level].
func (l *Level) Start() games.State { return climb{level: l} }

// Solve implements [games.Level].
func (l *Level) Solve() []games.Action {
	return slices.Repeat([]games.Action{games.Move(games.North)}, l.rungs)
}

// MarshalJSON returns the level's stored form.
func (l *Level) MarshalJSON() ([]byte, error) { return json.Marshal(l.rungs) }

// UnmarshalJSON reads the level's stored form.
func (l *Level) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &l.rungs) }

// A climb is the state of a game, and its board as well.
type climb struct {
	level  *Level
	height int
}

func (c climb) position() games.Point { return games.Point{Row: c.level.rungs - c.height} }

func (c climb) Step(action games.Action) (games.State, games.Outcome) {
	switch {
	case !action.IsMove() || c.height == c.level.rungs:
		return c, games.Outcome{Event: games.Invalid}
	case action.Direction != games.North:
		return c, games.Outcome{Event: games.Blocked, Message: "The only way is up."}
	}
	c.height++
	return c, games.Outcome{Event: games.Moved}
}

func (c climb) View(games.ViewOptions) games.View {
	view := games.View{Status: games.Won, Moves: c.height, Position: c.position(), Board: c}
	if c.height < c.level.rungs {
		view.Status, view.Exits = games.Playing, []games.Direction{games.North}
	}
	return view
}

func (c climb) Size() games.Size { return c.level.Size() }

func (c climb) At(p games.Point) games.Cell {
	switch {
	case p == c.position():
		return games.Player
	case p.Row == 0:
		return games.Exit
	}
	return games.Floor
}
