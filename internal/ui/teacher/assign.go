package teacher

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"warren/internal/app/school"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

var assignmentCommands = []command{
	{Name: "assign", Args: "CLASS [LEVEL] [--OPTION...]", Summary: "Set work: --as TASK, --due DATE, --points N, --own and more", Run: (*Screens).assign},
	{Name: "revise", Args: "CLASS TASK --OPTION...", Summary: "Change only the terms given", Run: (*Screens).revise},
	{Name: "describe", Args: "CLASS TASK TEXT...", Summary: "Set the instructions that students see", Run: (*Screens).describe},
	{Name: "unassign", Args: "CLASS TASK", Summary: "Withdraw an assignment", Run: (*Screens).unassign},
	{Name: "extend", Args: "CLASS TASK PLAYER DATE", Summary: "Give a student more time", Run: (*Screens).extend},
	{Name: "mark", Args: "CLASS TASK PLAYER MARK [COMMENT...]", Summary: "Give a mark: points, excused or auto", Run: (*Screens).mark},
	{Name: "progress", Args: "CLASS [--json]", Summary: "Show students by assignments", Run: (*Screens).progress},
	{Name: "work", Args: "CLASS PLAYER [--json]", Summary: "List a student's attempts and hand-ins", Run: (*Screens).work},
	{Name: "heatmap", Args: "CLASS TASK [--json]", Summary: "Show where a class went wrong", Run: (*Screens).heatmap},
}

var assignmentActions = []classAction{
	{"copy", "NAME NEW", "", "Make a class with its assignments", (*Screens).copyClass},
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

// termFlags declares the options that assign and revise share, which fill in a request.
// [school.Assignment] explains them.
func termFlags(r *school.AssignRequest) *pflag.FlagSet {
	flags := controls.NewFlags()
	text := func(value string) (string, error) { return value, nil }
	percent := func(value string) (int, error) { return strconv.Atoi(strings.TrimSuffix(value, "%")) }
	flags.Func("due", "", setOptional(&r.Due, text))
	flags.Func("opens", "", setOptional(&r.Opens, text))
	flags.Func("max-moves", "", setOptional(&r.MaxMoves, strconv.Atoi))
	flags.Func("fresh", "", setOptional(&r.Fresh, strconv.Atoi))
	flags.Func("program", "", setOptional(&r.Program, strconv.Atoi))
	flags.Func("late", "", setOptional(&r.Late, percent))
	flags.Func("within", "", setOptional(&r.Within, percent))
	flags.Func("points", "", setOptional(&r.Points, func(value string) (float64, error) { return strconv.ParseFloat(value, 64) }))
	flags.BoolVar(&r.Bot, "bot", false, "")
	flags.BoolVar(&r.Own, "own", false, "")
	flags.BoolVar(&r.Fog, "fog", false, "")
	return flags
}

// setOptional returns the handler of an option whose field stays nil unless it is given.
func setOptional[T string | int | float64](field **T, parse func(string) (T, error)) func(string) error {
	return func(text string) error {
		value, err := parse(text)
		*field = &value
		return err
	}
}

// assign sets an assignment, or replaces all the terms of one that is set already. With only a
// class, it lists the class's assignments.
func (sc *Screens) assign(s *session.Session, args []string) error {
	var request school.AssignRequest
	flags := termFlags(&request)
	flags.StringVar(&request.Task, "as", "", "")
	asJSON := flags.Bool("json", false, "")
	words, err := controls.Parse(flags, joinTimes(args))
	if err != nil || len(words) == 0 || (flags.Changed("as") && request.Task == "") {
		return cmp.Or(err, session.ErrUsage)
	}
	class, err := sc.findClass(s, words[0])
	hasLevel := len(words) > 1
	switch {
	case err != nil:
		return err
	case !hasLevel && request == school.AssignRequest{}:
		return sc.listAssignments(s, class, *asJSON)
	case !hasLevel || *asJSON:
		return session.ErrUsage
	}

	request.Level = strings.Join(words[1:], " ")
	assigned, err := sc.services.School.Assign(s.Context(), sc.actor(), class, request)
	if err != nil {
		return err
	}
	printAssigned(s, class, assigned)
	if assigned.Replaced {
		s.Print(styled.Text(styled.Hint, "That replaced all its terms. Use revise to change only some, or --as with a new name to set the level again."))
	}
	if assigned.Program > 0 {
		s.Print(styled.Textf(styled.Hint, "Students type %s. To mark their programs, run warren grade for %s %s on a Linux machine.", assigned.Command(), class.Name, assigned.Task))
	}
	if assigned.Task == "" && assigned.Fresh > 0 {
		s.Print(styled.Textf(styled.Hint, "The first %d wins count, however many games are lost. With --as NAME, the best %[1]d in a row would.", assigned.Fresh))
	}
	return nil
}

func (sc *Screens) revise(s *session.Session, args []string) error {
	var revision school.Revision
	flags := termFlags(&revision.Set)
	for name, field := range map[string]*bool{
		"no-due": &revision.NoDue, "no-max-moves": &revision.NoMaxMoves, "no-within": &revision.NoWithin, "no-bot": &revision.NoBot, "no-fog": &revision.NoFog,
	} {
		flags.BoolVar(field, name, false, "")
	}
	words, err := controls.Parse(flags, joinTimes(args))
	if err != nil || len(words) < 2 || revision == (school.Revision{}) {
		return cmp.Or(err, session.ErrUsage)
	}
	class, err := sc.findClass(s, words[0])
	if err != nil {
		return err
	}
	assigned, err := sc.services.School.Revise(s.Context(), sc.actor(), class, strings.Join(words[1:], " "), revision)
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
	s.Print(styled.Textf(styled.Good, "%s %s: %s.", heading, class.Name, assigned.Summary()))
	for _, change := range assigned.Changes {
		s.Print(styled.Text(styled.Key, "  "+change.Term).And(styled.Normal, " was "+change.From+", and is now "+change.To+"."))
	}
	if assigned.Replaced && len(assigned.Changes) == 0 {
		s.Print(styled.Text(styled.Normal, "No term has changed."))
	}
	printRemarks(s, assigned.Remarks())
}

func printRemarks(s *session.Session, remarks []school.Remark) {
	for _, remark := range remarks {
		s.Remark(remark.String())
	}
}

// assignmentJSON has the same fields as [school.Assignment].
type assignmentJSON struct {
	Task         string    `json:"task,omitempty"`
	Level        string    `json:"level"`
	Name         string    `json:"name"`
	Due          time.Time `json:"due,omitzero"`
	MaxMoves     int       `json:"max_moves,omitempty"`
	Bot          bool      `json:"bot"`
	Own          bool      `json:"own"`
	Fresh        int       `json:"fresh,omitempty"`
	Program      int       `json:"program,omitempty"`
	Instructions string    `json:"instructions,omitempty"`
	Points       float64   `json:"points"`
	Late         int       `json:"late"`
	Opens        time.Time `json:"opens,omitzero"`
	Within       *int      `json:"within,omitzero"`
	Fog          bool      `json:"fog,omitzero"`
	Missing      bool      `json:"missing,omitzero"`
}

func (sc *Screens) listAssignments(s *session.Session, class school.Class, asJSON bool) error {
	assignments, err := sc.services.School.Assignments(s.Context(), sc.actor(), class)
	if err != nil {
		return err
	}
	if asJSON {
		return controls.PrintJSON(s, assignments, func(a school.Assignment) assignmentJSON { return assignmentJSON(a) })
	}
	s.Print(numberedAssignments(class, assignments, true)...)
	warnOfMissingLevels(s, assignments)
	return nil
}

// numberedAssignments lists assignments with the numbers that head their columns in the
// output of the "progress" command.
func numberedAssignments(class school.Class, assignments []school.Assignment, withInstructions bool) []styled.Line {
	if len(assignments) == 0 {
		return []styled.Line{styled.Textf(styled.Normal, "Nothing is assigned to %[1]s. Type assign %[1]s LEVEL.", class.Name)}
	}
	var lines []styled.Line
	for i, a := range assignments {
		lines = append(lines, styled.Textf(styled.Key, "%3d  ", i+1).And(styled.Normal, a.Summary()))
		if withInstructions && a.Instructions != "" {
			lines = append(lines, styled.Text(styled.Quiet, "     "+a.Instructions))
		}
	}
	return lines
}

func warnOfMissingLevels(s *session.Session, assignments []school.Assignment) {
	for i, a := range assignments {
		if a.Missing {
			s.Warn(fmt.Sprintf("Nobody can play assignment %d, because its level %s is missing. Put the file back under that name, or withdraw it.", i+1, a.Level))
		}
	}
}

func (sc *Screens) describe(s *session.Session, args []string) error {
	if len(args) < 3 {
		return session.ErrUsage
	}
	class, err := sc.findClass(s, args[0])
	if err != nil {
		return err
	}
	a, err := sc.services.School.Describe(s.Context(), sc.actor(), class, args[1], freeText(args[2:]))
	switch {
	case err != nil:
		return err
	case a.Instructions == "":
		s.Print(styled.Textf(styled.Good, "%s now has no instructions.", a.Title()))
	default:
		s.Print(styled.Textf(styled.Good, "The instructions for %s are now: ", a.Title()).And(styled.Normal, a.Instructions))
	}
	return nil
}

// freeText joins the last words of a command, and takes off any quotation marks that enclose them all.
func freeText(words []string) string {
	text := strings.Join(words, " ")
	if strings.Count(text, `"`) == 2 && strings.HasPrefix(text, `"`) && strings.HasSuffix(text, `"`) {
		return strings.Trim(text, `"`)
	}
	return text
}

func (sc *Screens) copyClass(s *session.Session, r classRequest) error {
	copied, err := sc.services.School.CopyClass(s.Context(), sc.actor(), r.class, r.args[0])
	if err != nil {
		return err
	}
	s.Print(styled.Text(styled.Good, copied.Summary(r.class)))
	s.Print(numberedAssignments(copied.Class, copied.Assignments, false)...)
	printRemarks(s, copied.Remarks())
	s.Print(enrolAdvice(copied.Class))
	return nil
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
		s.Print(styled.Textf(styled.Good, "%s is no longer assigned to %s. Assigning it again brings its marks back.", a.Key(), class.Name))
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
		s.Print(styled.Text(styled.Good, extension.Summary()))
		printRemarks(s, extension.Remarks())
	}
	return err
}
