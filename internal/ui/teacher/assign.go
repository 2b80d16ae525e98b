package teacher

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"warren/internal/app/school"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

const (
	maxAssignments = 200 // in one class
	maxFresh       = 100
)

var assignmentCommands = []command{
	{"assign", "CLASS [LEVEL] [--OPTION...]", "Set work: --due DATE, --max-moves N, --bot, --own, --fresh N", (*Desk).assign},
	{"unassign", "CLASS LEVEL", "Withdraw an assignment", (*Desk).unassign},
	{"extend", "CLASS LEVEL PLAYER DATE", "Give a student more time", (*Desk).extend},
	{"progress", "CLASS [--json]", "Show students by assignments", (*Desk).progress},
	{"export", "CLASS", "Give the marks as CSV", (*Desk).export},
	{"heatmap", "CLASS LEVEL [--json]", "Show where a class went wrong", (*Desk).heatmap},
}

var (
	dateWord = regexp.MustCompile(`\d-\d\d?$`)
	timeWord = regexp.MustCompile(`^\d\d?[:.]\d`)
	seedless = regexp.MustCompile(`^(maze|manhunt|world)(:\d+x\d+)?$`)
)

// joinTimes makes one argument of a date and the time after it.
func joinTimes(args []string) []string {
	var joined []string
	for i, arg := range args {
		if i > 0 && dateWord.MatchString(args[i-1]) && timeWord.MatchString(arg) {
			joined[len(joined)-1] += " " + arg
		} else {
			joined = append(joined, arg)
		}
	}
	return joined
}

func (d *Desk) assign(s *session.Session, args []string) error {
	var a store.Assignment
	flags := controls.NewFlags()
	due, asJSON := flags.String("due", "", ""), flags.Bool("json", false, "")
	flags.IntVar(&a.MaxMoves, "max-moves", 0, "")
	flags.IntVar(&a.Fresh, "fresh", 0, "")
	flags.BoolVar(&a.Bot, "bot", false, "")
	flags.BoolVar(&a.Own, "own", false, "")
	words, err := controls.Parse(flags, joinTimes(args))
	if err != nil || len(words) == 0 {
		return session.ErrUsage
	}
	class, err := d.class(s.Context(), words[0])
	switch {
	case err != nil:
		return err
	case len(words) == 1 && (flags.NFlag() == 0 || (flags.NFlag() == 1 && *asJSON)):
		return d.listAssignments(s, class, *asJSON)
	case len(words) == 1 || *asJSON:
		return session.ErrUsage
	case flags.Changed("max-moves") && a.MaxMoves < 1:
		return safe.Error("--max-moves takes a number from 1 up.")
	case flags.Changed("fresh") && (a.Fresh < 1 || a.Fresh > maxFresh):
		return safe.Errorf("--fresh takes a number from 1 to %d.", maxFresh)
	case a.Own && a.Fresh > 0:
		return safe.Error("Choose --own or --fresh, not both.")
	case flags.Changed("due"):
		if a.Due, err = school.ParseDue(*due, time.Local); err != nil {
			return err
		}
	}
	a.ClassID, a.Bot = class.ID, a.Bot || a.Fresh > 0
	if a.Level, err = d.levelFor(a, strings.Join(words[1:], " ")); err != nil {
		return err
	}
	a.Name = school.PlayName(a)
	return d.saveAssignment(s, class, a)
}

// levelFor gives the one spelling of the level that a teacher typed.
func (d *Desk) levelFor(a store.Assignment, typed string) (string, error) {
	if school.Seeded(a) {
		return d.recipe(typed)
	}
	entry, err := d.Levels.Find(typed, "")
	switch {
	case err != nil && seedless.MatchString(strings.ToLower(typed)):
		err = safe.Errorf("Add --own to give each student a %s of their own, or name one level.", typed)
	case err == nil && a.MaxMoves > 0 && a.MaxMoves < entry.Shortest:
		err = safe.Errorf("Nobody could do that: the shortest win of %s is %d moves.", entry.Name, entry.Shortest)
	}
	return entry.Name, err
}

func (d *Desk) recipe(typed string) (string, error) {
	if typed = strings.ToLower(typed); !seedless.MatchString(typed) {
		return "", safe.Error("With --own or --fresh, name a game and perhaps a size: maze, maze:21x21, manhunt or world.")
	}
	sample, err := d.Levels.Find(typed+":1", "")
	return strings.TrimSuffix(sample.Name, ":1"), err
}

func (d *Desk) saveAssignment(s *session.Session, class store.Class, a store.Assignment) error {
	existing, err := d.Store.Assignments(s.Context(), class.ID)
	if err != nil {
		return err
	}
	heading := "Assigned to " + class.Name + ": "
	if slices.ContainsFunc(existing, func(old store.Assignment) bool { return old.Level == a.Level }) {
		heading = "New terms for " + class.Name + ": "
	} else if len(existing) >= maxAssignments {
		return safe.Errorf("A class has at most %d assignments. Withdraw one with unassign.", maxAssignments)
	}
	if err := d.Store.Assign(s.Context(), a); err != nil {
		return err
	}
	s.Print(styled.Text(styled.Good, heading+describeAssignment(a)+"."))
	if !a.Due.IsZero() && a.Due.Before(time.Now()) {
		s.Remark("That date has passed, so every win from now on is late.")
	}
	if school.Seeded(a) && a.MaxMoves > 0 {
		s.Remark("Generated levels differ in length, and some may need more moves than that.")
	}
	return nil
}
