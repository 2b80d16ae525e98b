package school

import (
	"fmt"
	"strings"

	"warren/internal/play/render"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// A Remark is something that a teacher should know about what they have done.
type Remark struct {
	// Text suits any front end. It names a term by its option, such as --points.
	Text string
	// Advice says what to type next, so it is only for the prompt. It may be empty.
	Advice string
}

func (r Remark) String() string { return strings.TrimSpace(r.Text + " " + r.Advice) }

// A TermError refuses one part of a request, so that a form can say which of its fields is wrong.
// It wraps a [safe.Error] that has the whole remark.
type TermError struct {
	// Term is the name of an option without its dashes, or of an argument, such as "level", "mark" or "name".
	Term string
	Remark
}

func (e TermError) Error() string { return e.String() }

func (e TermError) Unwrap() error { return safe.Error(e.String()) }

func badTerm(term, format string, args ...any) TermError {
	return TermError{term, Remark{Text: fmt.Sprintf(format, args...)}}
}

func (e TermError) withAdvice(format string, args ...any) TermError {
	e.Advice = fmt.Sprintf(format, args...)
	return e
}

// blame turns a refusal into a [TermError], unless it is one already. It returns any other error as it is.
func blame(term string, err error) error {
	if refusal, isPlain := err.(safe.Error); isPlain { //nolint:errorlint // a wrapped refusal may be a TermError
		return badTerm(term, "%s", refusal)
	}
	return err
}

var levelsSeen = Remark{
	"The work was due for everyone, so students may have seen its hidden levels.", "For new ones, use revise with another number for --program.",
}

// Remarks says what the new terms mean for the students.
func (a Assigned) Remarks() (remarks []Remark) {
	add := func(applies bool, text, advice string) {
		if applies {
			remarks = append(remarks, Remark{text, advice})
		}
	}
	const useWithin = "A named assignment (--as NAME) can have --within PERCENT instead, which suits each level."
	add(a.Restored, "It had been withdrawn, and is back with its marks and extensions.", "For a fresh start, give it a new name with --as.")
	add(a.Lowered > 0, "That lowers or removes the marks of "+render.Count(a.Lowered, "student")+". No game is lost: the old terms bring them back.", "")
	add(a.Regrade > 0, "That leaves "+render.Count(a.Regrade, "student")+" with no points until you run warren grade again.", "")
	add(a.LevelsSeen, levelsSeen.Text, levelsSeen.Advice)
	add(a.NotRescaled > 0, "The new points do not rescale the "+render.Count(a.NotRescaled, "mark")+" that you set by hand.", "")
	if len(a.KeptMarks) > 0 {
		add(true, "Marks that were set or excused by hand for the old level are kept for "+styled.List(a.KeptMarks, "and")+".", "To clear one, use mark with auto.")
	}
	add(a.Overdue && a.Program > 0, "That date has passed, so every hand-in from now on is late, and students can see the hidden levels once no extension is left.", "")
	add(a.Overdue && a.Program == 0, "That date has passed, so every win from now on is late.", "")
	add(a.MayNeedMoreMoves, "Generated levels differ in length, and some may need more moves than that.", useWithin)
	add(a.Impossible > 0, fmt.Sprintf("That is impossible for %d of %s, whose levels need more moves.", a.Impossible, render.Count(a.Students, "student")), useWithin)
	return remarks
}

// Summary says who has until when.
func (e Extension) Summary() string {
	return fmt.Sprintf("%s has until %s for %s.", e.Student.Name, FormatTime(e.Due), e.Assignment.Key())
}

// Remarks says what else the extension changes.
func (e Extension) Remarks() (remarks []Remark) {
	if e.CountingVersion > 0 {
		remarks = append(remarks, Remark{Text: fmt.Sprintf("Version %d of their program now counts, even if it scores less. It may need warren grade.", e.CountingVersion)})
	}
	if e.LevelsSeen {
		remarks = append(remarks, levelsSeen)
	}
	return remarks
}

// Summary says what the mark now is.
func (m Marked) Summary() string {
	return fmt.Sprintf("%s, %s: %s.", m.Student.Name, m.Assignment.Title(), m.Mark.Describe())
}
