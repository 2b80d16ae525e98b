package main

import (
	"context"
	"os"
	"regexp"
	"slices"

	"warren/internal/client/bot"
	"warren/mazes"
)

// A botLevel is one game to play: a name to ask for, and for a file, what it
// holds or why it cannot be played.
type botLevel struct {
	name string
	file mazes.Entry
	err  error
}

var unseededLevel = regexp.MustCompile(`(?i)^(maze|manhunt|world)(:\d+x\d+)?$`)

func (c *botCommand) levels() []botLevel {
	if c.Room != "" {
		return []botLevel{{name: c.Room}}
	}
	words, count := c.Levels.words, 1
	if len(words) == 0 {
		words = []string{"maze"}
	}
	if c.Count != nil {
		count = *c.Count
	}
	var levels []botLevel
	seen := map[string]bool{} // *.txt names every file of a world
	for _, word := range words {
		if c.Count != nil && unseededLevel.MatchString(word) {
			word += ":random"
		}
		if _, err := os.Stat(word); err != nil {
			levels = append(levels, botLevel{name: word})
			continue
		}
		for _, report := range mazes.Check(word) {
			if !seen[report.Path] {
				seen[report.Path] = true
				levels = append(levels, botLevel{report.Name, report.Entry, report.Err})
			}
		}
	}
	return slices.Repeat(levels, count)
}

func (l botLevel) play(ctx context.Context, player bot.Player, start botGameStarter) (bot.Result, error) {
	if l.err != nil {
		return bot.Result{Level: l.name, Status: bot.Refused, Problem: l.err.Error()}, ctx.Err()
	}
	game, err := start(l)
	if err != nil {
		return bot.Result{}, err
	}
	return player.Play(ctx, l.name, game)
}
