// Package solo holds the screens on which one player chooses a level and
// plays it.
package solo

import (
	"strings"
	"time"

	"warren/games"
	"warren/internal/ui/controls"
	"warren/session"
)

// Screens are one connection's solo screens.
type Screens struct {
	Levels  controls.Levels
	Records controls.Records
	// MaxMoves ends a game that goes on too long. 0 is no limit.
	MaxMoves int
	// PausedFor, if set, is how long teachers have stopped the player.
	PausedFor func() time.Duration

	current *game
}

// Commands returns the commands that lead to the screens.
func (sc *Screens) Commands() []session.Command {
	return []session.Command{
		{Name: "maze", Menu: 1, Summary: "Find your way to the exit", Run: sc.opener(games.Maze)},
		{Name: "manhunt", Menu: 2, Summary: "Track down a hidden target", Run: sc.opener(games.Manhunt)},
		{Name: "world", Menu: 3, Summary: "Read your way through an adventure", Run: sc.opener(games.World)},
		{Name: "levels", Args: "[GAME] [--json]", Summary: "List the levels", Run: sc.list},
		{Name: "play", Args: "LEVEL", Summary: "Play a level", Run: sc.play},
	}
}

func (sc *Screens) opener(kind games.Kind) func(*session.Session, []string) error {
	return func(s *session.Session, _ []string) error {
		if kind == games.Manhunt {
			sc.openManhuntMenu(s)
		} else {
			sc.choose(s, kind)
		}
		return nil
	}
}

func (sc *Screens) play(s *session.Session, args []string) error {
	if len(args) == 0 {
		return session.ErrUsage
	}
	entry, err := sc.Levels.Find(strings.Join(args, " "), "")
	if err != nil {
		return err
	}
	sc.start(s, entry)
	return nil
}

func fixed(prompt string) func() string { return func() string { return prompt } }
