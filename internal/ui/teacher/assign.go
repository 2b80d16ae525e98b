package teacher

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"warren/internal/app/school"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

var assignmentCommands = []command{
	{Name: "assign", Args: "CLASS [LEVEL] [--OPTION...]", Summary: "Set work: --due DATE, --max-moves N, --bot, --own, --fresh N", Run: (*Screens).assign},
	{Name: "unassign", Args: "CLASS LEVEL", Summary: "Withdraw an assignment", Run: (*Screens).unassign},
	{Name: "extend", Args: "CLASS LEVEL PLAYER DATE", Summary: "Give a student more time", Run: (*Screens).extend},
	{Name: "progress", Args: "CLASS [--json]", Summary: "Show students by assignments", Run: (*Screens).progress},
	{Name: "heatmap", Args: "CLASS LEVEL [--json]", Summary: "Show where a class went wrong", Run: (*Screens).heatmap},
}

var (
	endsLikeADate   = regexp.MustCompile(`\d-\d\d?$`)
	startsLikeATime = regexp.MustCompile(`^\d\d?[:.]\d`)
)

// joinTimes turns a date and the time that follows it, such as 2026-03-01 15:30, into
// one argument.
func joinTimes(args []string) []string {
	var joined []string
	for i, arg := range args {
		if i > 0 && endsLikeADate.MatchString(args[i-1]) && startsLikeATime.MatchString(arg) {
			joined[len(joined)-1] += " " + arg
		} else {
			joined = append(joined, arg)
		}
	}
	return joined
}

// assign sets an assignment, or replaces all the terms of one that is set already.
// [school.Assignment] explains the flags. With only a class, it lists the class's assignments.
func (sc *Screens) assign(s *session.Session, args []string) error {
	var request school.AssignRequest
	flags := controls.NewFlags()
	asJSON := flags.Bool("json", false, "")
	due, maxMoves, fresh := flags.String("due", "", ""), flags.Int("max-moves", 0, ""), flags.Int("fresh", 0, "")
	flags.BoolVar(&request.Bot, "bot", false, "")
	flags.BoolVar(&request.Own, "own", false, "")
	words, err := controls.Parse(flags, joinTimes(args))
	if err != nil || len(words) == 0 {
		return cmp.Or(err, session.ErrUsage)
	}
	class, err := sc.findClass(s, words[0])
	hasLevel := len(words) > 1
	hasTerms := slices.ContainsFunc([]string{"due", "max-moves", "fresh", "bot", "own"}, flags.Changed)
	switch {
	case err != nil:
		return err
	case !hasLevel && !hasTerms:
		return sc.listAssignments(s, class, *asJSON)
	case !hasLevel || *asJSON:
		return session.ErrUsage
	}

	request.Level = strings.Join(words[1:], " ")
	if flags.Changed("due") {
		request.Due = due
	}
	if flags.Changed("max-moves") {
		request.MaxMoves = maxMoves
	}
	if flags.Changed("fresh") {
		request.Fresh = fresh
	}
	assigned, err := sc.services.School.Assign(s.Context(), sc.actor(), class, request)
	if err == nil {
		printAssigned(s, class, assigned)
	}
	return err
}

func printAssigned(s *session.Session, class school.Class, assigned school.Assigned) {
	heading := "Assigned to"
	if assigned.Replaced {
		heading = "New terms for"
	}
	s.Print(styled.Textf(styled.Good, "%s %s: %s.", heading, class.Name, describeAssignment(assigned.Assignment)))
	if assigned.Overdue {
		s.Remark("That date has passed, so every win from now on is late.")
	}
	if assigned.MayNeedMoreMoves {
		s.Remark("Generated levels differ in length, and some may need more moves than that.")
	}
}

func describeAssignment(a school.Assignment) string {
	text := a.Name + ", no due date"
	if !a.Due.IsZero() {
		text = a.Name + ", due " + school.FormatTime(a.Due) + a.Due.Format(" MST")
	}
	if terms := a.Terms(); terms != "" {
		text += ", " + terms
	}
	return text
}

type assignmentJSON struct {
	Task     string    `json:"task,omitempty"`
	Points   float64   `json:"points,omitempty"`
	Level    string    `json:"level"`
	Name     string    `json:"name"`
	Due      time.Time `json:"due,omitzero"`
	MaxMoves int       `json:"max_moves,omitempty"`
	Bot      bool      `json:"bot"`
	Own      bool      `json:"own"`
	Fresh    int       `json:"fresh,omitempty"`
}

func (sc *Screens) listAssignments(s *session.Session, class school.Class, asJSON bool) error {
	assignments, err := sc.services.School.Assignments(s.Context(), sc.actor(), class)
	if err != nil {
		return err
	}
	if asJSON {
		return controls.PrintJSON(s, assignments, func(a school.Assignment) assignmentJSON { return assignmentJSON(a) })
	}
	s.Print(numberedAssignments(class, assignments)...)
	return nil
}

// numberedAssignments lists assignments with the numbers that head their columns in the
// output of the "progress" command.
func numberedAssignments(class school.Class, assignments []school.Assignment) []styled.Line {
	if len(assignments) == 0 {
		return []styled.Line{styled.Textf(styled.Normal, "Nothing is assigned to %[1]s. Type assign %[1]s LEVEL.", class.Name)}
	}
	var lines []styled.Line
	for i, a := range assignments {
		lines = append(lines, styled.Textf(styled.Key, "%3d  ", i+1).And(styled.Normal, describeAssignment(a)))
	}
	return lines
}

func (sc *Screens) unassign(s *session.Session, args []string) error {
	if len(args) < 2 {
		return session.ErrUsage
	}
	class, err := sc.findClass(s, args[0])
	if err != nil {
		return err
	}
	a, err := sc.services.School.Unassign(s.Context(), sc.actor(), class, strings.Join(args[1:], " "))
	if err == nil {
		s.Print(styled.Textf(styled.Good, "%s is no longer assigned to %s.", a.Name, class.Name))
	}
	return err
}

// extend reads its arguments from both ends, because a level's name may have spaces in it.
func (sc *Screens) extend(s *session.Session, args []string) error {
	args = joinTimes(args)
	if len(args) < 4 {
		return session.ErrUsage
	}
	last := len(args) - 1
	due, err := school.ParseDue(args[last], time.Local)
	if err != nil {
		return err
	}
	class, err := sc.findClass(s, args[0])
	if err != nil {
		return err
	}
	extension, err := sc.services.School.Extend(s.Context(), sc.actor(), class, strings.Join(args[1:last-1], " "), args[last-1], due)
	if err == nil {
		s.Print(styled.Textf(styled.Good, "%s has until %s for %s.", extension.Student.Name, school.FormatTime(due), extension.Assignment.Name))
	}
	return err
}

var assignmentActions []classAction
