// Package generate writes level files that can be won.
//
// A recipe gives the same bytes in every release, since seeds are handed out in
// assignments and name score boards. So nothing here may draw its random numbers
// in another order, or change a word of its prose.
package generate

import (
	"fmt"
	"slices"
	"strings"

	"warren/games"
	"warren/games/manhunt"
)

// A Recipe is all that decides a level.
type Recipe struct {
	Kind games.Kind
	Size games.Size
	Seed uint64
	// Style is for a maze. Where it is empty, the seed picks one.
	Style Style
}

// A generator makes the levels of one game.
type generator struct {
	usual       games.Size
	least, most int // rows or columns
	write       func(*dice, Recipe) []games.File
}

var generators = map[games.Kind]generator{
	games.Maze:    {games.Size{Rows: 19, Columns: 19}, 5, games.MaxSide, writeMaze},
	games.Manhunt: {games.Size{Rows: manhunt.Side, Columns: manhunt.Side}, manhunt.Side, manhunt.Side, writeManhunt},
	games.World:   {games.Size{Rows: 6, Columns: 9}, 2, games.MaxSide, writeWorld},
}

// New is the recipe for a game at its usual size.
func New(kind games.Kind, seed uint64) Recipe {
	return Recipe{Kind: kind, Size: generators[kind].usual, Seed: seed}
}

// Name is the level name of the recipe. It has no room for a chosen style.
func (r Recipe) Name() string {
	if r.Size == generators[r.Kind].usual {
		return fmt.Sprintf("%s:%d", r.Kind, r.Seed)
	}
	return fmt.Sprintf("%s:%dx%d:%d", r.Kind, r.Size.Rows, r.Size.Columns, r.Seed)
}

// Check says why a recipe cannot be followed, if it cannot.
func (r Recipe) Check() error {
	g, known := generators[r.Kind]
	fits := min(r.Size.Rows, r.Size.Columns) >= g.least && max(r.Size.Rows, r.Size.Columns) <= g.most
	switch {
	case !known:
		return fmt.Errorf("there is no game called %q", r.Kind)
	case !fits && g.least == g.most:
		return fmt.Errorf("a %s is always %d by %d", r.Kind, g.least, g.most)
	case !fits:
		return fmt.Errorf("a generated %s has from %d to %d rows and columns", r.Kind, g.least, g.most)
	case r.Style != "" && r.Kind != games.Maze:
		return fmt.Errorf("a %s has no styles", r.Kind)
	case r.Style != "" && !slices.Contains(styles[:], r.Style):
		return fmt.Errorf("there is no style called %q; choose %s, %s, %s or %s", r.Style, Winding, Branching, Braided, Chambers)
	}
	return nil
}

// Files writes the level: one file, or a world's grid and then its text. Each
// is named by its ending alone, such as _grid.txt.
func (r Recipe) Files() ([]games.File, error) {
	if err := r.Check(); err != nil {
		return nil, err
	}
	return generators[r.Kind].write(newDice(r.Seed), r), nil
}

func writeManhunt(d *dice, r Recipe) []games.File {
	cells := r.Size.Rows * r.Size.Columns
	investigator := d.below(cells)
	target := (investigator + 1 + d.below(cells-1)) % cells
	var file strings.Builder
	for _, cell := range []int{investigator, target} {
		fmt.Fprintf(&file, "%d\n%d\n", cell%r.Size.Columns, cell/r.Size.Columns)
	}
	return []games.File{{Name: ".txt", Data: []byte(file.String())}}
}
