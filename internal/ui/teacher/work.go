package teacher

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"warren/games"
	"warren/internal/app/school"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

type attemptJSON struct {
	Task       string       `json:"task"`
	Level      string       `json:"level"`
	Replay     string       `json:"replay"`
	Started    time.Time    `json:"started"`
	Status     games.Status `json:"status"`
	Moves      int          `json:"moves"`
	Shortest   int          `json:"shortest,omitempty"`
	Seconds    float64      `json:"seconds"`
	MeetsTerms bool         `json:"meets_terms"`
	Counted    bool         `json:"counted"`
	Late       bool         `json:"late"`
	Due        time.Time    `json:"due,omitzero"`
	Extended   bool         `json:"extended,omitzero"`
	school.Flags
	// HandIn is set in a row that is a version of a program, and not a game.
	HandIn *school.HandIn `json:"hand_in,omitzero"`
}

func (sc *Screens) work(s *session.Session, args []string) error {
	words, asJSON, err := controls.ParseListing(args)
	if err != nil || len(words) != 2 {
		return cmp.Or(err, session.ErrUsage)
	}
	class, err := sc.findClass(s, words[0])
	if err != nil {
		return err
	}
	work, err := sc.services.School.Work(s.Context(), sc.actor(), class, words[1])
	switch {
	case err != nil:
		return err
	case asJSON:
		return session.PrintJSON(s, attemptRows(work))
	case len(work.Tasks) == 0:
		s.Print(numberedAssignments(class, nil, false)...)
		return nil
	}
	s.Print(styled.Textf(styled.Normal, "The work of %s for %s. To watch a game, type replay and its ID.", work.Student.Name, class.Name))
	for i, task := range work.Tasks {
		mark := task.Mark
		s.Print(nil, styled.Textf(styled.Title, "%d %s: ", i+1, task.Assignment.Title()).
			And(statusRoles[mark.Status], string(mark.Status)).And(styled.Normal, ", "+mark.Describe()))
		if mark.Extended {
			s.Print(styled.Textf(styled.Normal, "Extension until %s.", school.FormatTime(mark.Due)))
		}
		s.Print(commentLines(mark)...)
		printHandIns(s, task.HandIns)
		if len(task.Attempts)+len(task.HandIns) < mark.Attempts {
			s.Print(styled.Textf(styled.Quiet, "These are the latest %d of %d attempts.", len(task.Attempts), mark.Attempts))
		}
		s.Print(attemptTable(task.Attempts)...)
	}
	return nil
}

func attemptRows(work school.Work) (rows []attemptJSON) {
	for _, task := range work.Tasks {
		for _, a := range task.Attempts {
			rows = append(rows, attemptJSON{
				task.Assignment.Title(), task.Assignment.Level, a.ReplayID, a.Started, a.Status, a.Moves, a.Shortest, a.Elapsed.Seconds(),
				a.MeetsTerms, a.Counted, a.Late, task.Mark.Due, task.Mark.Extended, a.Flags, nil,
			})
		}
		for _, h := range task.HandIns {
			rows = append(rows, attemptJSON{
				Task: h.Task, Level: task.Assignment.Level, Started: h.Time, Status: games.Status(h.State), Counted: h.Counts, Late: h.Late,
				Due: task.Mark.Due, Extended: task.Mark.Extended, Flags: school.Flags{SameProgram: h.SameProgram}, HandIn: &h,
			})
		}
	}
	return rows
}

func attemptTable(attempts []school.Attempt) []styled.Line {
	if len(attempts) == 0 {
		return nil
	}
	rows := []styled.Line{controls.Heading("Replay", "Began", "Result", "Moves", "Time", "Notes")}
	for _, a := range attempts {
		moves := strconv.Itoa(a.Moves)
		if a.Shortest > 0 {
			moves += "/" + strconv.Itoa(a.Shortest)
		}
		rows = append(rows, styled.Text(styled.Key, a.ReplayID).And(styled.Normal, school.FormatTime(a.Started)).And(styled.Normal, string(a.Status)).
			And(styled.Normal, moves).And(styled.Normal, fmt.Sprintf("%.1f s", a.Elapsed.Seconds())).And(styled.Hint, a.Notes()))
	}
	return styled.Table(rows)
}
