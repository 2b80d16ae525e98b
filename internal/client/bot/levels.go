package bot

import (
	"context"
	"os"
	"slices"

	"warren/internal/play/catalog"
)

// A level is one game to play. If it came from a file, it also has the file's level,
// or the reason that the file cannot be played.
type level struct {
	name string
	file catalog.Entry
	err  error
}

// levels expands the options into the list of games to play.
func (o Options) levels() []level {
	if o.Room != "" {
		return []level{{name: o.Room}}
	}
	words, count := o.Levels, 1
	if len(words) == 0 {
		usual, _ := o.Local.Games.Daily()
		words = []string{string(usual.Kind)}
	}
	if o.Count > 0 {
		count = o.Count
	}
	var levels []level
	seen := map[string]bool{} // with *.txt, each of a world's files gives the same level
	for _, word := range words {
		if o.Count > 0 && o.Local.Games.IsRecipe(word) {
			word += ":random"
		}
		if _, err := os.Stat(word); err != nil {
			levels = append(levels, level{name: word})
			continue
		}
		for _, report := range o.Local.Games.Check(word) {
			if !seen[report.Path] {
				seen[report.Path] = true
				levels = append(levels, level{report.Name, report.Entry, report.Err})
			}
		}
	}
	return slices.Repeat(levels, count)
}

// play has the program play the level, or reports the level as refused.
func (l level) play(ctx context.Context, play playFunc, where venue) (Result, error) {
	if l.err != nil {
		return Result{Level: l.name, Status: Refused, Problem: l.err.Error()}, ctx.Err()
	}
	game, err := where.start(l)
	if err != nil {
		return Result{}, err
	}
	result, err := play(ctx, l.name, game)
	if err == nil && result.Status != Refused && l.file.Level == nil {
		result = where.score(result)
	}
	return result, err
}
