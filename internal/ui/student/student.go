// Package student has a student's commands: joining a class, listing its tasks, and handing in programs.
package student

import (
	"cmp"
	"fmt"
	"net"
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
	switch {
	case len(args) > 0:
		return sc.enrolWith(s, args)
	case !s.CanTap():
		return session.ErrUsage
	}
	s.Cover(&session.Screen{
		Prompt: func() string { return "class code" },
		Show: func() {
			s.Print(styled.Text(styled.Title, "Join a class"), styled.Text(styled.Normal, "Your teacher has a code for your class. Put it in the box below."))
		},
		Choices: func() []styled.Choice {
			return []styled.Choice{{Label: "Enter the code", Unfinished: true, Main: true}, controls.Back}
		},
		Otherwise: func(code string) {
			if err := sc.enrolWith(s, strings.Fields(code)); err != nil {
				controls.Warn(s, err)
			} else {
				s.Home()
			}
		},
	})
	return nil
}

// enrolWith takes a class's code, which may have been typed as several words.
func (sc *Screens) enrolWith(s *session.Session, code []string) error {
	enrolment, err := sc.player.Enrol(s.Context(), strings.Join(code, ""))
	switch {
	case err != nil:
		return err
	case enrolment.Already:
		s.Print(styled.Textf(styled.Normal, "You are in %s already.", enrolment.ClassName))
	default:
		s.Print(styled.Textf(styled.Good, "You are now in %s. %s what is set.", enrolment.ClassName, controls.Wording(s, "Type tasks to see", "See")).Offering("tasks"))
	}
	return nil
}

type taskJSON struct {
	Class    string `json:"class"`
	Task     string `json:"task,omitempty"`
	Level    string `json:"level"`
	MaxMoves int    `json:"max_moves,omitempty"`
	Bot      bool   `json:"bot"`
	Fresh    int    `json:"fresh,omitempty"`
	school.Mark
	Command      string   `json:"command"`
	Instructions string   `json:"instructions,omitempty"`
	Within       *int     `json:"within,omitzero"`
	Fog          bool     `json:"fog,omitzero"`
	Missing      bool     `json:"missing,omitzero"`
	Program      int      `json:"program,omitempty"`
	Practice     []string `json:"practice,omitempty"`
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
			return taskJSON{t.ClassName, a.Task, a.Name, a.MaxMoves, a.Bot, a.Fresh, t.Mark, t.Command, a.Instructions, a.Within, a.Fog, a.Missing, a.Program, t.Practice}
		})
	case len(actor.Classes) == 0:
		s.Warn("You are in no class. Log in with your slip, or take a name and type enrol CODE.")
	case len(tasks) == 0:
		s.Print(styled.Text(styled.Normal, "Nothing is assigned to you."))
	default:
		if s.CanTap() {
			s.Print(styled.Text(styled.Title, "Your tasks"))
		}
		for _, task := range tasks {
			s.Print(taskLines(s, task)...)
			if task.Assignment.Program > 0 {
				s.Print(programAdvice(s, task, actor.Name)...)
			}
		}
	}
	return nil
}

// taskLines shows a task as a short paragraph, since instructions and comments do not fit a table.
func taskLines(s *session.Session, t school.Task) []styled.Line {
	a, mark := t.Assignment, t.Mark
	role, status := styled.Warning, string(mark.Status)
	if mark.IsSolved() || mark.Excused {
		role = styled.Good
	}
	if a.Fresh > 0 && mark.Status == school.Tried {
		status = fmt.Sprintf("won %d of %d", mark.Wins, a.Fresh)
	}
	if a.Program > 0 && mark.Status == school.Tried {
		status = fmt.Sprintf("won %d of %d", mark.Wins, a.Program)
	}
	if mark.Version > 0 {
		status += fmt.Sprintf(" (version %d counts)", mark.Version)
	}
	heading := styled.Text(styled.Title, t.ClassName+"  ")
	if a.Task != "" {
		heading = heading.And(styled.Title, a.Task+"  ")
	}
	switch {
	case a.Missing:
		heading = heading.And(styled.Warning, "The level "+a.Name+" is missing. Tell your teacher.")
	case s.CanTap():
		heading = offerTask(heading.And(styled.Normal, actionOf(s, t)), t)
	default:
		heading = heading.And(styled.Quiet, "Type: ").And(styled.Key, t.Command)
	}
	indent := controls.Wording(s, "  ", "") // a browser would indent only a paragraph's first line
	state := styled.Text(role, indent+status)
	if !mark.Due.IsZero() {
		state = state.And(styled.Normal, ", due "+school.FormatTime(mark.Due))
	}
	if mark.Extended {
		state = state.And(styled.Normal, " (extended)")
	}
	state = state.And(styled.Normal, ". Mark: "+cmp.Or(mark.Score(), "none yet, out of "+school.FormatPoints(a.Points))+".")
	lines := []styled.Line{heading, state}
	for _, detail := range []struct{ label, text string }{{"Terms", a.Terms()}, {"Instructions", a.Instructions}, {"Teacher's comment", mark.Comment}} {
		if detail.text != "" {
			lines = append(lines, styled.Text(styled.Quiet, indent+detail.label+": ").And(styled.Normal, detail.text))
		}
	}
	if s.CanTap() && styled.IsOffer(heading) { // the whole paragraph is one button
		heading = heading.And(role, state.String())
		for _, detail := range lines[2:] {
			heading = heading.And(styled.Quiet, detail.String())
		}
		return []styled.Line{heading}
	}
	return lines
}

// actionOf says how a task is started: by its command, or in plain words on a line that can be tapped.
func actionOf(s *session.Session, t school.Task) string {
	switch a := t.Assignment; {
	case !s.CanTap() || (a.Bot && a.Program == 0):
		return t.Command
	case a.Program > 0:
		return "hand in a program"
	}
	return strings.TrimSuffix(t.Command, " --fog") // the task's terms say so
}

// offerTask makes a line start a task when it is tapped. A bot's task is started by the bot.
func offerTask(l styled.Line, t school.Task) styled.Line {
	switch a := t.Assignment; {
	case a.Program > 0:
		return l.Offering("submit " + t.SubmitAs)
	case a.Bot:
		return l
	}
	return l.Offering(t.Command)
}

// programAdvice gives the commands with which a student tries a program, hands it in and reads its result.
func programAdvice(s *session.Session, t school.Task, player string) []styled.Line {
	advice := func(label, command string) styled.Line {
		return styled.Text(styled.Quiet, "  "+label+": ").And(styled.Key, command)
	}
	levels, arguments := strings.Join(t.Practice, " "), t.SubmitAs+" bot.py"
	if t.Assignment.Fog {
		levels = "--fog " + levels
	}
	lines := []styled.Line{
		advice("Try it on the practice levels", "warren bot "+levels+" -- python3 bot.py"),
		advice(controls.Wording(s, "Hand it in here, by pasting", "Hand it in here"), "submit "+controls.Wording(s, arguments, t.SubmitAs)).Offering("submit " + t.SubmitAs),
	}
	if host, port, err := net.SplitHostPort(t.Server); err == nil {
		lines = append(lines,
			advice("Or with your pass in WARREN_PASS", fmt.Sprintf("warren submit --server %s --name %s %s", t.Server, player, arguments)),
			advice("Or with your SSH key", fmt.Sprintf("ssh -p %s %s@%s submit %s < bot.py", port, player, host, arguments)))
	}
	return append(lines, advice("See how it did", "result "+t.SubmitAs).Offering("result "+t.SubmitAs))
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
		text := fmt.Sprintf("To do for %s: %s", t.ClassName, actionOf(s, t))
		if t.Assignment.Task != "" {
			text = fmt.Sprintf("To do for %s, %s: %s", t.ClassName, t.Assignment.Task, actionOf(s, t))
		}
		if !t.Mark.Due.IsZero() {
			text += ", due " + school.FormatTime(t.Mark.Due)
		}
		if terms := t.Assignment.Terms(); terms != "" {
			text += ", " + terms
		}
		lines = append(lines, offerTask(styled.Text(styled.Hint, text), t))
	}
	if more := len(tasks) - maxReminders; more > 0 {
		lines = append(lines, styled.Text(styled.Hint, controls.Wording(s, "Type tasks to see ", "See ")+render.Count(more, "other")+".").Offering("tasks"))
	}
	return lines
}
