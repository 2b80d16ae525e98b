package school

import (
	"cmp"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"warren/games"
	"warren/internal/store"
	"warren/internal/text/safe"
)

// Unless a teacher says otherwise, an assignment is worth DefaultPoints, and late work earns DefaultLate percent of them.
const (
	DefaultPoints = 10
	DefaultLate   = 100
)

// The limits of an assignment's terms.
const (
	maxPoints = 1000
	maxFresh  = 100
	maxHidden = 100
	maxWithin = 1000
)

var (
	validTaskName = regexp.MustCompile(`^[\p{L}\p{Nd}][\p{L}\p{M}\p{Nd}_.-]{0,39}$`)
	// reservedTaskNames head the columns that say who a student is, in one export or another.
	reservedTaskNames = []string{"name", "id", "player", "student", "section", "email"}
)

// checkTaskName checks the name that a teacher gives an assignment, which may be empty.
func checkTaskName(name string) error {
	switch {
	case name == "":
		return nil
	case !validTaskName.MatchString(name):
		return safe.Error("An assignment's name is one word of up to 40 letters and digits. It may also hold - _ . after the first.")
	case !strings.ContainsFunc(name, unicode.IsLetter):
		return safe.Error("An assignment's name needs a letter, since a number stands for its place in the list.")
	case slices.Contains(reservedTaskNames, strings.ToLower(name)):
		return safe.Errorf("An assignment cannot be called %s, since an export has a column of that name.", name)
	}
	return nil
}

var notInTaskName = regexp.MustCompile(`[^\p{L}\p{M}\p{Nd}_.-]+`)

// SuggestTaskName returns a name for a new assignment on a level, which none of the others has.
func SuggestTaskName(level string, others []Assignment) string {
	base := notInTaskName.ReplaceAllString(path.Base(level), "-")
	if checkTaskName(base+"-999") != nil || checkTaskName(base) != nil {
		base = "task"
	}
	name := base
	for n := 2; slices.ContainsFunc(others, func(a Assignment) bool { return strings.EqualFold(a.Title(), name) }); n++ {
		name = base + "-" + strconv.Itoa(n)
	}
	return name
}

// isPoints reports whether a number is from 0 to most, with at most two decimal places.
func isPoints(points, most float64) bool {
	return !math.Signbit(points) && points <= most && math.Round(points*100)/100 == points
}

func isOutside(value *int, least, most int) bool {
	return value != nil && (*value < least || *value > most)
}

// valueOr returns what a pointer points to, or another value if it is nil.
func valueOr[T int | float64](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}

// applyTo checks the terms that a request gives, and returns the assignment with those changed.
func (r AssignRequest) applyTo(a store.Assignment) (_ store.Assignment, err error) {
	switch {
	case isOutside(r.MaxMoves, 1, math.MaxInt):
		return a, badTerm("max-moves", "--max-moves takes a number from 1 up.")
	case isOutside(r.Fresh, 1, maxFresh):
		return a, badTerm("fresh", "--fresh takes a number from 1 to %d.", maxFresh)
	case isOutside(r.Program, 1, maxHidden):
		return a, badTerm("program", "--program takes the number of hidden levels, from 1 to %d.", maxHidden)
	case r.Program != nil && a.Task == "":
		return a, safe.Error("Students hand a program in under the assignment's name. Give it one with --as NAME.")
	case (r.Program != nil || a.Program > 0) && (r.Own || r.Fresh != nil || r.MaxMoves != nil || r.Within != nil):
		return a, badTerm("program", "A program is scored against a par on levels that the class shares, with no limit on its moves.").
			withAdvice("Leave out --own, --fresh, --max-moves and --within.")
	case isOutside(r.Late, 0, 100):
		return a, badTerm("late", "--late takes the percentage of the points that late work earns, from 0 to 100.")
	case isOutside(r.Within, 0, maxWithin):
		return a, badTerm("within", "--within takes the percentage by which a win may be longer than the shortest, from 0 to %d.", maxWithin)
	case r.Points != nil && !isPoints(*r.Points, maxPoints):
		return a, badTerm("points", "--points takes a number from 0 to %d, with at most two decimal places.", maxPoints)
	case r.Own && r.Fresh != nil:
		return a, safe.Error("Choose --own or --fresh, not both.")
	case a.Task == "" && (r.Opens != nil || r.Within != nil || r.Fog):
		return a, safe.Error("Only a named assignment has --opens, --within or --fog. Make one with assign and --as NAME.")
	}
	a.MaxMoves, a.Fresh, a.Program = valueOr(r.MaxMoves, a.MaxMoves), valueOr(r.Fresh, a.Fresh), valueOr(r.Program, a.Program)
	a.Points, a.Late, a.Within = valueOr(r.Points, a.Points), valueOr(r.Late, a.Late), cmp.Or(r.Within, a.Within)
	a.Own, a.Bot, a.Fog = a.Own || r.Own, a.Bot || r.Bot || a.Fresh > 0 || a.Program > 0, a.Fog || r.Fog
	if r.Due != nil {
		if a.Due, err = ParseDue(*r.Due, time.Local); err != nil {
			return a, blame("due", err)
		}
	}
	if r.Opens != nil {
		if a.Opens, err = parseOpening(*r.Opens, time.Local); err != nil {
			return a, blame("opens", err)
		}
	}
	if r.Instructions != nil {
		a.Instructions, err = cleanInstructions(*r.Instructions)
	}
	return a, err
}

// checkDates refuses an assignment that would be due before it opens. One that is open already
// may be given any due date, unless the request gives its opening date too.
func (r AssignRequest) checkDates(a store.Assignment) error {
	if (r.Opens != nil || !isOpen(a)) && isLate(a.Opens, a.Due) {
		return badTerm("due", "It would open at %s, after it is due at %s.", FormatTime(a.Opens), FormatTime(a.Due))
	}
	return nil
}

func checkWinnable(a store.Assignment, level string, shortest int) error {
	if a.MaxMoves > 0 && a.MaxMoves < shortest {
		return badTerm("max-moves", "Nobody could do that: the shortest win of %s is %d moves.", level, shortest)
	}
	return nil
}

// applyTo returns an assignment as the revision leaves it.
func (r Revision) applyTo(a store.Assignment) (store.Assignment, error) {
	set := r.Set
	switch {
	case (set.Own && !a.Own) || (set.Fresh != nil && a.Fresh == 0) || (set.Program != nil && a.Program == 0):
		return a, safe.Error("That would give the students other levels. Make a new assignment, with assign and --as NAME.")
	case r.NoBot && a.Program > 0:
		return a, safe.Error("Hidden levels are always played by a program.")
	case r.NoBot && a.Fresh > 0:
		return a, safe.Error("Fresh levels are always played by a bot.")
	case (r.NoDue && set.Due != nil) || (r.NoMaxMoves && set.MaxMoves != nil) || (r.NoWithin && set.Within != nil) || (r.NoBot && set.Bot) || (r.NoFog && set.Fog):
		return a, safe.Error("That both sets and removes the same term.")
	}
	if r.NoDue {
		a.Due = time.Time{}
	}
	if r.NoMaxMoves {
		a.MaxMoves = 0
	}
	if r.NoWithin {
		a.Within = nil
	}
	a.Bot, a.Fog = a.Bot && !r.NoBot, a.Fog && !r.NoFog
	return set.applyTo(a)
}

// A Change is a term of an assignment that has a new value. Term is the name of its option.
type Change struct{ Term, From, To string }

func changesBetween(before, after store.Assignment) (changes []Change) {
	const none = "none"
	date := func(t time.Time) string { return cmp.Or(FormatTime(t), none) }
	number := func(n int) string {
		if n == 0 {
			return none
		}
		return strconv.Itoa(n)
	}
	percent := func(n *int) string {
		if n == nil {
			return none
		}
		return strconv.Itoa(*n) + "%"
	}
	onOff := map[bool]string{true: "on", false: "off"}
	for _, c := range []Change{
		{"level", before.Level, after.Level},
		{"--opens", date(before.Opens), date(after.Opens)},
		{"--due", date(before.Due), date(after.Due)},
		{"--points", FormatPoints(before.Points), FormatPoints(after.Points)},
		{"--late", percent(&before.Late), percent(&after.Late)},
		{"--max-moves", number(before.MaxMoves), number(after.MaxMoves)},
		{"--within", percent(before.Within), percent(after.Within)},
		{"--bot", onOff[before.Bot], onOff[after.Bot]},
		{"--own", onOff[before.Own], onOff[after.Own]},
		{"--fresh", number(before.Fresh), number(after.Fresh)},
		{"--program", number(before.Program), number(after.Program)},
		{"--fog", onOff[before.Fog], onOff[after.Fog]},
	} {
		if c.From != c.To {
			changes = append(changes, c)
		}
	}
	return changes
}

// moveLimit returns the most moves in which a win counts, on a level with the given shortest win.
func moveLimit(a store.Assignment, shortest int) int {
	limit := cmp.Or(a.MaxMoves, math.MaxInt)
	if a.Within != nil {
		limit = min(limit, shortest*(100+*a.Within)/100)
	}
	return limit
}

// unmetTerm says which term on fog or length a win does not meet, or returns "" if it meets them.
func unmetTerm(a store.Assignment, win store.Played) string {
	switch limit := moveLimit(a, win.Shortest); {
	case a.Fog && !win.Fog:
		return "only games in fog count"
	case win.Moves > limit:
		return "a win counts only in " + strconv.Itoa(limit) + " moves or fewer"
	}
	return ""
}

// meetsTerms reports whether one of an assignment's attempts is a win that counts.
func meetsTerms(a store.Assignment, game store.Played) bool {
	return game.Status == games.Won && unmetTerm(a, game) == ""
}
