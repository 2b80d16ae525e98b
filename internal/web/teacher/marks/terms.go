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
	// Clock is the server's time of day, with its zone.
	Clock string
}

func formFor(a school.Assignment) termsForm {
	form := termsForm{task: task{a}, DueFields: fieldsOf(a.Due), OpensFields: fieldsOf(a.Opens), Clock: time.Now().Format("15:04 MST")}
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

// A numberReader reads a form's numbers, and keeps the first error. An empty field gives nil.
type numberReader struct {
	value func(field string) string
	err   error
}

func (n *numberReader) whole(field string) *int {
	return readNumber(n, field, strconv.Atoi, "This takes a whole number.")
}

func (n *numberReader) decimal(field string) *float64 {
	return readNumber(n, field, func(text string) (float64, error) { return strconv.ParseFloat(text, 64) }, "This takes a number, such as 7.5.")
}

func readNumber[T int | float64](n *numberReader, field string, parse func(string) (T, error), refusal safe.Error) *T {
	text := n.value(field)
	if text == "" {
		return nil
	}
	number, err := parse(text)
	if err != nil {
		n.err = cmp.Or(n.err, page.InField(field, refusal))
	}
	return &number
}

// readTerms reads the fields that the forms for a new assignment and for a revision share. It leaves
// out the terms whose fields are empty, or are not wanted.
func readTerms(r *page.Request, wanted func(field string) bool) (school.AssignRequest, error) {
	numbers := numberReader{value: func(field string) string {
		if !wanted(field) {
			return ""
		}
		return r.Value(field)
	}}
	date := func(field string) *string {
		// A time that was left beside an emptied date does not count.
		if typed := readDate(r, field); typed.text() != "" && (wanted(field+"-time") || (wanted(field) && typed.Date != "")) {
			return new(typed.text())
		}
		return nil
	}
	request := school.AssignRequest{
		Due: date("due"), Opens: date("opens"), Bot: wanted("bot") && r.Checked("bot"), Fog: wanted("fog") && r.Checked("fog"),
		Points: numbers.decimal("points"), Late: numbers.whole("late"), MaxMoves: numbers.whole("max-moves"), Within: numbers.whole("within"),
	}
	if wanted("instructions") {
		request.Instructions = new(r.Value("instructions"))
	}
	return request, numbers.err
}

// readRevision reads what a teacher has changed in the form of an assignment that the class has.
func readRevision(r *page.Request, old school.Assignment) (school.Revision, error) {
	set, err := readTerms(r, r.Changed)
	numbers := numberReader{value: r.Value, err: err}
	if r.Changed("count") && old.Fresh > 0 {
		set.Fresh = numbers.whole("count")
	} else if r.Changed("count") {
		set.Program = numbers.whole("count")
	}
	// With no opening date, the work is open. If it is already, a later date would stop its games from counting.
	if r.Changed("opens") && set.Opens == nil && old.Opens.After(time.Now()) {
		set.Opens = new("now")
	}
	return school.Revision{
		Set: set, NoDue: r.Changed("due") && set.Due == nil, NoBot: r.Changed("bot") && !set.Bot, NoFog: r.Changed("fog") && !set.Fog,
		NoMaxMoves: r.Changed("max-moves") && set.MaxMoves == nil, NoWithin: r.Changed("within") && set.Within == nil,
	}, numbers.err
}
