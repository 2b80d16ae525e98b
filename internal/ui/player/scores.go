package player

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"warren/internal/app/records"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// These limit how many people, and how many bots, a score board lists.
const (
	shownScores = 15
	jsonScores  = 1000
)

type scoreJSON struct {
	Rank    int     `json:"rank"`
	Player  string  `json:"player"`
	Moves   int     `json:"moves"`
	Points  *int    `json:"points,omitzero"`
	Seconds float64 `json:"seconds"`
	Bot     bool    `json:"bot"`
	Replay  string  `json:"replay,omitempty"`
}

func (sc *Screens) scores(s *session.Session, args []string) error {
	words, asJSON, err := controls.ParseListing(args)
	if err == nil && len(args) == 0 && s.CanTap() {
		s.Print(styled.Text(styled.Title, "Choose a level to see its scores"))
		sc.solo.PrintLevels(s, "scores")
		return nil
	}
	if err != nil || len(words) == 0 {
		return cmp.Or(err, session.ErrUsage)
	}
	entry, err := sc.player.FindLevel(s.Context(), strings.Join(words, " "), "")
	if err != nil {
		return err
	}
	limit := shownScores
	if asJSON {
		limit = jsonScores
	}
	scores, err := sc.player.Scores(s.Context(), entry, limit)
	switch hasPoints := entry.HasItems(); {
	case err != nil:
		return err
	case asJSON:
		return controls.PrintJSON(s, scores, func(score records.Score) scoreJSON {
			row := scoreJSON{Rank: score.Rank, Player: score.Player, Moves: score.Moves, Seconds: seconds(score.Elapsed), Bot: score.Bot, Replay: score.ReplayID}
			if hasPoints {
				row.Points = &score.Points
			}
			return row
		})
	case len(scores) == 0 && sc.player.Actor().HidesRankings():
		s.Print(styled.Textf(styled.Normal, "Your class hides rankings, and you have not won %s yet.", entry.Name))
	case len(scores) == 0:
		s.Print(styled.Textf(styled.Normal, "No named player has won %s yet.", entry.Name))
	default:
		s.Print(styled.Text(styled.Title, entry.Name).And(styled.Normal, ": the shortest is "+render.Count(entry.Shortest, "move")))
		s.Print(scoreTable(s, scores, hasPoints)...)
	}
	return nil
}

// seconds returns a time with no more than three decimal places.
func seconds(elapsed time.Duration) float64 { return float64(elapsed.Milliseconds()) / 1000 }

func scoreTable(s *session.Session, rows []records.Score, hasPoints bool) []styled.Line {
	heading := controls.Heading("Rank", "Player", "Moves", "Time")
	if slices.ContainsFunc(rows, func(r records.Score) bool { return r.ReplayID != "" }) {
		heading = heading.And(styled.Title, "Replay")
	}
	if hasPoints {
		heading = slices.Insert(heading, 2, styled.Span{Role: styled.Title, Text: "Points"})
	}
	table := []styled.Line{heading}
	for _, row := range rows {
		role, name := styled.Normal, render.PlayerName(row.Player, row.Bot)
		if row.Own {
			role, name = styled.Good, name+" (you)"
		}
		cells := styled.Textf(role, "%4d", row.Rank).And(role, name)
		if row.Rank == 0 {
			cells[0].Text = "hidden"
		}
		if hasPoints {
			cells = cells.And(role, strconv.Itoa(row.Points))
		}
		cells = cells.And(role, strconv.Itoa(row.Moves)).And(role, render.Seconds(seconds(row.Elapsed)))
		if row.ReplayID != "" {
			cells = cells.And(styled.Key, controls.Wording(s, row.ReplayID, "Watch")).Offering("replay " + row.ReplayID)
		}
		table = append(table, cells)
	}
	return styled.Table(table)
}
