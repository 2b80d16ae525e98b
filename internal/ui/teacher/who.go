package teacher

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"warren/internal/app/moderation"
	"warren/internal/app/school"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

type whoJSON struct {
	Name      string `json:"name"`
	Guest     bool   `json:"guest"`
	Teacher   bool   `json:"teacher"`
	Transport string `json:"transport"`
	Level     string `json:"level"`
	Moves     int    `json:"moves"`
	Idle      int    `json:"idle"` // in seconds
	Paused    bool   `json:"paused"`
	// Bot is true while a program is playing on the connection.
	Bot bool `json:"bot,omitzero"`
	// These say which pauses hold a paused player.
	PausedServer  bool     `json:"paused_server,omitzero"`
	PausedClasses []string `json:"paused_classes,omitzero"`
}

func whoJSONOf(r moderation.Connection) whoJSON {
	return whoJSON{
		Name: r.Name, Guest: !r.Named && !r.Teacher, Teacher: r.Teacher, Transport: r.Transport,
		Level: r.Level, Moves: r.Moves, Idle: int(r.Idle.Seconds()), Paused: r.Paused, Bot: r.Bot,
		PausedServer: r.PausedBy.Server, PausedClasses: r.PausedBy.Classes,
	}
}

func (sc *Screens) who(s *session.Session, args []string) error {
	class, asJSON, err := sc.parseClassListing(s, args)
	if err != nil {
		return err
	}
	if !asJSON && s.CanDraw() {
		sc.openWhoScreen(s, class)
		return nil
	}
	rows, err := sc.services.Moderation.Who(s.Context(), sc.actor(), class)
	if err != nil {
		return err
	}
	if asJSON {
		return controls.PrintJSON(s, rows, whoJSONOf)
	}
	s.Print(whoTable(rows)...)
	return nil
}

// openWhoScreen shows a list that is kept up to date, and that the arrow keys scroll.
func (sc *Screens) openWhoScreen(s *session.Session, class school.Class) {
	table := whoTable(nil)
	first := 0 // the index of the first row that is shown
	refresh := func() error {
		rows, err := sc.services.Moderation.Who(s.Context(), sc.actor(), class)
		if err == nil {
			table = whoTable(rows)
		}
		return err
	}
	openLiveScreen(s, time.Second, refresh, &session.Screen{
		Prompt: func() string { return "who" },
		Page: func(size styled.Size) []styled.Line {
			heading, rows, fit := table[:2], table[2:], max(size.Height-3, 1)
			if s.CanTap() { // the browser scrolls
				return table
			}
			first = max(min(first, len(rows)-fit), 0)
			page := slices.Concat(heading, rows[first:min(first+fit, len(rows))])
			if len(rows) > fit {
				page = append(page, styled.Text(styled.Quiet, "The up and down arrows scroll."))
			}
			return page
		},
		Arrow: func(direction string) { first += map[string]int{"up": -5, "down": 5}[direction] },
	})
}

// whoTable returns a count, a heading, and then a line for each connection.
func whoTable(rows []moderation.Connection) []styled.Line {
	table := []styled.Line{controls.Heading("Name", "Transport", "Level", "Moves", "Idle")}
	for _, row := range rows {
		r := whoJSONOf(row)
		name, level, moves, note := render.PlayerName(r.Name, r.Bot), "-", "-", ""
		if r.Guest {
			name += " (guest)"
		}
		if r.Level != "" {
			level, moves = styled.Shorten(r.Level, 22), strconv.Itoa(r.Moves)
		}
		if r.Paused {
			note = pauseNote(row.PausedBy)
		}
		table = append(table, styled.Text(styled.Key, name).And(styled.Normal, r.Transport).And(styled.Normal, level).
			And(styled.Normal, moves).And(styled.Normal, fmt.Sprintf("%d:%02d", r.Idle/60, r.Idle%60)).And(styled.Warning, note))
	}
	return append([]styled.Line{styled.Text(styled.Normal, render.Count(len(rows), "connection"))}, styled.Table(table)...)
}

// pauseNote names a player's pauses in few enough letters for a table, as in "paused: server, 7b".
func pauseNote(pauses moderation.Pauses) string {
	names := pauses.Classes
	if pauses.Server {
		names = slices.Concat([]string{"server"}, names)
	}
	if pauses.AnotherClass {
		names = slices.Concat(names, []string{"another class"})
	}
	if len(names) == 0 {
		return "paused"
	}
	return "paused: " + strings.Join(names, ", ")
}
