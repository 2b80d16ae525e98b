package student

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"warren/internal/app/account"
	"warren/internal/app/school"
	"warren/internal/play/render"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/mazes"
	"warren/session"
)

// maxOffered keeps the menu on one screen.
const maxOffered = 3

// Tasks are one connection's assignments, and its view of the library. A player
// in no class costs no query.
type Tasks struct {
	Library   *mazes.Library
	Store     *store.Store
	Who       func() account.Identity
	Standing  func() store.PlayerStatus
	IsTeacher func() bool
	// Context is the connection's.
	Context context.Context
	Log     *slog.Logger
}

type task struct {
	Class    string `json:"class"`
	Level    string `json:"level"`
	MaxMoves int    `json:"max_moves,omitempty"`
	Bot      bool   `json:"bot"`
	Fresh    int    `json:"fresh,omitempty"`
	school.Mark
	terms string
}

func (k task) command() string {
	if k.Bot {
		return "bot " + k.Level
	}
	return "play " + k.Level
}

// Commands returns the command that lists the tasks.
func (t *Tasks) Commands() []session.Command {
	return []session.Command{{Name: "tasks", Args: "[--json]", Summary: "List what your teacher has assigned", Run: t.list}}
}

func (t *Tasks) marked() ([]task, error) {
	assigned, err := t.assignments()
	if err != nil {
		return nil, err
	}
	marker := school.Marker{Store: t.Store, Levels: t.Library}
	var tasks []task
	for _, a := range assigned {
		mark, err := marker.Mark(t.Context, a.Assignment, t.Who().ID)
		if err != nil {
			return nil, t.explain(err)
		}
		tasks = append(tasks, task{a.class, a.Name, a.MaxMoves, a.Bot, a.Fresh, mark, school.Terms(a.Assignment)})
	}
	return tasks, nil
}

func (t *Tasks) list(s *session.Session, args []string) error {
	flags := controls.NewFlags()
	asJSON := flags.Bool("json", false, "")
	if words, err := controls.Parse(flags, args); err != nil || len(words) > 0 {
		return session.ErrUsage
	}
	tasks, err := t.marked()
	switch {
	case err != nil:
		return err
	case *asJSON:
		return session.PrintJSON(s, tasks)
	case len(t.Standing().Classes) == 0:
		s.Warn("You are in no class. Log in with your slip, or take a name and type enrol CODE.")
		return nil
	case len(tasks) == 0:
		s.Print(styled.Text(styled.Normal, "Nothing is assigned to you."))
		return nil
	}
	rows := []styled.Line{controls.Heading("Class", "Type", "Status", "Due", "Terms")}
	for _, k := range tasks {
		role, status := styled.Good, string(k.Status)
		if k.Open() {
			role = styled.Warning
		}
		if k.Fresh > 0 && k.Status == school.Tried {
			status = fmt.Sprintf("won %d of %d", k.Wins, k.Fresh)
		}
		rows = append(rows, styled.Text(styled.Normal, k.Class).And(styled.Key, k.command()).And(role, status).
			And(styled.Normal, school.When(k.Due)).And(styled.Quiet, k.terms))
	}
	s.Print(styled.Table(rows)...)
	return nil
}

// Offer words the tasks that are still to do, those due soonest first.
func (t *Tasks) Offer(*session.Session) []styled.Line {
	tasks, _ := t.marked() // logged; the menu is of use without them
	tasks = slices.DeleteFunc(tasks, func(k task) bool { return !k.Open() })
	slices.SortStableFunc(tasks, func(a, b task) int {
		if a.Due.IsZero() || b.Due.IsZero() {
			return b.Due.Compare(a.Due) // no date comes last
		}
		return a.Due.Compare(b.Due)
	})
	var lines []styled.Line
	for _, k := range tasks[:min(len(tasks), maxOffered)] {
		text := fmt.Sprintf("To do for %s: %s", k.Class, k.command())
		if !k.Due.IsZero() {
			text += ", due " + school.When(k.Due)
		}
		lines = append(lines, styled.Text(styled.Hint, strings.TrimSuffix(text+", "+k.terms, ", ")))
	}
	if more := len(tasks) - maxOffered; more > 0 {
		lines = append(lines, styled.Text(styled.Hint, "Type tasks to see "+render.Count(more, "other")+"."))
	}
	return lines
}

// explain hides the database's errors from the player, and logs them.
func (t *Tasks) explain(err error) error {
	if err == nil {
		return nil
	}
	if !errors.Is(err, context.Canceled) {
		t.Log.Error("cannot read tasks", "player", t.Who().Name, "cause", err)
	}
	return safe.Error("The server cannot read your tasks just now. Tell your teacher.")
}
