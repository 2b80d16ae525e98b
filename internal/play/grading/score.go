package grading

import (
	"strings"
	"time"

	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
	"warren/internal/text/safe"
)

// Score returns the share of a level's points that a win earns: 1 at or below par, and
// otherwise the par divided by the moves. A game that was not won earns nothing.
func Score(moves, par int) float64 {
	if moves <= par {
		return 1
	}
	return float64(par) / float64(moves)
}

// Line returns an action as it is written in [Game.Lines].
func Line(action games.Action) string {
	switch action.Verb {
	case games.Take:
		return "take " + action.Item
	case games.Drop:
		return "drop " + action.Item
	default:
		return string(action.Direction)
	}
}

// parseLine is the inverse of [Line].
func parseLine(line string) games.Action {
	if item, found := strings.CutPrefix(line, "take "); found {
		return games.Action{Verb: games.Take, Item: item}
	}
	if item, found := strings.CutPrefix(line, "drop "); found {
		return games.Action{Verb: games.Drop, Item: item}
	}
	return games.Move(games.Direction(line))
}

// Replay plays a game's lines on a level, and returns the record of a bot's game. Its status
// says whether the game was won, whatever the grader claims. Its actions are spaced at
// [attempt.ActionsPerSecond], so that it can be watched. Replay refuses lines that no grader
// sends: too many, one that is not an action, or one after the end of the game.
func Replay(level catalog.Entry, fog bool, lines []string) (attempt.Record, error) {
	if limit := MaxMoves(level); len(lines) > limit {
		return attempt.Record{}, safe.Errorf("The game has %d moves, and at most %d are allowed.", len(lines), limit)
	}
	game := attempt.New(level, attempt.Terms{Mode: attempt.Solo, Fog: fog, Bot: true, Unranked: true})
	for i, line := range lines {
		at := time.Duration(i+1) * time.Second / attempt.ActionsPerSecond
		if game.Step(parseLine(line), at).Event == games.Invalid {
			return attempt.Record{}, safe.Errorf("Move %d of the game, %.20q, cannot be played.", i+1, line)
		}
	}
	return game.Record(), nil
}
