package solo

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/line"
	"warren/internal/render"
	"warren/mazes"
	"warren/session"
)

// maxChoices bounds the list at a game's prompt. The levels command lists all.
const maxChoices = 60

func (sc *Screens) levelsOf(kind games.Kind) []mazes.Entry {
	if kind == "" {
		return sc.Levels.Levels()
	}
	return slices.DeleteFunc(slices.Clone(sc.Levels.Levels()), func(e mazes.Entry) bool { return e.Level.Kind() != kind })
}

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
	entries := sc.levelsOf(kind)
	if asJSON {
		return session.PrintJSON(s, entries)
	}
	if len(entries) == 0 {
		s.Warn("There are no levels yet.")
		return nil
	}
	rows := []line.Line{line.Text(line.Title, "Level").And(line.Title, "Game").And(line.Title, "Size")}
	solved := sc.Records.Solved(s.Context())
	for _, entry := range entries {
		rows = append(rows, line.Text(line.Key, entry.Name).And(line.Normal, string(entry.Level.Kind())).And(line.Quiet, sizeOf(entry)).And(line.Good, mark(entry, solved)))
	}
	s.Print(line.Table(rows)...)
	return nil
}

func sizeOf(entry mazes.Entry) string {
	size := entry.Level.Size()
	return strconv.Itoa(size.Rows) + " by " + strconv.Itoa(size.Columns)
}

// mark tells how close the player's best is to the shortest.
func mark(entry mazes.Entry, solved map[string]int) string {
	switch moves, won := solved[entry.Hash]; {
	case !won:
		return ""
	case moves > entry.Shortest:
		return fmt.Sprintf("solved in %d, %d over the shortest", moves, moves-entry.Shortest)
	default:
		return fmt.Sprintf("solved in %d, the shortest", moves)
	}
}

// choose asks for a level until it is given one.
func (sc *Screens) choose(s *session.Session, kind games.Kind) {
	// Numbers mean the list that the player saw, whatever has changed since.
	listed := sc.levelsOf(kind)
	find := func(input string) (mazes.Entry, error) {
		entry, err := sc.Levels.Find(input, kind)
		number, notNumber := strconv.Atoi(input)
		switch {
		case notNumber != nil || len(listed) == 0 || (err == nil && entry.Name == input):
		case number >= 1 && number <= len(listed):
			return sc.Levels.Find(listed[number-1].Name, kind)
		case err != nil:
			err = session.Refuse("The list goes from 1 to %d.", len(listed))
		}
		return entry, err
	}
	s.Goto(&session.Screen{
		Prompt: fixed("which " + string(kind)),
		Show:   func() { showChoices(s, kind, listed, sc.Records.Solved(s.Context())) },
		Answer: func(input string) bool {
			entry, err := find(input)
			if err == nil {
				sc.start(s, entry)
			}
			return err == nil
		},
		Otherwise: func(input string) {
			if _, err := find(input); err != nil {
				s.Warn(err.Error())
			}
		},
	})
}

func showChoices(s *session.Session, kind games.Kind, entries []mazes.Entry, solved map[string]int) {
	if len(entries) == 0 {
		s.Warn("There is no " + string(kind) + " here yet. Type q to go back.")
		return
	}
	var rows []line.Line
	for i, entry := range entries[:min(len(entries), maxChoices)] {
		rows = append(rows, line.Textf(line.Key, "%3d", i+1).And(line.Normal, entry.Name).And(line.Quiet, sizeOf(entry)).And(line.Good, mark(entry, solved)))
	}
	s.Print(nil, line.Text(line.Title, "Choose a "+string(kind)), nil)
	s.Print(line.Table(rows)...)
	if more := len(entries) - maxChoices; more > 0 {
		s.Print(line.Text(line.Quiet, "Type levels to see "+render.Count(more, "other")+"."))
	}
	s.Print(nil, line.Text(line.Quiet, "Type its name or number, or q to go back."))
}
