package classes

import (
	"slices"
	"strings"

	"warren/internal/app/school"
	"warren/internal/text/accents"
	"warren/internal/web/teacher/page"
)

var studentsPage = parse("students")

func (p *pages) students(r *page.Request) error {
	all, err := p.School.Students(r.Context, r.Actor, r.Class)
	if err != nil {
		return err
	}
	if len(all) == 0 {
		return p.rosterForm(r)
	}
	duplicates, err := p.School.Duplicates(r.Context, r.Actor, r.Class)
	if err != nil {
		return err
	}
	assignments, err := p.School.Assignments(r.Context, r.Actor, r.Class)
	if err != nil {
		return err
	}
	return r.Show(studentsPage, struct {
		Total          int
		Shown          []school.Student
		Duplicates     []mergeOffer
		HasAssignments bool
	}{len(all), matching(all, r.Value("find")), mergeOffers(duplicates, all), len(assignments) > 0})
}

// A mergeOffer fills in the form that merges two players, as it is on the page of the one who is a member.
type mergeOffer struct {
	school.Duplicate
	Member, Other, Keep string
}

func mergeOffers(duplicates []school.Duplicate, members []school.Student) (offers []mergeOffer) {
	for _, d := range duplicates {
		if slices.ContainsFunc(members, func(s school.Student) bool { return s.Player == d.Into }) {
			offers = append(offers, mergeOffer{d, d.Into, d.Player, "this"})
		} else {
			offers = append(offers, mergeOffer{d, d.Player, d.Into, "other"})
		}
	}
	return offers
}

// matching returns the students whose details have every word of a search, whatever its accents and letter case.
func matching(students []school.Student, search string) []school.Student {
	words := strings.Fields(accents.Fold(search))
	return slices.DeleteFunc(slices.Clone(students), func(s school.Student) bool {
		details := accents.Fold(strings.Join([]string{s.RealName, s.Player, s.StudentID, s.Email, s.Section}, " "))
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(details, word) })
	})
}

func (p *pages) addPlayer(r *page.Request) error {
	r.Audit(r.Value("player"))
	who, err := p.School.AddStudent(r.Context, r.Actor, r.Class, r.Value("player"))
	if err != nil {
		return page.InField("player", err)
	}
	return r.Done(r.ClassURL(), who.Name+" is in "+r.Class.Name+".")
}
