package render

import (
	"strings"

	"warren/games"
	"warren/internal/play/generate"
)

// A Frame is one line of JSON that the server sends to a bot. Fields that do not
// apply to the game are left out. docs/bots.md and the pages that it links to describe each field.
type Frame struct {
	Game     games.Kind        `json:"game"`
	Level    string            `json:"level"`
	Status   games.Status      `json:"status"`
	Moves    int               `json:"moves"`
	Row      *int              `json:"row,omitzero"`
	Column   *int              `json:"column,omitzero"`
	Place    *int              `json:"place,omitzero"`
	Exits    []games.Direction `json:"exits"`
	Map      []string          `json:"map,omitzero"`
	Hint     games.Direction   `json:"hint,omitzero"`
	Items    []string          `json:"items,omitzero"`
	Carrying []string          `json:"carrying,omitzero"`
	Points   *int              `json:"points,omitzero"`
	Event    games.Event       `json:"event"`
	Message  string            `json:"message"`
	// Shortest is sent only when the game is over.
	Shortest int `json:"shortest,omitzero"`
	// ThinWalls is as in [games.View]. Row and Column then count cells, and Map has the walls too.
	ThinWalls bool `json:"thin_walls,omitzero"`
	// Hazards are the exits that the description of a generated world warns against. It is empty
	// where there is no warning, and nil in any other level.
	Hazards []games.Direction `json:"hazards,omitzero"`
	// Round counts a room's rounds, from 1. It is set only for a bot that stays for rematches.
	Round int `json:"round,omitzero"`
	// These are set only in a chase. Side is "searcher" or "target", and Searchers holds a row and
	// a column for each cell on which another player searches.
	Side         string   `json:"side,omitzero"`
	Searchers    [][2]int `json:"searchers,omitzero"`
	SearchesLeft *int     `json:"searches_left,omitzero"`
	SecondsLeft  *int     `json:"seconds_left,omitzero"`
}

// Started is the event of a game's first frame.
const Started games.Event = "start"

// NewFrame returns the frame for a view, and for the outcome of the action that led to it.
func NewFrame(kind games.Kind, level string, view games.View, outcome games.Outcome, withMap bool) Frame {
	frame := Frame{
		Game: kind, Level: level, Status: view.Status, Moves: view.Moves, Hint: view.Hint,
		Exits: append([]games.Direction{}, view.Exits...), Event: outcome.Event, ThinWalls: view.ThinWalls,
	}
	frame.Say(outcome.Message)
	if !outcome.Refused() {
		frame.Say(view.Message)
	}
	if kind == games.World && view.Status == games.Playing {
		frame.Hazards = generate.Hazards(view.Message)
	}
	if view.Board == nil {
		frame.Place = &view.Place
	} else {
		at := Coordinates(view, view.Position)
		frame.Row, frame.Column = &at.Row, &at.Column
	}
	if view.Board != nil && withMap {
		frame.Map = games.Rows(view.Board)
	}
	if inventory := view.Inventory; inventory != nil {
		frame.Items, frame.Carrying, frame.Points = letters(inventory.Here), letters(inventory.Carried), &inventory.Points
	}
	return frame
}

// Say adds a paragraph to the message.
func (f *Frame) Say(text string) { f.Message = strings.Trim(f.Message+"\n\n"+text, "\n") }

func letters(items []games.Item) []string {
	list := make([]string, len(items))
	for i, item := range items {
		list[i] = item.Letter
	}
	return list
}
