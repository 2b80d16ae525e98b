//go:build unix

package school_test

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/app/school"
	"warren/internal/play/attempt"
	"warren/internal/store"
	"warren/internal/testkit/apptest"
)

const benchStudents = 1000

// assignTwenty sets ten named and ten unnamed assignments, in turn. Of each ten, one has own levels and one fresh ones.
func assignTwenty(s *apptest.Server, teacher *apptest.Client, class school.Class) (list []school.Assignment) {
	for i := range 20 {
		request := school.AssignRequest{Level: fmt.Sprint("maze:11x11:", i), Due: dueIn(time.Hour)}
		switch i {
		case 2, 13:
			request.Level, request.Own = "maze:11x11", true
		case 3, 12:
			request.Level, request.Fresh = "maze:13x13", new(10)
		}
		if i%2 == 1 {
			request.Task, request.Within = fmt.Sprint("lab", i), new(50)
		}
		list = append(list, s.Assign(teacher, class, request).Assignment)
	}
	return list
}

// fillClass gives each of 1,000 students some wins, dealt in turn to the assignments. All are
// instant, and take one route that is not the shortest, so that every flag is raised.
func fillClass(b *testing.B, s *apptest.Server, class school.Class, assignments []school.Assignment, each int) {
	b.Helper()
	ctx := b.Context()
	for i := range benchStudents {
		id := fmt.Sprint("p", i)
		apptest.Check(b, s.Store.AddPlayer(ctx, id, store.Name{Text: id, UpperKey: id, LowerKey: id}, "", ""))
		apptest.Must(s.Store.AddStudent(ctx, class.ID, id))(b)
		student := apptest.Must(s.Accounts.Load(ctx, access.Identity{ID: id, Named: true}))(b)
		var saved []store.Game
		for n := range each {
			if n < len(assignments) {
				saved = append(saved, roundaboutWin(b, s, student, assignments[n]))
			} else {
				saved = append(saved, saved[n-len(assignments)])
				saved[n].ID = attempt.NewID()
			}
		}
		apptest.Check(b, s.Store.Save(ctx, saved...))
	}
}

func roundaboutWin(b *testing.B, s *apptest.Server, student access.Actor, a school.Assignment) store.Game {
	b.Helper()
	level := apptest.Must(s.Levels.Find(b.Context(), student, a.Name, ""))(b)
	game := attempt.New(level, attempt.Terms{Mode: attempt.Solo, Bot: a.Bot})
	for _, action := range withDetour(level.Level) {
		game.Step(action, 0)
	}
	apptest.Equal(b, "the game's status", game.Record().Status, games.Won)
	return store.Game{Record: game.Record(), PlayerID: student.ID, Updated: time.Now()}
}

// cpuTime returns the processor time that the test has used, which other programs affect less than the clock.
func cpuTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	apptest.Check(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkMarks times the services behind progress and export, on a server that has just started.
func BenchmarkMarks(b *testing.B) {
	for _, size := range []struct{ games, started int }{{10, 10}, {100, 10}, {100, 20}} {
		b.Run(fmt.Sprintf("games=%d/started=%d", size.games, size.started), func(b *testing.B) {
			s := apptest.New(b)
			teacher := s.NewTeacher()
			actor, class := teacher.Actor(), s.NewClass(teacher, "big")
			fillClass(b, s, class, assignTwenty(s, teacher, class)[:size.started], size.games)
			measure := func(name string, run func() error) {
				b.Run(name, func(b *testing.B) {
					var used time.Duration
					for b.Loop() {
						b.StopTimer()
						s.Restart()
						b.StartTimer()
						before := cpuTime(b)
						apptest.Check(b, run())
						used += cpuTime(b) - before
					}
					b.ReportMetric(used.Seconds()/float64(b.N), "cpu-s/op")
				})
			}
			measure("progress", func() error {
				_, err := s.School.MarkBook(b.Context(), actor, class, school.MarksOnly)
				return err
			})
			measure("export", func() error {
				_, err := s.School.ExportMarks(b.Context(), actor, class)
				return err
			})
		})
	}
}
