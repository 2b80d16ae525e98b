package school_test

import (
	"strings"
	"testing"
	"time"

	"warren/internal/app/access"
	"warren/internal/app/school"
	"warren/internal/testkit/apptest"
)

// A classroom is a server with a teacher and an empty class called 7b.
type classroom struct {
	*apptest.Server
	t       *testing.T
	teacher access.Actor
	class   school.Class
}

func inClassroom(t *testing.T, test func(*testing.T, classroom)) {
	t.Helper()
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		teacher := s.NewTeacher()
		test(t, classroom{s, t, teacher.Actor(), s.NewClass(teacher, "7b")})
	})
}

// students describes each student as "player, real name, student ID".
func (c classroom) students() []string {
	c.t.Helper()
	return describeStudents(apptest.Must(c.School.Students(c.t.Context(), c.teacher, c.class))(c.t))
}

func describeStudents(students []school.Student) (rows []string) {
	for _, s := range students {
		rows = append(rows, strings.TrimRight(s.Player+", "+s.RealName+", "+s.StudentID, ", "))
	}
	return rows
}

func TestAClassHasAUniqueNameThatIsSafeInAFileName(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		ctx := t.Context()
		for _, name := range []string{"", "two words", "a/b", ".hidden", "-flag", strings.Repeat("a", 31)} {
			_, err := c.School.NewClass(ctx, c.teacher, name)
			apptest.Refused(t, err, "one word")
		}
		_, err := c.School.NewClass(ctx, c.teacher, "7B")
		apptest.Refused(t, err, "already")
		_, err = c.School.Class(ctx, c.teacher, "6a")
		apptest.Refused(t, err, "no class called")
		apptest.Equal(t, "the class 7B", apptest.Must(c.School.Class(ctx, c.teacher, "7B"))(t), c.class)

		c.Student("Ann", c.class)
		first := apptest.Must(c.School.NewClass(ctx, c.teacher, "6a"))(t)
		apptest.Equal(t, "the classes", apptest.Must(c.School.Classes(ctx, c.teacher))(t), []school.ClassSummary{
			{Class: first, Owner: "staff"}, {Class: c.class, Students: 1, Owner: "staff"},
		})
	})
}

func TestANamedPlayerEnrolsWithTheCodeHoweverItIsTyped(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		ctx, ann, code := t.Context(), c.Student("Ann").Actor(), c.class.Code
		for _, actor := range []access.Actor{c.Guest().Actor(), c.teacher} {
			_, err := c.School.Enrol(ctx, actor, code)
			apptest.Refused(t, err, "need a name")
		}
		for i, typed := range []string{strings.ToLower(code), strings.ReplaceAll(code, "-", " "), strings.ReplaceAll(code, "-", "")} {
			apptest.Equal(t, typed, apptest.Must(c.School.Enrol(ctx, ann, typed))(t), school.Enrolment{ClassName: "7b", Already: i > 0})
		}
		apptest.Equal(t, "the students", c.students(), []string{"Ann"})
	})
}

func TestAWrongOrReplacedCodeIsRefusedAfterASecond(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		ctx, ann := t.Context(), c.Student("Ann").Actor()
		code := apptest.Must(c.School.ReplaceCode(ctx, c.teacher, c.class))(t)
		for _, typed := range []string{c.class.Code, "", "é"} {
			began := time.Now()
			_, err := c.School.Enrol(ctx, ann, typed)
			apptest.Refused(t, err, "No class has that code")
			apptest.Equal(t, "the delay", time.Since(began), time.Second)
		}
		apptest.Must(c.School.Enrol(ctx, ann, code))(t)
	})
}

func TestAConnectedStudentIsToldOfEveryChangeToTheirClass(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		ctx, ann := t.Context(), c.Student("Ann")
		check := func(after string, want ...access.Class) {
			t.Helper()
			ann.ApplyOrders(ctx)
			apptest.Equal(t, "her classes after "+after, ann.Actor().Classes, want)
		}
		want := access.Class{ID: c.class.ID, Name: "7b"}
		apptest.Must(c.School.AddStudent(ctx, c.teacher, c.class, "ann"))(t)
		check("AddStudent", want)
		apptest.Check(t, c.School.SetChat(ctx, c.teacher, c.class, false))
		want.NoChat = true
		check("SetChat", want)
		apptest.Check(t, c.School.SetRankings(ctx, c.teacher, c.class, false))
		want.HideRankings = true
		check("SetRankings", want)
		apptest.Must(c.School.DropStudent(ctx, c.teacher, c.class, "ann"))(t)
		check("DropStudent")
		_, err := c.School.DropStudent(ctx, c.teacher, c.class, "ann")
		apptest.Refused(t, err, "Ann is not in 7b")

		apptest.Must(ann.Enrol(ctx, c.class.Code))(t)
		check("Enrol", want)
		ann.Win("corridor")
		apptest.Check(t, c.School.DeleteClass(ctx, c.teacher, c.class))
		check("DeleteClass")
		apptest.Equal(t, "the wins that she keeps", len(c.LogIn("Ann", ann.Pass).Solved(ctx)), 1)
	})
}
