package solo

import (
	"slices"
	"strings"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/ui/controls"
	"warren/session"
)

func (sc *Screens) listLevels(s *session.Session, args []string) error {
	var kind games.Kind
	asJSON := false
	for _, arg := range args {
		word := strings.ToLower(arg)
		isGame := func(k games.Kind) bool { return word == string(k) || word == string(k)+"s" }
		if i := slices.IndexFunc(sc.games.Kinds(), isGame); i >= 0 {
			kind = sc.games[i].Kind
		} else if word == "--json" {
			asJSON = true
		} else {
			return session.ErrUsage
		}
	}
	listed := controls.ListLevels(s.Context(), sc.player, sc.games, controls.LevelsOfKind(s.Context(), sc.player, kind))
	if asJSON {
		return controls.PrintJSON(s, listed, levelToJSON)
	}
	printLevels(s, listed, "play")
	return nil
}

// PrintLevels lists every level. Tapping one gives its name to a command.
func (sc *Screens) PrintLevels(s *session.Session, command string) {
	printLevels(s, controls.ListLevels(s.Context(), sc.player, sc.games, sc.player.Levels(s.Context())), command)
}

func printLevels(s *session.Session, listed []controls.ListedLevel, command string) {
	if len(listed) == 0 {
		s.Warn("There are no levels yet.")
		return
	}
	choose := func(level controls.ListedLevel) string { return command + " " + level.Name }
	s.Print(controls.LevelTable{Games: true, Heading: true, Width: s.Width(), Choose: choose}.Draw(controls.EasiestFirst(listed))...)
}

// levelJSON is a row of "levels --json", which scripts read.
type levelJSON struct {
	catalog.EntryJSON
	Description string `json:"description"`
	Difficulty  string `json:"difficulty"`
	Best        int    `json:"best,omitzero"`
}

func levelToJSON(level controls.ListedLevel) levelJSON {
	return levelJSON{catalog.JSONOf(level.Entry), level.Description, level.Difficulty.String(), level.Best}
}

// startMenus holds the screens of the games that open with a menu of their own.
// Any other game opens with its list of levels.
var startMenus = map[games.Kind]func(*Screens, *session.Session){games.Manhunt: (*Screens).openManhuntMenu}

// openGame plays the level that has a name or a number in the game's list. Without one, it asks.
func (sc *Screens) openGame(s *session.Session, kind games.Kind, level string) error {
	if level != "" {
		return sc.levelQuestion(s, kind).Answer(s.Context(), level)
	}
	if open, has := startMenus[kind]; has {
		open(sc, s)
	} else {
		sc.chooseLevel(s, kind)
	}
	return nil
}

func (sc *Screens) chooseLevel(s *session.Session, kind games.Kind) {
	controls.ChooseLevel(s, sc.levelQuestion(s, kind))
}

func (sc *Screens) levelQuestion(s *session.Session, kind games.Kind) controls.LevelQuestion {
	var also []string
	if slices.Contains(sc.games.Generated().Kinds(), kind) {
		also = append(also, "random")
	}
	if daily, _ := sc.games.Daily(); daily.Kind == kind {
		also = append(also, "daily")
	}
	return controls.LevelQuestion{
		Levels: sc.player, Games: sc.games, Kind: kind, OtherNames: also,
		Then: func(entry catalog.Entry) error { return sc.start(s, entry, false) },
	}
}
