package catalog

import (
	"warren/games"
	"warren/games/manhunt"
	"warren/games/maze"
	"warren/games/world"
	"warren/internal/play/generate"
)

// The endings of a world's files.
const (
	gridEnding        = "_grid.txt"
	nodesEnding       = "_nodes.txt"
	descriptionEnding = "_text.txt"
	itemsEnding       = "_items.txt"
	storyEnding       = ".story"
)

// Default returns the table of Warren's own games. Each call returns a new
// slice, so the caller may change it or append to it.
func Default() Games {
	return Games{
		{
			// The maze has no Recognise, so it takes every file that no other game recognises.
			Kind:      games.Maze,
			Parse:     OneFile(maze.Parse),
			NewLevel:  func() games.Level { return new(maze.Level) },
			Generator: generate.Maze(),
			OpenMap:   true,
			Daily:     true,
		},
		{
			Kind:      games.Manhunt,
			Recognise: manhunt.Recognise,
			Parse:     OneFile(manhunt.Parse),
			NewLevel:  func() games.Level { return new(manhunt.Level) },
			Generator: generate.Manhunt(),
		},
		{
			Kind:     games.World,
			Endings:  []string{gridEnding, nodesEnding, descriptionEnding, itemsEnding},
			Required: [][]string{{gridEnding, nodesEnding}, {descriptionEnding}},
			Parse:    parseWorld,
			ShortForm: &ShortForm{
				Endings:   []string{storyEnding + TextEnding, storyEnding},
				Recognise: world.IsStory,
				Parse:     OneFile(world.ParseStory),
			},
			NewLevel:  func() games.Level { return new(world.Level) },
			Generator: generate.World(),
		},
	}
}

func parseWorld(files Files) (games.Level, []games.Problem, error) {
	return world.Parse(world.Files{
		Grid: files[gridEnding], Nodes: files[nodesEnding], Text: files[descriptionEnding], Items: files[itemsEnding],
	})
}
