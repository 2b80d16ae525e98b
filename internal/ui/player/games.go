package player

import (
	"cmp"
	"strconv"
	"time"

	"warren/games"
	"warren/internal/app/records"
	"warren/internal/app/school"
	"warren/internal/play/attempt"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

const (
	shownGames = 20
	// wideGames is the least width at which the table of games has all its columns.
	wideGames = 79
)

// gameJSON is a row of "games --json", which scripts read.
type gameJSON struct {
	Level   string         `json:"level"`
	Mode    string         `json:"mode"`
	Bot     bool           `json:"bot"`
	Status  attempt.Status `json:"status"`
	Moves   int            `json:"moves"`
	Seconds float64        `json:"seconds"`
	Ended   time.Time      `json:"ended"`
	Replay  string         `json:"replay"`
}

func (sc *Screens) listGames(s *session.Session, args []string) error {
	words, asJSON, err := controls.ParseListing(args)
	if err != nil || len(words) > 0 {
		return cmp.Or(err, session.ErrUsage)
	}
	limit := shownGames
	if asJSON {
		limit = records.MaxHistory
	}
	history, err := sc.services.Records.History(s.Context(), sc.player.Actor(), limit)
	switch {
	case err != nil:
		return err
	case asJSON:
		return controls.PrintJSON(s, history, func(g records.PlayedGame) gameJSON {
			return gameJSON{g.Level, g.Mode, g.Bot, g.Status, g.Moves, seconds(g.Elapsed), g.Ended, g.ID}
		})
	case len(history) == 0:
		s.Print(styled.Text(styled.Normal, "You have played no game yet."))
	default:
		s.Print(gameTable(s, history)...)
		controls.PrintForTyping(s, styled.Text(styled.Quiet, "To watch one, type replay and its ID."))
	}
	return nil
}

func gameTable(s *session.Session, history []records.PlayedGame) []styled.Line {
	wide := s.Width() == 0 || s.Width() >= wideGames
	rows, levelWidth := []styled.Line{controls.Heading("Level", "Result", "Replay")}, 12
	if wide {
		rows, levelWidth = []styled.Line{controls.Heading("Level", "Result", "Replay", "Moves", "How", "When")}, 18
	}
	for _, g := range history {
		result, how := string(g.Status), g.Mode
		if g.Status == games.Playing {
			result = "unfinished"
		}
		if g.Bot {
			how = "bot"
		}
		row := styled.Text(styled.Normal, styled.Shorten(g.Level, levelWidth)).And(styled.Normal, result).And(styled.Key, controls.Wording(s, g.ID, "Watch"))
		if wide {
			row = row.And(styled.Normal, strconv.Itoa(g.Moves)).And(styled.Quiet, how).And(styled.Quiet, school.FormatTime(g.Ended))
		}
		rows = append(rows, row.Offering("replay "+g.ID))
	}
	return styled.Table(rows)
}
