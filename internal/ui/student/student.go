// Package student has a student's commands: joining a class, and listing its tasks.
package student

import (
	"cmp"
	"fmt"
	"strings"

	"warren/internal/app"
	"warren/internal/app/school"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// Screens are one connection's screens for a student.
type Screens struct {
	services *app.Services
	player   *app.Player
}

// New returns the screens for one player.
func New(services *app.Services, player *app.Player) *Screens {
	return &Screens{services: services, player: player}
}

// The commands are in two lists because a closed server refuses only the first:
// enrolling is the way in.
var (
	TaskCommands = []controls.Command[*Screens]{
		{Name: "tasks", Args: "[--json]", Summary: "List what your teacher has assigned", Run: (*Screens).listTasks},
	}
	EnrolCommands = []controls.Command[*Screens]{
		{Name: "enrol", Args: "CODE", Summary: "Join your teacher's class", Run: (*Screens).enrol},
	}
)

func (sc *Screens) enrol(s *session.Session, args []string) error {
	if len(args) == 0 {
		return session.ErrUsage
	}
	enrolment, err := sc.player.Enrol(s.Context(), strings.Join(args, ""))
	switch {
	case err != nil:
		return err
	case enrolment.Already:
		s.Print(styled.Textf(styled.Normal, "You are in %s already.", enrolment.ClassName))
	default:
		s.Print(styled.Textf(styled.Good, "You are now in %s. Type tasks to see what is set.", enrolment.ClassName))
	}
	return nil
}

type taskJSON struct {
	Class    string `json:"class"`
	Level    string `json:"level"`
	MaxMoves int    `json:"max_moves,omitempty"`
	Bot      bool   `json:"bot"`
	Fresh    int    `json:"fresh,omitempty"`
	school.Mark
}

func (sc *Screens) listTasks(s *session.Session, args []string) error {
	words, asJSON, err := controls.ParseListing(args)
	if err != nil || len(words) > 0 {
		return cmp.Or(err, session.ErrUsage)
	}
	actor := sc.player.Actor()
	tasks, err := sc.services.School.Tasks(s.Context(), actor)
	switch {
	case err != nil:
		return err
	case asJSON:
		return controls.PrintJSON(s, tasks, func(t school.Task) taskJSON {
			a := t.Assignment
			return taskJSON{t.ClassName, a.Name, a.MaxMoves, a.Bot, a.Fresh, t.Mark}
		})
	case len(actor.Classes) == 0:
		s.Warn("You are in no class. Log in with your slip, or take a name and type enrol CODE.")
	case len(tasks) == 0:
		s.Print(styled.Text(styled.Normal, "Nothing is assigned to you."))
	default:
		s.Print(taskTable(tasks)...)
	}
	return nil
}

func taskTable(tasks []school.Task) []styled.Line {
	rows := []styled.Line{controls.Heading("Class", "Type", "Status", "Due", "Terms")}
	for _, t := range tasks {
		role, status := styled.Warning, string(t.Mark.Status)
		if t.Mark.IsSolved() {
			role = styled.Good
		}
		if t.Assignment.Fresh > 0 && t.Mark.Status == school.Tried {
			status = fmt.Sprintf("won %d of %d", t.Mark.Wins, t.Assignment.Fresh)
		}
		rows = append(rows, styled.Text(styled.Normal, t.ClassName).And(styled.Key, commandFor(t)).And(role, status).
			And(styled.Normal, school.FormatTime(t.Mark.Due)).And(styled.Quiet, t.Assignment.Terms()))
	}
	return styled.Table(rows)
}

// commandFor returns the line that a student types to start a task.
func commandFor(t school.Task) string {
	if t.Assignment.Bot {
		return "bot " + t.Assignment.Name
	}
	return "play " + t.Assignment.Name
}

// maxReminders keeps the main menu on one screen.
const maxReminders = 3

// Reminders lists the first few tasks that the player still has to do.
func (sc *Screens) Reminders(s *session.Session) []styled.Line {
	tasks, err := sc.services.School.TasksToDo(s.Context(), sc.player.Actor())
	if controls.Explain(s, err) != nil {
		return nil // the error is logged, and the menu is still useful without the tasks
	}
	var lines []styled.Line
	for _, t := range tasks[:min(len(tasks), maxReminders)] {
		text := fmt.Sprintf("To do for %s: %s", t.ClassName, commandFor(t))
		if !t.Mark.Due.IsZero() {
			text += ", due " + school.FormatTime(t.Mark.Due)
		}
		if terms := t.Assignment.Terms(); terms != "" {
			text += ", " + terms
		}
		lines = append(lines, styled.Text(styled.Hint, text))
	}
	if more := len(tasks) - maxReminders; more > 0 {
		lines = append(lines, styled.Text(styled.Hint, "Type tasks to see "+render.Count(more, "other")+"."))
	}
	return lines
}
