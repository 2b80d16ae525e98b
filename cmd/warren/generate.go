package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/play/generate"
	"warren/internal/text/styled"
)

type generateCommand struct {
	Game    string `arg:"" enum:"maze,manhunt,world" help:"maze, manhunt or world."`
	Rows    *int   `placeholder:"N" help:"Up to 200. A maze has at least 5 and usually 19; a world at least 2 and usually 6."`
	Columns *int   `placeholder:"N" help:"Likewise. A world usually has 9."`
	Seed    *seed  `placeholder:"N" help:"One seed always gives one level. Picked at random if left out."`
	Style   string `help:"Of a maze: winding or branching (no loops), braided or chambers (loops). The seed picks one if left out."`
	Out     string `placeholder:"PATH" help:"The file to write, the start of a world's two names, or a folder. Without it, a maze or manhunt is printed and a world goes in this folder."`
	Force   bool   `help:"Replace files that exist."`
}

// A seed is always decimal, as in a level's name: kong would read 010 as 8.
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
	recipe := c.recipe()
	files, err := recipe.Files()
	if err != nil {
		complain(err.Error())
		return wrongUse
	}
	summary := fmt.Sprintf("%s, %d by %d, seed %d", recipe.Kind, recipe.Size.Rows, recipe.Size.Columns, recipe.Seed)
	if recipe.Style == "" {
		summary += " (the level " + recipe.Name() + ")"
	}
	if c.Out == "" && len(files) == 1 {
		_, err = os.Stdout.Write(files[0].Data)
	} else {
		c.place(files, recipe)
		err = c.save(files)
	}
	if err == nil {
		fmt.Fprintln(os.Stderr, summary)
	}
	return err
}

func (c *generateCommand) recipe() generate.Recipe {
	recipe := generate.New(games.Kind(c.Game), generate.RandomSeed())
	recipe.Style = generate.Style(strings.ToLower(c.Style))
	if c.Seed != nil {
		recipe.Seed = uint64(*c.Seed)
	}
	if c.Rows != nil {
		recipe.Size.Rows = *c.Rows
	}
	if c.Columns != nil {
		recipe.Size.Columns = *c.Columns
	}
	return recipe
}

var levelEnding = regexp.MustCompile(`(?i)(_grid|_text)?\.txt$`)

// place turns the files' endings into their paths.
func (c *generateCommand) place(files []games.File, recipe generate.Recipe) {
	stem := levelEnding.ReplaceAllString(c.Out, "")
	info, err := os.Stat(c.Out)
	_, base := filepath.Split(c.Out)
	if base == "" || err == nil && info.IsDir() {
		stem = filepath.Join(c.Out, strings.ReplaceAll(recipe.Name(), ":", "-"))
	} else if len(files) == 1 {
		files[0].Name = c.Out
		return
	}
	for i := range files {
		files[i].Name = stem + files[i].Name
	}
}

// save looks for all the files first, so as not to write half of a world.
func (c *generateCommand) save(files []games.File) error {
	for _, file := range files {
		if _, err := os.Lstat(file.Name); err == nil && !c.Force {
			return fmt.Errorf("%s exists; add --force to replace it", file.Name)
		}
	}
	for _, file := range files {
		if err := os.MkdirAll(filepath.Dir(file.Name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file.Name, file.Data, 0o644); err != nil {
			return err
		}
		fmt.Println("Wrote", styled.Clean(file.Name))
	}
	return nil
}
