package leveltool

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/play/generate"
	"warren/internal/text/styled"
)

// GenerateOptions are the arguments of [Tool.Generate].
type GenerateOptions struct {
	Game          games.Kind
	Rows, Columns *int    // nil for the game's default
	Seed          *uint64 // nil for a random seed
	Style         string  // in any letter case; empty lets the seed pick
	// Out is a file, the shared start of a multi-file level's names, or a folder.
	// If it is empty, a one-file level is printed, and a multi-file level is saved
	// in the current folder.
	Out   string
	Force bool // replace files that exist
}

// A UsageError means that the options ask for a game, size or style that cannot
// be generated.
type UsageError struct{ error }

// Generate prints or saves a new level, and then prints its size and seed to Stderr.
func (t Tool) Generate(options GenerateOptions) error {
	game, err := t.Games.Generated().Find(options.Game)
	if err != nil {
		return UsageError{fmt.Errorf("there is no generator for %q", options.Game)}
	}
	recipe := options.recipe(game)
	files, err := game.Generator.Files(recipe)
	if err != nil {
		return UsageError{err}
	}
	name := game.Generator.Name(recipe)
	if options.Out == "" && len(files) == 1 {
		_, err = t.Stdout.Write(files[0].Data)
	} else {
		setPaths(files, options.Out, name)
		err = t.save(files, options.Force)
	}
	if err != nil {
		return err
	}
	summary := fmt.Sprintf("%s, %d by %d, seed %d", recipe.Kind, recipe.Size.Rows, recipe.Size.Columns, recipe.Seed)
	if recipe.Style == "" { // a level name cannot include a style
		summary += " (the level " + name + ")"
	}
	fmt.Fprintln(t.Stderr, summary)
	return nil
}

func (o GenerateOptions) recipe(game catalog.Game) generate.Recipe {
	recipe := generate.Recipe{
		Kind:  game.Kind,
		Size:  game.Generator.DefaultSize,
		Seed:  generate.RandomSeed(),
		Style: generate.Style(strings.ToLower(o.Style)),
	}
	if o.Seed != nil {
		recipe.Seed = *o.Seed
	}
	if o.Rows != nil {
		recipe.Size.Rows = *o.Rows
	}
	if o.Columns != nil {
		recipe.Size.Columns = *o.Columns
	}
	return recipe
}

// setPaths replaces each generated file's name, which is only an ending, with the
// path to save it at.
func setPaths(files []games.File, out, levelName string) {
	var stem string
	switch {
	case isFolder(out):
		stem = filepath.Join(out, strings.ReplaceAll(levelName, ":", "-"))
	case len(files) == 1:
		files[0].Name = out
		return
	default:
		stem = trimEnding(out, files)
	}
	for i := range files {
		files[i].Name = stem + files[i].Name
	}
}

// isFolder reports whether path is empty, ends in a separator, or is an existing folder.
func isFolder(path string) bool {
	info, err := os.Stat(path)
	_, base := filepath.Split(path)
	return base == "" || err == nil && info.IsDir()
}

// trimEnding removes from path the ending of one of the files, or else ".txt".
func trimEnding(path string, files []games.File) string {
	for _, file := range files {
		if stem, found := catalog.CutEnding(path, file.Name); found {
			return stem
		}
	}
	stem, _ := catalog.CutEnding(path, catalog.TextEnding)
	return stem
}

// save writes the files. It checks all the paths first, so that a file in the way
// does not leave half of a level written.
func (t Tool) save(files []games.File, force bool) error {
	for _, file := range files {
		if _, err := os.Lstat(file.Name); err == nil && !force {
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
		fmt.Fprintln(t.Stdout, "Wrote", styled.Clean(file.Name))
	}
	return nil
}
