package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"warren/games"
	"warren/internal/client/leveltool"
)

// The ${...} variables in the tags come from [leveltool.Tool.HelpVars].
type generateCommand struct {
	Game    string `arg:"" enum:"${generate_games}" help:"${generate_games_help}."`
	Rows    *int   `placeholder:"N" help:"${generate_rows_help}"`
	Columns *int   `placeholder:"N" help:"${generate_columns_help}"`
	Seed    *seed  `placeholder:"N" help:"One seed always gives one level. Picked at random if left out."`
	Style   string `help:"${generate_style_help} The seed picks one if left out."`
	Out     string `placeholder:"PATH" help:"The file to write, the start of a world's two names, or a folder. Without it, a ${generate_printed} is printed and a ${generate_saved} goes in this folder."`
	Force   bool   `help:"Replace files that exist."`
}

// A seed is always parsed as decimal, as it is in a level's name. Left to itself,
// kong would read 010 as octal.
type seed uint64

func (s *seed) UnmarshalText(text []byte) error {
	number, err := strconv.ParseUint(string(text), 10, 64)
	if err != nil {
		return fmt.Errorf("a seed is a whole number from 0 to %d", uint64(math.MaxUint64))
	}
	*s = seed(number)
	return nil
}

func (c *generateCommand) Run() error {
	err := levelTool().Generate(leveltool.GenerateOptions{
		Game: games.Kind(c.Game), Rows: c.Rows, Columns: c.Columns, Seed: (*uint64)(c.Seed),
		Style: c.Style, Out: c.Out, Force: c.Force,
	})
	if errors.As(err, new(leveltool.UsageError)) {
		printError(err.Error())
		return wrongUse
	}
	return err
}
