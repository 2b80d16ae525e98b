// Package generate writes level files that can be won.
//
// A recipe must produce the same bytes in every release, because teachers hand
// out seeds in assignments, and seeds name score boards. Do not change the order
// in which a generator draws its random numbers, or any text that it writes.
package generate

import (
	"fmt"
	"slices"

	"warren/games"
	"warren/internal/text/styled"
)

// A Recipe holds everything that decides a generated level.
type Recipe struct {
	Kind games.Kind
	Size games.Size
	Seed uint64
	// Style is one of the generator's Styles. If it is empty, the seed picks one.
	Style Style
}

// A Style is a variety of level that a generator can be asked for.
type Style string

// A Generator makes the levels of one game.
type Generator struct {
	// DefaultSize is the size of a level whose name or command does not give one.
	DefaultSize games.Size
	// MinSide and MaxSide limit both the rows and the columns.
	MinSide, MaxSide int
	// Styles lists the styles that a recipe may ask for, if there are any.
	// StyleHelp describes them, for the help of the generate command.
	Styles    []Style
	StyleHelp string
	// Write returns the files for a valid recipe, each named by its ending alone,
	// such as "_grid.txt". It must take every random choice from the dice.
	Write func(*Dice, Recipe) []games.File
}

// Name returns the level name for a recipe, such as "maze:7" or "maze:41x41:7".
// A name cannot include a style.
func (g *Generator) Name(r Recipe) string {
	if r.Size == g.DefaultSize {
		return fmt.Sprintf("%s:%d", r.Kind, r.Seed)
	}
	return fmt.Sprintf("%s:%dx%d:%d", r.Kind, r.Size.Rows, r.Size.Columns, r.Seed)
}

// Files returns the level's files, each named by its ending alone. It fails only
// if the generator does not offer the recipe's size or style.
func (g *Generator) Files(r Recipe) ([]games.File, error) {
	if err := g.validate(r); err != nil {
		return nil, err
	}
	return g.Write(newDice(r.Seed), r), nil
}

func (g *Generator) validate(r Recipe) error {
	fits := min(r.Size.Rows, r.Size.Columns) >= g.MinSide && max(r.Size.Rows, r.Size.Columns) <= g.MaxSide
	switch {
	case !fits && g.MinSide == g.MaxSide:
		return fmt.Errorf("a %s is always %d by %d", r.Kind, g.MinSide, g.MaxSide)
	case !fits:
		return fmt.Errorf("a generated %s has from %d to %d rows and columns", r.Kind, g.MinSide, g.MaxSide)
	case r.Style != "" && len(g.Styles) == 0:
		return fmt.Errorf("a %s has no styles", r.Kind)
	case r.Style != "" && !slices.Contains(g.Styles, r.Style):
		return fmt.Errorf("there is no style called %q; choose %s", r.Style, styled.List(g.Styles, "or"))
	}
	return nil
}
