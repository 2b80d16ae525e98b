package render

import (
	"fmt"
	"slices"

	"warren/games"
)

// A Style is one row of the table that says how each game is presented. Screens ask
// a game's style what to show, instead of testing the game's kind.
type Style struct {
	Kind games.Kind
	// Menu is the game's number in the main menu, or 0 to leave it out. The rooms'
	// commands have 4 to 7. Summary describes the game there and in the help.
	Menu    int
	Summary string
	Layout  Layout
	// Prompt is shown before the "> " while a move is awaited.
	Prompt string
	// Intro explains the game when it begins. PlainIntro does so for a screen reader, and
	// PictureIntro where the board is painted. Only a [BoardLayout] uses them.
	Intro, PlainIntro, PictureIntro string
	// Legend explains the cells of the board.
	Legend []LegendEntry
	// Seamless draws a picture of the board with no lines between its cells, so that walls join up.
	Seamless bool
	// Axes labels the board with X and Y, and gives positions in those terms.
	Axes bool
	// Shortcuts, if there are any, form a numbered menu of what the player can do.
	Shortcuts []Shortcut
	// Corridors is true if Shift with an arrow key runs to the next junction.
	Corridors bool
	// Items is true if the game understands take, drop and the other words of an adventure.
	Items bool
	// PlayAgain offers another level when a game ends. ConfirmQuit asks before
	// leaving a game that has not.
	PlayAgain, ConfirmQuit bool
}

// A Layout is a way of telling the player what each move did.
type Layout int

// The layouts.
const (
	// BoardLayout shows the board again after every move.
	BoardLayout Layout = iota
	// HintLayout answers each move with the view's message. Where the board cannot
	// be redrawn in place, it is printed only at the start, at the end and on request.
	HintLayout
	// StoryLayout describes each place in prose that scrolls, and shows the board
	// only on request.
	StoryLayout
)

// A LegendEntry explains one kind of cell.
type LegendEntry struct {
	Cell    games.Cell
	Meaning string
}

// A Shortcut is a key that stands for a longer word.
type Shortcut struct {
	// Word is a direction, "map" or "exit". Label is how the menu describes it.
	Key, Word, Label string
}

// ShortcutFor returns the word that a key stands for, or "" if it is not a shortcut.
func (s Style) ShortcutFor(key string) string {
	for _, shortcut := range s.Shortcuts {
		if shortcut.Key == key {
			return shortcut.Word
		}
	}
	return ""
}

// Styles is a table with one style for each game.
type Styles []Style

// DefaultStyles returns the styles of the games that Warren ships with. Scripts
// choose games by their menu numbers, so those must never change.
func DefaultStyles() Styles {
	return Styles{
		{
			Kind: games.Maze, Menu: 1, Summary: "Find your way to the exit",
			Layout: BoardLayout, Prompt: "move", PlayAgain: true, Seamless: true, Corridors: true,
			Intro:        "You are P. Reach the exit, E, by moving n, e, s or w. q leaves.",
			PlainIntro:   "Reach the exit by moving n, e, s or w. map says where it is, and q leaves.",
			PictureIntro: "You are the rabbit. Reach the flag, with the arrows or by swiping.",
			Legend:       []LegendEntry{{games.Player, "you"}, {games.Exit, "exit"}, {games.Trail, "your trail"}},
		},
		{
			Kind: games.Manhunt, Menu: 2, Summary: "Track down a hidden target",
			Layout: HintLayout, Prompt: "search",
			Axes:   true, // because courses disagree on whether X is the column or the row
			Legend: []LegendEntry{{games.Investigator, "you"}, {games.Searched, "searched"}, {games.Unsearched, "not searched"}},
			Shortcuts: []Shortcut{
				{"1", "north", "north"}, {"2", "east", "east"}, {"3", "south", "south"}, {"4", "west", "west"},
				{"5", "map", "show the map"}, {"6", "exit", "exit"},
			},
		},
		{
			Kind: games.World, Menu: 3, Summary: "Read your way through an adventure",
			Layout: StoryLayout, Prompt: "move", Items: true, ConfirmQuit: true,
			Legend: []LegendEntry{{games.Player, "you"}, {games.Trail, "visited"}, {games.Unseen, "unknown"}},
		},
	}
}

// Check returns an error if any of the kinds has no style.
func (t Styles) Check(kinds ...games.Kind) error {
	for _, kind := range kinds {
		if t.index(kind) < 0 {
			return fmt.Errorf("the game %q has no row in the table of styles", kind)
		}
	}
	return nil
}

// Of returns a game's style. It panics if there is none, so check the table with
// [Styles.Check] at start-up.
func (t Styles) Of(kind games.Kind) Style {
	i := t.index(kind)
	if i < 0 {
		panic(t.Check(kind))
	}
	return t[i]
}

func (t Styles) index(kind games.Kind) int {
	return slices.IndexFunc(t, func(s Style) bool { return s.Kind == kind })
}
