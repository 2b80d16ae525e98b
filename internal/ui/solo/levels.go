package solo

import (
	"strings"

	"warren/games"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/mazes"
	"warren/session"
)

func (sc *Screens) list(s *session.Session, args []string) error {
	var kind games.Kind
	asJSON := false
	for _, arg := range args {
		switch word := games.Kind(strings.TrimSuffix(strings.ToLower(arg), "s")); word {
		case "--json":
			asJSON = true
		case games.Maze, games.Manhunt, games.World:
			kind = word
		default:
			return session.ErrUsage
		}
	}
	entries := controls.OfKind(sc.Levels, kind)
	if asJSON {
		return session.PrintJSON(s, entries)
	}
	if len(entries) == 0 {
		s.Warn("There are no levels yet.")
		return nil
	}
	rows := []styled.Line{controls.Heading("Level", "Game", "Size")}
	solved := sc.Records.Solved(s.Context())
	for _, entry := range entries {
		rows = append(rows, controls.LevelRow(entry, solved))
	}
	s.Print(styled.Table(rows)...)
	return nil
}

func (sc *Screens) choose(s *session.Session, kind games.Kind) {
	controls.ChooseLevel(s, controls.Choice{
		Levels: sc.Levels, Records: sc.Records, Kind: kind,
		Then: func(entry mazes.Entry) error { sc.start(s, entry); return nil },
	})
}
