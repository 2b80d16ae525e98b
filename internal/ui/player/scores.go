package player

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"warren/internal/play/render"
	"warren/internal/store"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/mazes"
	"warren/session"
)

// How much of each board is listed. The asker's own row is added.
const (
	shownScores = 15
	jsonScores  = 1000
)

type scoreRow struct {
	Rank    int     `json:"rank"`
	Player  string  `json:"player"`
	Moves   int     `json:"moves"`
	Points  *int    `json:"points,omitzero"`
	Seconds float64 `json:"seconds"`
	Bot     bool    `json:"bot"`
	Replay  string  `json:"replay,omitempty"`

	own bool
}

func (p *Player) scores(s *session.Session, args []string) error {
	flags := controls.NewFlags()
	asJSON := flags.Bool("json", false, "")
	words, err := controls.Parse(flags, args)
	if err != nil || len(words) == 0 {
		return session.ErrUsage
	}
	entry, err := p.Levels.Find(strings.Join(words, " "), "")
	if err != nil {
		return err
	}
	limit := shownScores
	if *asJSON {
		limit = jsonScores
	}
	rows, err := p.scoreRows(s.Context(), entry, limit)
	switch {
	case err != nil:
		return p.explain(err)
	case *asJSON:
		return session.PrintJSON(s, rows)
	case len(rows) == 0 && p.RankingsHidden():
		s.Print(styled.Textf(styled.Normal, "Your class hides rankings, and you have not won %s yet.", entry.Name))
	case len(rows) == 0:
		s.Print(styled.Textf(styled.Normal, "No named player has won %s yet.", entry.Name))
	default:
		printScores(s, entry, rows)
	}
	return nil
}

// scoreRows lists the people and then the bots, each ranked apart. A replay
// gives the answer away, so its ID is only for those who have the answer.
func (p *Player) scoreRows(ctx context.Context, entry mazes.Entry, limit int) ([]scoreRow, error) {
	_, solved := p.Solved(ctx)[entry.Hash]
	private, err := p.Store.ReplaysPrivate(ctx, entry.Name, time.Now())
	if err != nil {
		return nil, err
	}
	teacher := p.IsTeacher()
	var rows []scoreRow
	for _, bot := range []bool{false, true} {
		scores, err := p.board(ctx, store.Board{LevelHash: entry.Hash, Bot: bot, WithHidden: teacher}, limit)
		if err != nil {
			return nil, err
		}
		for _, score := range scores {
			row := scoreRow{
				Rank: score.Rank, Player: score.Player, Moves: score.Moves, Bot: bot,
				Seconds: float64(score.Elapsed.Milliseconds()) / 1000, own: score.PlayerID == p.who.ID,
			}
			if entry.HasItems() {
				row.Points = &score.Points
			}
			if (solved && !private) || row.own || teacher {
				row.Replay = score.GameID
			}
			rows = append(rows, row)
		}
	}
	return rows, nil
}

func (p *Player) board(ctx context.Context, board store.Board, limit int) ([]store.Score, error) {
	var scores []store.Score
	if !p.RankingsHidden() {
		var err error
		scores, err = p.Store.Scores(ctx, board, limit)
		if err != nil || !p.who.Named || len(scores) < limit || slices.ContainsFunc(scores, func(s store.Score) bool { return s.PlayerID == p.who.ID }) {
			return scores, err
		}
	}
	own, err := p.Store.Score(ctx, board, p.who.ID)
	if errors.Is(err, store.ErrNotFound) {
		return scores, nil
	}
	if p.RankingsHidden() {
		own.Rank = 0
	}
	return append(scores, own), err
}

func printScores(s *session.Session, entry mazes.Entry, rows []scoreRow) {
	heading := controls.Heading("Rank", "Player", "Moves", "Time")
	if slices.ContainsFunc(rows, func(r scoreRow) bool { return r.Replay != "" }) {
		heading = heading.And(styled.Title, "Replay")
	}
	if entry.HasItems() {
		heading = slices.Insert(heading, 2, styled.Span{Role: styled.Title, Text: "Points"})
	}
	table := []styled.Line{heading}
	for _, row := range rows {
		role, name := styled.Normal, row.Player
		if row.Bot {
			name += " (bot)"
		}
		if row.own {
			role, name = styled.Good, name+" (you)"
		}
		cells := styled.Textf(role, "%4d", row.Rank).And(role, name)
		if row.Rank == 0 {
			cells[0].Text = "hidden"
		}
		if row.Points != nil {
			cells = cells.And(role, strconv.Itoa(*row.Points))
		}
		table = append(table, cells.And(role, strconv.Itoa(row.Moves)).And(role, render.Seconds(row.Seconds)).And(styled.Key, row.Replay))
	}
	s.Print(styled.Text(styled.Title, entry.Name).And(styled.Normal, ": the shortest is "+render.Count(entry.Shortest, "move")))
	s.Print(styled.Table(table)...)
}
