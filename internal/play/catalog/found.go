package catalog

import (
	"strings"

	"warren/internal/play/generate"
	"warren/internal/text/safe"
)

// Found is a level that a name has been matched to, but that may still have to be
// generated. It lets a caller learn the cost of that first.
type Found struct {
	// entry is the level, if it came from a file. Otherwise it has only its name.
	entry Entry

	library *Library
	game    Game
	recipe  generate.Recipe
	random  bool
}

// CellsToGenerate returns the size of the level that [Found.Load] would generate. It is
// 0 if the level came from a file or is in the library's cache.
func (f Found) CellsToGenerate() int {
	if f.entry.Level != nil || f.library.generated.Contains(f.recipe) {
		return 0
	}
	// A size that is too large is refused by Load, at no cost.
	side := f.game.Generator.MaxSide
	return min(f.recipe.Size.Rows, side) * min(f.recipe.Size.Columns, side)
}

// RandomRecipe returns the level's name without its seed, such as "maze:41x41", if the
// name asked for a random level. Otherwise it returns "".
func (f Found) RandomRecipe() string {
	if !f.random {
		return ""
	}
	return f.entry.Name[:strings.LastIndexByte(f.entry.Name, ':')]
}

// Load returns the level, generating and solving it if need be.
func (f Found) Load() (Entry, error) {
	if f.entry.Level != nil {
		return f.entry, nil
	}
	name := f.entry.Name
	if entry, cached := f.library.generated.Get(f.recipe); cached {
		entry.Name = name
		return entry, nil
	}
	written, err := f.game.Generator.Files(f.recipe)
	if err != nil {
		return Entry{}, safe.Errorf("There is no %s: %v.", name, err)
	}
	files := Files{}
	for _, file := range written {
		files[file.Name] = file // a generator names each file by its ending
	}
	level, _, err := f.game.Parse(files)
	if err != nil {
		return Entry{}, err
	}
	entry := NewEntry(name, level)
	f.library.generated.Add(f.recipe, entry)
	return entry, nil
}
