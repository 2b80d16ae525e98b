package marks

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"warren/internal/app/school"
	"warren/internal/text/safe"
	"warren/internal/web/teacher/page"
)

// This file turns an assignment's terms into the fields of a form, and back.

// A termsForm holds what the fields start with.
type termsForm struct {
	task
	DueFields, OpensFields     dateFields
	MaxMovesField, WithinField string
	// Zone is the server's time zone.
	Zone string
}

func formFor(a school.Assignment) termsForm {
	form := termsForm{task: task{a}, DueFields: fieldsOf(a.Due), OpensFields: fieldsOf(a.Opens), Zone: time.Now().Format("MST")}
	if a.MaxMoves > 0 {
		form.MaxMovesField = strconv.Itoa(a.MaxMoves)
	}
	if a.Within != nil {
		form.WithinField = strconv.Itoa(*a.Within)
	}
	return form
}

// dateFields are a date and its time of day, each of which may be empty.
type dateFields struct{ Date, Time string }

// fieldsOf leaves out the time of a date that was given as a whole day.
func fieldsOf(t time.Time) dateFields {
	date, clock, _ := strings.Cut(school.FormatTime(t), " ")
	if endOfDay, err := school.ParseDue(date, t.Location()); err == nil && endOfDay.Equal(t) {
		clock = ""
	}
	return dateFields{date, clock}
}

func readDate(r *page.Request, field string) dateFields {
	return dateFields{r.Value(field), r.Value(field + "-time")}
}

// text returns the date as the service reads it.
func (d dateFields) text() string { return strings.TrimSpace(d.Date + " " + d.Time) }

// unless returns the date's text, or nil if it is empty or is the same as another.
func (d dateFields) unless(same dateFields) *string {
	if d == same || d.text() == "" {
		return nil
	}
	return new(d.text())
}

// A numberReader reads a form's numbers, and keeps the first error. An empty field gives nil.
type numberReader struct {
	request *page.Request
	err     error
}

func (n *numberReader) whole(field string) *int {
	return readNumber(n, field, strconv.Atoi, "This takes a whole number.")
}

func (n *numberReader) decimal(field string) *float64 {
	return readNumber(n, field, func(text string) (float64, error) { return strconv.ParseFloat(text, 64) }, "This takes a number, such as 7.5.")
}

func readNumber[T int | float64](n *numberReader, field string, parse func(string) (T, error), refusal safe.Error) *T {
	text := n.request.Value(field)
	if text == "" {
		return nil
	}
	number, err := parse(text)
	if err != nil {
		n.err = cmp.Or(n.err, page.InField(field, refusal))
	}
	return &number
}

// readTerms reads the fields that the forms for a new assignment and for a revision share.
func readTerms(r *page.Request) (school.AssignRequest, error) {
	fields := numberReader{request: r}
	request := school.AssignRequest{
		Due: readDate(r, "due").unless(dateFields{}), Opens: readDate(r, "opens").unless(dateFields{}),
		Points: fields.decimal("points"), Late: fields.whole("late"), MaxMoves: fields.whole("max-moves"), Within: fields.whole("within"),
		Bot: r.Checked("bot"), Fog: r.Checked("fog"), Instructions: new(r.Value("instructions")),
	}
	return request, fields.err
}

// readRevision reads the form of an assignment that the class has.
func readRevision(r *page.Request, old school.Assignment) (school.Revision, error) {
	set, err := readTerms(r)
	revision := school.Revision{
		NoDue: set.Due == nil, NoMaxMoves: set.MaxMoves == nil, NoWithin: set.Within == nil, NoBot: !set.Bot, NoFog: !set.Fog,
	}
	// The fields are only to the minute, so a date that was left alone must not be set again.
	set.Due, set.Opens = readDate(r, "due").unless(fieldsOf(old.Due)), readDate(r, "opens").unless(fieldsOf(old.Opens))
	set.Fog = set.Fog && !old.Fog // asking for fog needs the level, which may be missing

	fields := numberReader{request: r, err: err}
	if old.Fresh > 0 {
		set.Fresh, revision.NoBot = fields.whole("count"), false
	} else if old.Program > 0 {
		set.Program, revision.NoBot = fields.whole("count"), false
	}
	revision.Set = set
	return revision, fields.err
}
