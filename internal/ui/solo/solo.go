// Package solo has the screens on which one person chooses a level and plays it.
package solo

import (
	"strings"

	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
	"warren/internal/play/render"
	"warren/internal/ui/controls"
	"warren/session"
)

// Screens are one connection's screens for playing alone.
type Screens struct {
	player controls.Player
	games  catalog.Games
	styles render.Styles

	current *gameScreen // nil outside a game
}

// New returns the screens for one player.
func New(player controls.Player, games catalog.Games, styles render.Styles) *Screens {
	return &Screens{player: player, games: games, styles: styles}
}

type command = controls.Command[*Screens]

// Commands returns a command named for each game, and those that list and play levels.
func Commands(styles render.Styles) []controls.Command[*Screens] {
	var commands []command
	for _, style := range styles {
		open := func(sc *Screens, s *session.Session, _ []string) error { return sc.openGame(s, style.Kind) }
		commands = append(commands, command{Name: string(style.Kind), Menu: style.Menu, Summary: style.Summary, Run: open})
	}
	return append(commands,
		command{Name: "levels", Args: "[GAME] [--json]", Summary: "List the levels", Run: (*Screens).listLevels},
		command{Name: "play", Args: "LEVEL", Summary: "Play a level", Run: (*Screens).playLevel},
	)
}

func (sc *Screens) playLevel(s *session.Session, args []string) error {
	if len(args) == 0 {
		return session.ErrUsage
	}
	entry, err := sc.player.FindLevel(s.Context(), strings.Join(args, " "), "")
	if err != nil {
		return err
	}
	sc.start(s, entry)
	return nil
}

func (sc *Screens) start(s *session.Session, entry catalog.Entry) {
	sc.Play(s, attempt.New(entry, attempt.Terms{Mode: attempt.Solo}))
}
