// Package solo has the screens on which one person chooses a level and plays it.
package solo

import (
	"path"
	"slices"
	"strings"

	"warren/games"
	"warren/internal/play/adventure"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
	"warren/internal/play/render"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// A Setup is what the screens of all connections share.
type Setup struct {
	games  catalog.Games
	styles render.Styles
	// panels and helps hold each game's [controls.Panel] and [controls.Help].
	panels, helps map[games.Kind][]styled.Line
}

// NewSetup prepares the screens for some games.
func NewSetup(table catalog.Games, styles render.Styles) *Setup {
	s := &Setup{games: table, styles: styles, panels: map[games.Kind][]styled.Line{}, helps: map[games.Kind][]styled.Line{}}
	for _, style := range styles {
		s.panels[style.Kind], s.helps[style.Kind] = controls.Panel(style), controls.Help(style)
	}
	return s
}

// Screens are one connection's screens for playing alone.
type Screens struct {
	*Setup
	player controls.Player

	current *gameScreen  // nil outside a game
	sheet   styled.Sheet // the page of each game in turn
	// lastLevel is the name of the level that restart plays, or "" if there is none.
	lastLevel string
	lastFog   bool
}

// New returns the screens for one player.
func New(player controls.Player, setup *Setup) *Screens {
	return &Screens{Setup: setup, player: player}
}

type command = controls.Command[*Screens]

// Commands returns a command named for each game, and those that list and play levels.
func Commands(styles render.Styles) []controls.Command[*Screens] {
	var commands []command
	for _, style := range styles {
		open := func(sc *Screens, s *session.Session, args []string) error {
			return sc.openGame(s, style.Kind, strings.Join(args, " "))
		}
		commands = append(commands, command{Name: string(style.Kind), Args: "[LEVEL]", Menu: style.Menu, Summary: style.Summary, Run: open})
	}
	return controls.InGroup("Playing", append(commands,
		command{Name: "levels", Args: "[GAME] [--json]", Summary: "List the levels", Run: (*Screens).listLevels},
		command{Name: "play", Args: "LEVEL [--fog]", Summary: "Play a level", Run: (*Screens).playLevel},
		command{Name: "restart", Summary: "Play your last level again, from the start", Run: (*Screens).restart},
	))
}

// playLevel looks for its one option itself, since any other word may be part of a level's name.
func (sc *Screens) playLevel(s *session.Session, args []string) error {
	words := slices.DeleteFunc(slices.Clone(args), func(word string) bool { return strings.EqualFold(word, "--fog") })
	if len(words) == 0 {
		return session.ErrUsage
	}
	return sc.playNamed(s, strings.Join(words, " "), len(words) < len(args))
}

func (sc *Screens) playNamed(s *session.Session, name string, fog bool) error {
	entry, err := sc.player.FindLevel(s.Context(), name, "")
	if err != nil {
		return err
	}
	return sc.start(s, entry, fog)
}

func (sc *Screens) restart(s *session.Session, _ []string) error {
	if sc.lastLevel == "" {
		return safe.Error("There is no level to play again. Type levels to list them.")
	}
	return sc.playNamed(s, sc.lastLevel, sc.lastFog)
}

// anotherGo stands for the main menu after a game whose ending must stay in view.
func (sc *Screens) anotherGo(style render.Style) styled.Line {
	if sc.lastLevel == "" {
		return styled.Textf(styled.Hint, "Type %d for another %s, or press Enter for the menu.", style.Menu, style.Kind)
	}
	return styled.Textf(styled.Hint, "Type restart for another go, %d for another %s, or Enter for the menu.", style.Menu, style.Kind)
}

// lastLevelChoices offers the last level again, and its scores, if it can be found again.
func (sc *Screens) lastLevelChoices() []styled.Choice {
	if sc.lastLevel == "" {
		return nil
	}
	return []styled.Choice{{Label: "Play again", Input: "restart"}, {Label: "Scores", Input: "scores " + sc.lastLevel}}
}

// PlayByName plays the level that a line at the main menu names, and reports whether there is one.
func (sc *Screens) PlayByName(s *session.Session, input string) bool {
	err := sc.playNamed(s, input, false)
	isListed := func(entry catalog.Entry) bool { return strings.EqualFold(path.Base(entry.Name), input) }
	if err != nil && slices.ContainsFunc(sc.player.Levels(s.Context()), isListed) { // as when two levels share the name
		controls.Warn(s, err)
		return true
	}
	return err == nil
}

// Complete returns the words that Tab offers. See [session.Options.Complete].
func (sc *Screens) Complete(s *session.Session, placeholder string) (names []string) {
	switch placeholder {
	case "VERB":
		return adventure.MainWords()
	case "LEVEL", "MENU":
		for _, entry := range sc.player.Levels(s.Context()) {
			names = append(names, entry.Name)
		}
	}
	return names
}

func (sc *Screens) start(s *session.Session, entry catalog.Entry, fog bool) error {
	game, err := sc.player.NewGame(s.Context(), entry, attempt.Terms{Mode: attempt.Solo, Fog: fog})
	if err == nil {
		sc.Play(s, game)
	}
	return err
}
