package controls

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"warren/games"
	"warren/internal/play/render"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/mazes"
	"warren/session"
)

// maxChoices bounds the list at a prompt. The levels command lists all.
const maxChoices = 60

// A Choice is a question that a level answers.
type Choice struct {
	Levels  Levels
	Records Records
	Kind    games.Kind // empty for any
	// Also is a name worth knowing that the list lacks.
	Also string
	Then func(mazes.Entry) error
}

// ChooseLevel asks for a level until it is given one.
func ChooseLevel(s *session.Session, c Choice) {
	// Numbers mean the list that the player saw, whatever has changed since.
	listed := OfKind(c.Levels, c.Kind)
	noun := cmp.Or(string(c.Kind), "level")
	var refusal error
	s.Goto(&session.Screen{
		Prompt: func() string { return "which " + noun },
		Show:   func() { c.show(s, noun, listed) },
		Answer: func(input string) bool {
			var entry mazes.Entry
			if entry, refusal = c.find(input, listed); refusal == nil {
				refusal = c.Then(entry)
			}
			return refusal == nil
		},
		Otherwise: func(string) { s.Warn(refusal.Error()) },
	})
}

func (c Choice) find(input string, listed []mazes.Entry) (mazes.Entry, error) {
	entry, err := c.Levels.Find(input, c.Kind)
	number, notNumber := strconv.Atoi(input)
	switch {
	case notNumber != nil || len(listed) == 0 || (err == nil && entry.Name == input):
	case number >= 1 && number <= len(listed):
		return c.Levels.Find(listed[number-1].Name, c.Kind)
	case err != nil:
		err = safe.Errorf("The list goes from 1 to %d.", len(listed))
	}
	return entry, err
}

func (c Choice) show(s *session.Session, noun string, entries []mazes.Entry) {
	solved := c.Records.Solved(s.Context())
	var rows []styled.Line
	for i, entry := range entries[:min(len(entries), maxChoices)] {
		row := LevelRow(entry, solved)
		if row[0].Role = styled.Normal; c.Kind != "" {
			row = slices.Delete(row, 1, 2)
		}
		rows = append(rows, append(styled.Textf(styled.Key, "%3d", i+1), row...))
	}
	s.Print(nil, styled.Text(styled.Title, "Choose a "+noun), nil)
	s.Print(styled.Table(rows)...)
	if more := len(entries) - maxChoices; more > 0 {
		s.Print(styled.Text(styled.Quiet, "Type levels to see "+render.Count(more, "other")+"."))
	} else if len(entries) == 0 {
		s.Warn("There is no " + noun + " here yet.")
	}
	also := "random, "
	if c.Kind == games.Maze {
		also += "daily, "
	}
	if c.Also != "" {
		also += c.Also + ", "
	}
	s.Print(nil, styled.Text(styled.Quiet, "Type its name or number, "+also+"or q to go back."))
}

// OfKind lists the levels of one game, or with no kind, of all.
func OfKind(levels Levels, kind games.Kind) []mazes.Entry {
	if kind == "" {
		return levels.Levels()
	}
	return slices.DeleteFunc(slices.Clone(levels.Levels()), func(e mazes.Entry) bool { return e.Level.Kind() != kind })
}

// LevelRow is a level's name, game and size, and how close the player's best is
// to the shortest.
func LevelRow(entry mazes.Entry, solved map[string]int) styled.Line {
	size, mark := entry.Level.Size(), ""
	if moves, won := solved[entry.Hash]; won && moves > entry.Shortest {
		mark = fmt.Sprintf("solved in %d, %d over the shortest", moves, moves-entry.Shortest)
	} else if won {
		mark = fmt.Sprintf("solved in %d, the shortest", moves)
	}
	extent := fmt.Sprintf("%d by %d", size.Rows, size.Columns)
	if entry.Level.Start().View(games.ViewOptions{}).Board == nil {
		extent = "no grid"
	}
	return styled.Text(styled.Key, entry.Name).And(styled.Normal, string(entry.Level.Kind())).
		And(styled.Quiet, extent).And(styled.Good, mark)
}

// Heading is a table's first row.
func Heading(titles ...string) styled.Line {
	var heading styled.Line
	for _, title := range titles {
		heading = heading.And(styled.Title, title)
	}
	return heading
}
