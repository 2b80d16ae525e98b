package school_test

import (
	"fmt"
	"testing"
	"time"

	"warren/internal/app"
	"warren/internal/app/school"
	"warren/internal/testkit/apptest"
)

func enrolIn(class school.Class, student *apptest.Client) error {
	_, err := student.Enrol(student.Context, class.Code)
	return err
}

func TestAConnectionEnrolsEightTimesAndThenOnceAMinute(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		network := c.Guest().Network
		inNewChannel := func(number int) *apptest.Client {
			student := c.ConnectOn(network, app.Client{})
			apptest.Must(student.Register(student.Context, fmt.Sprint("Pupil", 200+number)))(t)
			return student
		}
		for number := range 8 {
			student := inNewChannel(number)
			apptest.Check(t, enrolIn(c.class, student))
			apptest.Check(t, enrolIn(c.class, student)) // being in the class already does not count
		}
		ninth, tenth := inNewChannel(8), inNewChannel(9)
		apptest.Refused(t, enrolIn(c.class, ninth), "too many enrolments")
		c.Student("Ann", c.class)

		time.Sleep(time.Minute)
		apptest.Check(t, enrolIn(c.class, ninth))
		apptest.Refused(t, enrolIn(c.class, tenth), "too many enrolments")
		apptest.Equal(t, "the size of the class", len(c.students()), 10)
	})
}

func TestAClassTakesThreeHundredAtOnceAndThenTwoASecond(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		for number := range 300 {
			c.Student(fmt.Sprint("Pupil", 200+number), c.class).Disconnect()
		}
		ann, bo := c.Student("Ann"), c.Student("Bo")
		for range 10 { // a refusal by the class does not use up the connection's pace
			apptest.Refused(t, enrolIn(c.class, ann), "too many enrolments")
		}
		apptest.Check(t, enrolIn(c.NewClass(c.NewTeacher(), "8c"), ann))

		time.Sleep(time.Second / 2)
		apptest.Check(t, enrolIn(c.class, ann))
		apptest.Refused(t, enrolIn(c.class, bo), "too many enrolments")
	})
}

func TestOnlyATeacherCanAddToAClassOfAThousand(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		c.Database.Exec(t, `
			WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 999)
			INSERT INTO players (id, name, upper_key, lower_key, pass_hash, created)
			SELECT 'p' || n, 'P' || n, 'P' || n, 'p' || n, '', 0 FROM numbers`)
		c.Database.Exec(t, `INSERT INTO students (class_id, player_id, real_name, student_id) SELECT c.id, p.id, '', '' FROM classes c, players p`)
		ann, bo := c.Student("Ann", c.class), c.Student("Bo")
		apptest.Refused(t, enrolIn(c.class, bo), "7b is full")
		apptest.Check(t, enrolIn(c.class, ann))
		apptest.Equal(t, "the size of the class", len(c.students()), 1000)

		apptest.Must(c.School.AddStudent(t.Context(), c.teacher, c.class, "Bo"))(t)
		apptest.Equal(t, "the size with the teacher's addition", len(c.students()), 1001)
	})
}

func TestEnrolmentStaysOffUntilATeacherTurnsItOn(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		ctx, ann := t.Context(), c.Student("Ann", c.class)
		apptest.Refused(t, c.School.SetEnrolment(ctx, ann.Actor(), c.class, false), "teachers only")
		apptest.Check(t, c.School.SetEnrolment(ctx, c.teacher, c.class, false))
		apptest.Check(t, enrolIn(c.class, ann))

		c.Restart()
		bo := c.Student("Bo", c.NewClass(c.NewTeacher(), "8c"))
		apptest.Refused(t, enrolIn(c.class, bo), "turned off")
		apptest.Equal(t, "the class", c.students(), []string{"Ann"})

		apptest.Check(t, c.School.SetEnrolment(ctx, c.teacher, c.class, true))
		apptest.Check(t, enrolIn(c.class, bo))
		apptest.Equal(t, "the class", c.students(), []string{"Ann", "Bo"})
	})
}
