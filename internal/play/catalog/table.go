package catalog

import (
	"slices"

	"warren/games"
	"warren/internal/play/generate"
	"warren/internal/text/safe"
)

// TextEnding is the usual ending of a level that is one file. It is not part
// of the level's name.
const TextEnding = ".txt"

// A Game is one row of the table of games. It holds everything that the catalog
// needs to read, store and generate that game's levels.
//
// A level is either one file, whose contents show which game it is for, or
// several files, whose endings do. Set Recognise for the first sort of game,
// and Endings and Required for the second.
type Game struct {
	// Kind is the game's name, in lower case. Its levels report the same kind.
	Kind games.Kind

	// Recognise reports whether a file is meant for this game, even if the file
	// has mistakes. Games are asked in the table's order. A one-file game that
	// leaves Recognise nil takes every file that no other game recognises,
	// wherever it stands in the table.
	Recognise func(games.File) bool

	// Endings lists the endings of a multi-file level's files, such as
	// "_grid.txt". Reports name the first of these files that exists.
	Endings []string
	// Required lists groups of Endings. A level needs at least one file from
	// each group, and takes the letter case of its name from the first group.
	Required [][]string

	// Parse reads a level's files. [OneFile] adapts a one-file game's parser.
	Parse Parser
	// ShortForm is nil unless a multi-file game's levels can also be written as one file.
	ShortForm *ShortForm
	// NewLevel returns a pointer to an empty level, into which [Games.Restore]
	// unmarshals the JSON that the level's MarshalJSON wrote.
	NewLevel func() games.Level
	// Generator makes levels from seeds. It is nil if the game has none.
	Generator *generate.Generator

	// Longest gives the most moves in the shortest win of an easy level, and then of a medium
	// one. If it is nil, every level counts as easy.
	Longest []int
	// OpenMap is true if the player sees the whole map from the start, so that
	// the positions of other racers give nothing away.
	OpenMap bool
	// Daily marks the game that the names "daily" and "random" ask for. It
	// needs a Generator.
	Daily bool
}

// A ShortForm is a way to write a multi-file game's level in one file, as a story is
// for a world.
type ShortForm struct {
	// Endings mark a file as being in this form. They are not part of the level's name.
	Endings []string
	// Recognise reports whether a file with another ending is meant to be in this
	// form, even if it has mistakes.
	Recognise func(games.File) bool
	Parse     Parser
}

// Files holds the files of one level, by ending. The file of a one-file level
// is under [TextEnding], whatever its real ending is.
type Files map[string]games.File

// A Parser turns a level's files into the level, with any warnings for its author.
type Parser func(Files) (games.Level, []games.Problem, error)

// OneFile adapts the parser of a game whose levels are one file each.
func OneFile[L games.Level](parse func(games.File) (L, []games.Problem, error)) Parser {
	return func(files Files) (games.Level, []games.Problem, error) { return parse(files[TextEnding]) }
}

// MultiFile reports whether a level of the game is made of several files.
func (g Game) MultiFile() bool { return len(g.Endings) > 0 }

// Games is a table of games. To add a game, add a row to [Default], and another to
// the table of styles in package render.
type Games []Game

// Find returns the game of the given kind. The error for an unknown kind is a [safe.Error].
func (t Games) Find(kind games.Kind) (Game, error) {
	game, found := t.first(func(g Game) bool { return g.Kind == kind })
	if !found {
		return Game{}, safe.Errorf("There is no game called %q.", kind)
	}
	return game, nil
}

// Kinds lists the games' kinds, in the table's order.
func (t Games) Kinds() []games.Kind {
	kinds := make([]games.Kind, len(t))
	for i, game := range t {
		kinds[i] = game.Kind
	}
	return kinds
}

// Generated returns the games that have a generator, in the table's order.
func (t Games) Generated() Games {
	return slices.DeleteFunc(slices.Clone(t), func(g Game) bool { return g.Generator == nil })
}

// Daily returns the game that "daily" and "random" ask for, if the table has one.
func (t Games) Daily() (game Game, found bool) {
	return t.first(func(g Game) bool { return g.Daily && g.Generator != nil })
}

// parseOneFile reads a level that is one file. If both its ending and its contents are those of
// a short form, it is read as that. Otherwise a one-file game that can load it comes first.
func (t Games) parseOneFile(file games.File) (level games.Level, warnings []games.Problem, err error) {
	files := Files{TextEnding: file}
	form, named, recognised := t.shortFormOf(file)
	if named && recognised {
		return form.Parse(files)
	}
	err = fileProblem(file.Name, "this is not a level of any game")
	if game, found := t.recognise(file); found {
		level, warnings, err = game.Parse(files)
	}
	switch {
	case err != nil && form != nil:
		return form.Parse(files)
	case err != nil:
		return nil, nil, err
	case recognised:
		warnings = append(warnings, fileProblem(file.Name, "this is read as a %s; if that is wrong, end its name with %s", level.Kind(), form.Endings[len(form.Endings)-1]))
	}
	return level, warnings, nil
}

// shortFormOf returns the short form that a file's ending or its contents point to, or nil.
func (t Games) shortFormOf(file games.File) (form *ShortForm, named, recognised bool) {
	for _, game := range t {
		_, named = game.ShortForm.cutEnding(file.Name)
		if recognised = game.ShortForm != nil && game.ShortForm.Recognise(file); named || recognised {
			return game.ShortForm, named, recognised
		}
	}
	return nil, false, false
}

// recognise returns the game that a one-file level is meant for.
func (t Games) recognise(file games.File) (game Game, found bool) {
	if game, found = t.first(func(g Game) bool { return g.Recognise != nil && g.Recognise(file) }); found {
		return game, true
	}
	return t.first(func(g Game) bool { return g.Recognise == nil && !g.MultiFile() })
}

func (t Games) first(match func(Game) bool) (game Game, found bool) {
	if i := slices.IndexFunc(t, match); i >= 0 {
		return t[i], true
	}
	return Game{}, false
}
