package teacher

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

type whoRow struct {
	Name      string `json:"name"`
	Guest     bool   `json:"guest"`
	Teacher   bool   `json:"teacher"`
	Transport string `json:"transport"`
	Level     string `json:"level"`
	Moves     int    `json:"moves"`
	Idle      int    `json:"idle"` // seconds
	Paused    bool   `json:"paused"`
}

func (d *Desk) who(s *session.Session, args []string) error {
	flags := controls.NewFlags()
	asJSON := flags.Bool("json", false, "")
	words, err := controls.Parse(flags, args)
	if err != nil {
		return err
	}
	classID, _, err := d.audience(s.Context(), strings.Join(words, " "))
	switch {
	case err != nil:
		return err
	case *asJSON:
		return session.PrintJSON(s, d.connected(s.Context(), classID))
	case !s.CanDraw():
		s.Print(whoTable(d.connected(s.Context(), classID))...)
		return nil
	}
	var table []styled.Line
	first := 0
	d.keepFresh(s, time.Second, func() { table = whoTable(d.connected(s.Context(), classID)) }, &session.Screen{
		Prompt: func() string { return "who" },
		Page: func(size styled.Size) []styled.Line {
			heading, rows, room := table[:2], table[2:], max(size.Height-3, 1)
			first = max(min(first, len(rows)-room), 0)
			page := slices.Concat(heading, rows[first:min(first+room, len(rows))])
			if len(rows) > room {
				page = append(page, styled.Text(styled.Quiet, "The up and down arrows scroll."))
			}
			return page
		},
		Arrow: func(name string) { first += map[string]int{"up": -5, "down": 5}[name] },
	})
	return nil
}

func (d *Desk) connected(ctx context.Context, classID string) []whoRow {
	var rows []whoRow
	for _, r := range d.Visits.Who(ctx) {
		if classID == "" || slices.Contains(r.Classes, classID) {
			rows = append(rows, whoRow{
				Name: r.Name, Guest: !r.Named && !r.Teacher, Teacher: r.Teacher, Transport: r.Transport,
				Level: r.Level, Moves: r.Moves, Idle: int(r.Idle.Seconds()), Paused: r.Paused,
			})
		}
	}
	return rows
}

func whoTable(rows []whoRow) []styled.Line {
	table := []styled.Line{controls.Heading("Name", "Transport", "Level", "Moves", "Idle")}
	for _, r := range rows {
		name, level, moves, note := r.Name, "-", "-", ""
		if r.Guest {
			name += " (guest)"
		}
		if r.Level != "" {
			level, moves = styled.Shorten(r.Level, 22), strconv.Itoa(r.Moves)
		}
		if r.Paused {
			note = "paused"
		}
		table = append(table, styled.Text(styled.Key, name).And(styled.Normal, r.Transport).And(styled.Normal, level).
			And(styled.Normal, moves).And(styled.Normal, fmt.Sprintf("%d:%02d", r.Idle/60, r.Idle%60)).And(styled.Warning, note))
	}
	return append([]styled.Line{styled.Text(styled.Normal, render.Count(len(rows), "connection"))}, styled.Table(table)...)
}

// keepFresh opens a screen that is refreshed by the clock, for as long as the
// teacher is one. Commands still work on it.
func (d *Desk) keepFresh(s *session.Session, every time.Duration, refresh func(), screen *session.Screen) {
	timer := time.AfterFunc(every, s.Wake)
	screen.Show = refresh
	screen.Update = func() {
		if err := d.Allowed(); err != nil {
			s.Warn(err.Error())
			s.Home()
			return
		}
		timer.Reset(every)
		refresh()
	}
	screen.Watching = func() bool { return true }
	screen.Otherwise = func(string) { s.Warn("Type a command, or q to go back.") }
	screen.Leave = func() { timer.Stop() }
	s.Goto(screen)
}
