package school_test

import (
	"errors"
	"strings"
	"testing"

	"warren/internal/app/school"
	"warren/internal/testkit/apptest"
)

func TestARefusedAssignmentNamesTheTermAndSavesNothing(t *testing.T) {
	s := apptest.New(t)
	teacher := s.NewTeacher()
	class := s.NewClass(teacher, "7b")
	s.Assign(teacher, class, school.AssignRequest{Level: "fork", Task: "taken"})

	for _, c := range []struct {
		term    string
		request school.AssignRequest
	}{
		{"as", school.AssignRequest{Level: "corridor", Task: "two words"}},
		{"as", school.AssignRequest{Level: "corridor", Task: "TAKEN", OnlyNew: true}},
		{"level", school.AssignRequest{Level: "nowhere", Task: "new"}},
		{"level", school.AssignRequest{Level: "maze:1x1", Task: "new", Own: true}},
		{"points", school.AssignRequest{Level: "fork", Task: "new", Points: new(-1.0)}},
		{"due", school.AssignRequest{Level: "fork", Task: "new", Due: new("soon")}},
		{"opens", school.AssignRequest{Level: "fork", Task: "new", Opens: new("soon")}},
		{"max-moves", school.AssignRequest{Level: "fork", Task: "new", MaxMoves: new(1)}},
		{"fog", school.AssignRequest{Level: "manhunt", Task: "new", Own: true, Fog: true}},
		{"instructions", school.AssignRequest{Level: "fork", Task: "new", Instructions: new(strings.Repeat("x", 2001))}},
	} {
		_, err := s.School.Assign(t.Context(), teacher.Actor(), class, c.request)
		refusal, _ := errors.AsType[school.TermError](err)
		apptest.Equal(t, "the term at fault", refusal.Term, c.term)
		apptest.Refused(t, err, refusal.Text)
	}
	list := apptest.Must(s.School.Assignments(t.Context(), teacher.Actor(), class))(t)
	apptest.Equal(t, "the assignments", len(list), 1)
	apptest.Equal(t, "the level of the first", list[0].Level, "fork")
}

func TestASuggestedNameIsValidAndFree(t *testing.T) {
	others := []school.Assignment{{Task: "Lab"}, {Task: "lab-2"}, {Level: "fork"}}
	for level, want := range map[string]string{
		"held/exam": "exam", "week 1/the end": "the-end", "maze:21x21": "maze-21x21", "lab": "lab-3", "fork": "fork-2",
		"12": "task", "name": "task", "<b>": "task", strings.Repeat("x", 40): "task",
	} {
		apptest.Equal(t, "the name for "+level, school.SuggestTaskName(level, others), want)
	}
}
