package school

import (
	"slices"
	"strings"
	"testing"

	"warren/internal/app/school/roster"
	"warren/internal/store"
)

func TestEachMemberMatchesAtMostOneRow(t *testing.T) {
	fresh, corrected, err := matchStudents(
		[]roster.Student{{Name: "Al Ho", ID: ""}, {Name: "Al Ho", ID: ""}, {Name: "Bo Li", ID: "7"}, {Name: "Bo Li", ID: "9"}, {Name: "Cy Wu", ID: "3"}, {Name: "Di Ek", ID: "4"}},
		[]store.Student{{RealName: "al ho"}, {RealName: "Bo Li", StudentID: "007"}, {RealName: "Cy Woo", StudentID: "3"}, {RealName: "Di Ek"}})
	if err != nil || !slices.Equal(fresh, []roster.Student{{Name: "Al Ho", ID: ""}, {Name: "Bo Li", ID: "9"}}) {
		t.Errorf("the new students are %v, %v", fresh, err)
	}
	if !slices.Equal(corrected, []store.Student{{RealName: "Cy Wu", StudentID: "3"}, {RealName: "Di Ek", StudentID: "4"}}) {
		t.Errorf("the corrections are %v", corrected)
	}
}

func TestAMembersIDIsNotGivenToAnotherPerson(t *testing.T) {
	_, _, err := matchStudents([]roster.Student{{Name: "Bo Li", ID: "1"}}, []store.Student{{RealName: "Ann Lee", StudentID: "1"}})
	if err == nil || !strings.Contains(err.Error(), "belongs to Ann Lee") {
		t.Errorf("the error is %v", err)
	}
}
