package catalog

import (
	"fmt"
	"sync"

	"warren/games"
	"warren/internal/play/render"
)

// A Difficulty is a rough guide for choosing a level. Its zero value is the easiest.
type Difficulty int

// The difficulties.
const (
	Easy Difficulty = iota
	Medium
	Hard
)

func (d Difficulty) String() string { return [...]string{"easy", "medium", "hard"}[d] }

// About is what a list of levels says of one.
type About struct {
	// Description is one line. It may be the author's own text.
	Description string
	Difficulty  Difficulty
}

// About describes a level. A shipped level has its own words, whatever its file is called. Any other
// is described by its title, or else by its size, and is judged by the length of its shortest win.
func (t Games) About(entry Entry) About {
	if about, shipped := shippedByHash()[entry.Hash]; shipped {
		return about
	}
	var about About
	if titled, ok := entry.Level.(interface{ Title() string }); ok {
		about.Description = titled.Title()
	}
	if about.Description == "" {
		about.Description = describeSize(entry.Level)
	}
	game, _ := t.Find(entry.Level.Kind())
	for _, longest := range game.Longest {
		if entry.Shortest > longest {
			about.Difficulty++
		}
	}
	return about
}

func describeSize(level games.Level) string {
	view := level.Start().View(games.ViewOptions{})
	if view.Board == nil {
		return "Linked places"
	}
	size := render.Coordinates(view, games.Point{Row: level.Size().Rows, Column: level.Size().Columns})
	return fmt.Sprintf("%d by %d", size.Row, size.Column)
}

// shippedLevels describes the shipped levels, by name. The words are not in their files, because
// a server that has been upgraded keeps the files that it had.
var shippedLevels = map[string]About{
	"maze1":      {"First steps, with one wrong turning", Easy},
	"maze2":      {"A fork: left or right?", Easy},
	"maze3":      {"A spiral, with a door that skips a lap", Medium},
	"maze4":      {"Rooms and doorways", Medium},
	"maze5":      {"The exit is one wall from the start", Medium},
	"maze6":      {"Loops: the straight way is the long way", Medium},
	"maze7":      {"A rabbit: in at the ear, out at the eye", Medium},
	"maze8":      {"A pinwheel of four small mazes", Hard},
	"maze9":      {"A castle, ring within ring", Hard},
	"maze10":     {"The warren: six chambers, many dead ends", Hard},
	"test1":      {"A short hunt", Easy},
	"test2":      {"A long hunt", Medium},
	"test3":      {"Another short hunt", Easy},
	"kite":       {"A gentle hunt through a garden", Easy},
	"lighthouse": {"Relight the lamp on a stormy night", Easy},
	"zoo":        {"The night the penguin got out", Easy},
	"blizzard":   {"Carry the post across a frozen lake", Medium},
	"vega":       {"Stop a starship before it misses its world", Medium},
	"clockwork":  {"Traps, and creatures that may be lying", Hard},
	"wellspring": {"Bring the water back to a desert town", Hard},
}

var shippedByHash = sync.OnceValue(func() map[string]About {
	byHash := map[string]About{}
	for _, entry := range Shipped(Default()).Levels() {
		byHash[entry.Hash] = shippedLevels[entry.Name]
	}
	return byHash
})
