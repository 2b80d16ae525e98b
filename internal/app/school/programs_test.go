package school_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"warren/internal/app"
	"warren/internal/app/access"
	"warren/internal/app/school"
	"warren/internal/play/grading"
	"warren/internal/testkit/apptest"
)

// inLab has a class with a program assignment called lab, which has 4 hidden levels and is due
// at the end of the fake clock's first day. Late work earns half.
func inLab(t *testing.T, test func(*testing.T, classroom)) {
	t.Helper()
	inClassroom(t, func(t *testing.T, c classroom) {
		c.assign(school.AssignRequest{Level: "maze:9x9", Task: "lab", Program: new(4), Due: new(time.Now().Format(time.DateOnly)), Late: new(50)})
		test(t, c)
	})
}

const day = 24 * time.Hour

func (c classroom) submit(student *apptest.Client, text string) school.Receipt {
	c.t.Helper()
	time.Sleep(time.Second)
	return apptest.Must(c.School.Submit(c.t.Context(), student.Actor(), "lab", apptest.Python(text)))(c.t)
}

func (c classroom) gradingWork() grading.Work {
	c.t.Helper()
	return apptest.Must(c.School.GradingWork(c.t.Context(), c.teacher, c.class, "lab"))(c.t)
}

// grade reports on a hand-in, with a plan as for [apptest.Server.ReportFor].
func (c classroom) grade(id, plan string) grading.Receipt {
	c.t.Helper()
	return apptest.Must(c.School.Report(c.t.Context(), c.teacher, id, c.ReportFor(c.gradingWork(), plan)))(c.t)
}

// toGrade describes the hand-ins that a grader would run.
func (c classroom) toGrade() (list []string) {
	for _, h := range c.gradingWork().HandIns {
		if !h.Graded {
			list = append(list, fmt.Sprint(h.Player, " ", h.Version, " ", h.Counts))
		}
	}
	return list
}

func (c classroom) extendLab(player string, by time.Duration) school.Extension {
	c.t.Helper()
	return apptest.Must(c.School.Extend(c.t.Context(), c.teacher, c.class, "lab", player, time.Now().Add(by)))(c.t)
}

func TestAHandInWaitsAndIsThenScoredFromItsMoves(t *testing.T) {
	inLab(t, func(t *testing.T, c classroom) {
		ann, ctx := c.Student("Ann", c.class), t.Context()
		first := c.submit(ann, "abc")
		apptest.Equal(t, "the hash, which is that of sha256sum", first.Hash, "ba7816bf8f01")
		apptest.Equal(t, "the mark", c.scores(ann), []string{"lab waiting"})
		apptest.Equal(t, "the receipt", c.grade(first.ID, "wwcq"), grading.Receipt{Won: 2, Points: 5, OutOf: 10})
		apptest.Equal(t, "the mark", c.scores(ann), []string{"lab tried 5 of 10"})
		apptest.Contains(t, "the news", fmt.Sprint(ann.ApplyOrders(ctx)), "Version 1 of your program for lab has been graded: 5 of 10")
		c.grade(first.ID, "wwcq")
		apptest.Equal(t, "the news of the same result", ann.ApplyOrders(ctx), []app.Notice(nil))

		second := c.submit(ann, "better")
		time.Sleep(2 * day)
		apptest.Equal(t, "the mark while a newer version waits", c.scores(ann), []string{"lab waiting"})
		for _, format := range school.GradebookFormats() {
			export := apptest.Must(c.School.ExportGradebook(ctx, c.teacher, c.class, format))(t)
			apptest.Contains(t, "the notes for "+format, fmt.Sprint(export.Notes), "waiting for warren grade, and so no points for it yet: Ann.")
		}
		apptest.Contains(t, "the points", apptest.Must(c.School.ExportGradebook(ctx, c.teacher, c.class, "points"))(t).CSV, ",Ann,\n")
		apptest.Contains(t, "the details", apptest.Must(c.School.ExportMarks(ctx, c.teacher, c.class))(t).CSV, ",Ann,waiting,,,2,\n")

		c.grade(second.ID, "wwwd")
		c.Restart()
		ann = c.LogIn("Ann", ann.Pass)
		apptest.Equal(t, "the mark with one win in twice the par", c.scores(ann), []string{"lab done 8.75 of 10"})
	})
}

func TestTheVersionThatCountsFollowsTheDueDateAndExtensions(t *testing.T) {
	inLab(t, func(t *testing.T, c classroom) {
		ann, bo, cy := c.Student("Ann", c.class), c.Student("Bo", c.class), c.Student("Cy", c.class)
		c.submit(ann, "1")
		c.grade(c.submit(ann, "2").ID, "wccc")
		time.Sleep(day)
		late, last, only := c.submit(ann, "3"), time.Now().Add(time.Minute), c.submit(bo, "late")
		time.Sleep(day)
		c.submit(ann, "4")
		apptest.Equal(t, "the late receipts", fmt.Sprint(late.Late, late.Counts, late.CountingVersion, only.Late, only.Counts), "true false 2 true true")
		apptest.Equal(t, "what is to be graded", c.toGrade(), []string{"Ann 4 false", "Bo 1 true"})
		c.grade(only.ID, "wwww")
		apptest.Equal(t, "the marks", slices.Concat(c.scores(ann), c.scores(bo), c.scores(cy)),
			[]string{"lab tried 2.5 of 10", "lab late 5 of 10", "lab not started 0 of 10"})

		apptest.Equal(t, "the version that now counts for Ann", c.extendLab("Ann", time.Until(last)).CountingVersion, 3)
		apptest.Equal(t, "the change of version for Bo", c.extendLab("Bo", time.Until(last)).CountingVersion, 0)
		apptest.Equal(t, "the marks with extensions", slices.Concat(c.scores(ann), c.scores(bo)), []string{"lab waiting", "lab done 10 of 10"})
		apptest.Equal(t, "what is to be graded", c.toGrade(), []string{"Ann 3 true", "Ann 4 false"})
		apptest.Check(t, c.setMark("lab", "Ann", "7", ""))
		apptest.Equal(t, "a teacher's mark", c.scores(ann), []string{"lab waiting 7 of 10"})
	})
}

func TestOldVersionsAreDroppedButNeverTheOneThatCounts(t *testing.T) {
	inLab(t, func(t *testing.T, c classroom) {
		ann := c.Student("Ann", c.class)
		c.submit(ann, "first")
		c.grade(c.submit(ann, "on time").ID, "wwww")
		time.Sleep(day)
		for range school.MaxVersions + 5 {
			c.submit(ann, "late")
		}
		kept := apptest.Must(c.School.OwnHandIns(t.Context(), ann.Actor(), ""))(t)
		apptest.Equal(t, "the count, and the versions kept", []int{len(kept), kept[0].Version, kept[1].Version, kept[len(kept)-1].Version}, []int{50, 2, 9, 57})
		apptest.Equal(t, "the mark", c.scores(ann), []string{"lab done 10 of 10"})
	})
}

func TestEachStudentsHandInsHaveARateAndAVolume(t *testing.T) {
	inLab(t, func(t *testing.T, c classroom) {
		for _, each := range []struct {
			name, refusal string
			size, allowed int
			wait          time.Duration
		}{{"Ann", "very often", 1, 100, 31 * time.Second}, {"Bo", "a great deal", grading.MaxBytes, 20, 10 * time.Minute}} {
			student, program := c.Student(each.name, c.class), apptest.Python(strings.Repeat("x", each.size))
			for range each.allowed {
				apptest.Must(c.School.Submit(t.Context(), student.Actor(), "lab", program))(t)
			}
			_, err := c.School.Submit(t.Context(), c.LogIn(each.name, student.Pass).Actor(), "lab", program)
			apptest.Refused(t, err, each.refusal)
			time.Sleep(each.wait)
			apptest.Must(c.School.Submit(t.Context(), student.Actor(), "lab", program))(t)
		}
	})
}

func TestHiddenLevelsStayHiddenUntilTheWorkIsDueForEveryone(t *testing.T) {
	inLab(t, func(t *testing.T, c classroom) {
		ann, ctx := c.Student("Ann", c.class), t.Context()
		c.Student("Bo", c.class)
		id := c.submit(ann, "x").ID
		c.grade(id, "wdcq")
		c.extendLab("Bo", 2*day)
		time.Sleep(day)

		whole := apptest.Must(c.School.HandInResult(ctx, c.teacher, id))(t).Result
		own := apptest.Must(c.School.OwnResult(ctx, ann.Actor(), "lab", 0))(t)
		apptest.Equal(t, "what Ann sees", *own.Result, school.Result{
			BuildOutput: "built", Practice: whole.Practice, Outcomes: map[string]int{"won": 2, "crashed": 1, "ended early": 1},
		})
		seen := string(apptest.Must(json.Marshal([]any{own, apptest.Must(c.School.Tasks(ctx, ann.Actor()))(t), apptest.Must(c.Records.History(ctx, ann.Actor(), 10))(t)}))(t))
		for _, level := range c.gradingWork().Hidden {
			apptest.Equal(t, "a hidden level is named", strings.Contains(seen, level.Name), false)
		}
		apptest.Must(c.Records.Replay(ctx, ann.Actor(), own.Result.Practice[0].Replay))(t)
		_, err := c.Levels.Find(ctx, ann.Actor(), apptest.Must(c.School.Tasks(ctx, ann.Actor()))(t)[0].Assignment.Name, "")
		apptest.Refused(t, err, "are hidden")

		game := whole.Hidden[0]
		bare, _, _ := strings.Cut(game.Replay, "-")
		for _, actor := range []access.Actor{ann.Actor(), {}, c.NewLimitedTeacher("bell").Actor()} {
			for _, replay := range []string{bare, bare + "-", whole.Hidden[1].Replay[:len(bare)] + game.Replay[len(bare):]} {
				_, err = c.Records.Replay(ctx, actor, replay)
				apptest.Refused(t, err, "hidden level")
			}
		}
		apptest.Equal(t, "the level for a teacher", apptest.Must(c.Records.Replay(ctx, c.teacher, bare))(t).Entry.Name, game.Level)
		withKey := apptest.Must(c.Records.Replay(ctx, access.Actor{}, game.Replay))(t)
		apptest.Equal(t, "the replay with a key", fmt.Sprint(withKey.Entry.Name, ", ", withKey.Moments().Len()), fmt.Sprint("hidden level 1 of lab, ", game.Moves))

		time.Sleep(2 * day)
		game.Replay = bare
		apptest.Equal(t, "what Ann sees afterwards", apptest.Must(c.School.OwnResult(ctx, ann.Actor(), "lab", 1))(t).Result.Hidden[0], game)
		apptest.Must(c.Records.Replay(ctx, access.Actor{}, bare))(t)
		apptest.Equal(t, "the teacher is warned", apptest.Must(c.revise("lab", school.Revision{NoDue: true}))(t).LevelsSeen, true)
		apptest.Equal(t, "what she sees with no due date", apptest.Must(c.School.OwnResult(ctx, ann.Actor(), "lab", 1))(t).Result.Hidden, nil)
	})
}

func TestGradedGamesAndPlayedGamesNeverCountForEachOther(t *testing.T) {
	inLab(t, func(t *testing.T, c classroom) {
		ann, work := c.Student("Ann", c.class), c.gradingWork()
		c.assign(school.AssignRequest{Level: work.Practice[0].Name, Task: "other", Bot: true})
		runBot(ann, work.Hidden[0].Name, "w")
		apptest.Equal(t, "the marks", c.scores(ann), []string{"lab not started", "other not started"})
		c.grade(c.submit(ann, "x").ID, "wwww")
		apptest.Equal(t, "the marks", c.scores(ann), []string{"lab done 10 of 10", "other not started"})
		apptest.Equal(t, "her games", len(apptest.Must(c.Records.History(t.Context(), ann.Actor(), 10))(t)), 1)
	})
}

func TestNewTermsNeedNewReports(t *testing.T) {
	inLab(t, func(t *testing.T, c classroom) {
		ann, ctx, before := c.Student("Ann", c.class), t.Context(), c.gradingWork()
		id := c.submit(ann, "x").ID
		c.grade(id, "wwww")
		apptest.Must(c.revise("lab", school.Revision{Set: school.AssignRequest{Points: new(20.0)}}))(t)
		apptest.Equal(t, "the mark with other points", c.scores(ann), []string{"lab done 20 of 20"})
		for _, set := range []school.AssignRequest{{Fog: true}, {Program: new(5)}} {
			apptest.Must(c.revise("lab", school.Revision{Set: set}))(t)
			apptest.Equal(t, "the mark", c.scores(ann), []string{"lab waiting"})
			_, err := c.School.Report(ctx, c.teacher, id, c.ReportFor(before, "wwww"))
			apptest.Refused(t, err, "have changed")
		}
		apptest.Equal(t, "a hidden level is kept", c.gradingWork().Hidden[0] == before.Hidden[0], false)
		apptest.Must(c.revise("lab", school.Revision{NoFog: true, Set: school.AssignRequest{Program: new(4)}}))(t)
		apptest.Must(c.School.Unassign(ctx, c.teacher, c.class, "lab"))(t)
		apptest.Refused(t, c.School.CheckSubmit(ctx, ann.Actor(), "lab"), "no task called")
		c.assign(school.AssignRequest{Level: "maze:9x9", Task: "LAB", Program: new(4)})
		apptest.Equal(t, "the mark on the first terms again", c.scores(ann), []string{"LAB done 10 of 10"})

		copied := apptest.Must(c.School.CopyClass(ctx, c.teacher, c.class, "8b"))(t)
		work := apptest.Must(c.School.GradingWork(ctx, c.teacher, copied.Class, "lab"))(t)
		apptest.Equal(t, "the copy's levels and hand-ins", fmt.Sprint(len(work.Hidden), work.Hidden[0] == before.Hidden[0], work.HandIns), "4 false []")
	})
}

func TestAProgramAssignmentRefusesTermsThatDoNotSuitIt(t *testing.T) {
	inLab(t, func(t *testing.T, c classroom) {
		for refusal, request := range map[string]school.AssignRequest{
			"from 1 to 100":    {Level: "maze", Task: "a", Program: new(0)},
			"--as NAME":        {Level: "maze", Program: new(1)},
			"Leave out --own":  {Level: "maze", Task: "a", Program: new(1), Within: new(5)},
			"name a game":      {Level: "fork", Task: "a", Program: new(1)},
			"Only a maze":      {Level: "manhunt", Task: "a", Program: new(1), Fog: true},
			"which is 9 of":    {Level: "maze:101x101", Task: "a", Program: new(10)},
			"is too large for": {Level: "maze:199x199", Task: "a", Program: new(1)},
		} {
			_, err := c.School.Assign(t.Context(), c.teacher, c.class, request)
			apptest.Refused(t, err, refusal)
		}
	})
}

func TestAReportIsCheckedAndItsOutputMadeStorable(t *testing.T) {
	inLab(t, func(t *testing.T, c classroom) {
		ann, ctx := c.Student("Ann", c.class), t.Context()
		id := c.submit(ann, "x").ID
		for refusal, spoil := range map[string]func(*grading.Report){
			"4 hidden and 3 practice": func(r *grading.Report) { r.Hidden = r.Hidden[1:] },
			"does not know":           func(r *grading.Report) { r.Hidden[0].Failure = "the seed is 7" },
			"cannot be played":        func(r *grading.Report) { r.Hidden[0].Lines = []string{"fly"} },
		} {
			report := c.ReportFor(c.gradingWork(), "wwww")
			spoil(&report)
			_, err := c.School.Report(ctx, c.teacher, id, report)
			apptest.Refused(t, err, refusal)
		}
		apptest.Must(c.School.Report(ctx, c.teacher, id, grading.Report{Terms: c.gradingWork().Terms, BuildOutput: "a\x00\xff" + strings.Repeat("é", grading.MaxOutput)}))(t)
		own := apptest.Must(c.School.OwnResult(ctx, ann.Actor(), "lab", 0))(t)
		apptest.Equal(t, "the output", own.Result.BuildOutput, "a?"+strings.Repeat("é", grading.MaxOutput/2-2)+"?")
		apptest.Equal(t, "the state and the mark", fmt.Sprint(own.State, c.scores(ann)), "did not build[lab tried 0 of 10]")
	})
}

func TestIdenticalHandInsAreFlaggedForTeachersOnly(t *testing.T) {
	inLab(t, func(t *testing.T, c classroom) {
		ann, bo, cy, ctx := c.Student("Ann", c.class), c.Student("Bo", c.class), c.Student("Cy", c.class), t.Context()
		c.submit(ann, "a\nb\n")
		c.submit(ann, "a\nc\n")
		c.submit(cy, "a\nB\n")
		copied := grading.Program{Files: []grading.File{{Name: "mine.py", Content: []byte("\uFEFFa\r\nb")}}}
		id := apptest.Must(c.School.Submit(ctx, bo.Actor(), "lab", copied))(t).ID
		apptest.Equal(t, "the stored files", apptest.Must(c.School.HandInProgram(ctx, c.teacher, id))(t), copied)
		var flags []string
		for _, row := range apptest.Must(c.School.MarkBook(ctx, c.teacher, c.class, school.WithShortest))(t).Rows {
			flags = append(flags, fmt.Sprint(row.Player, row.Cells[0].SameProgram))
		}
		apptest.Equal(t, "the flags", flags, []string{"Ann[]", "Bo[Ann]", "Cy[]"})
		apptest.Equal(t, "the flag in Ann's work", apptest.Must(c.School.Work(ctx, c.teacher, c.class, "Ann"))(t).Tasks[0].HandIns[0].SameProgram, []string{"Bo"})
		apptest.Equal(t, "what Bo is told", apptest.Must(c.School.OwnHandIns(ctx, bo.Actor(), "lab"))(t)[0].SameProgram, nil)
	})
}

func TestWhoMayHandIn(t *testing.T) {
	inLab(t, func(t *testing.T, c classroom) {
		ctx, other := t.Context(), apptest.Must(c.School.CopyClass(t.Context(), c.teacher, c.class, "8b"))(t).Class
		for refusal, actor := range map[string]access.Actor{"a guest": c.Guest().Actor(), "Students hand in": c.teacher, "no task called": c.Student("Cy").Actor()} {
			_, err := c.School.Submit(ctx, actor, "lab", apptest.Python("x"))
			apptest.Refused(t, err, refusal)
		}
		ann := c.Student("Ann", c.class, other)
		apptest.Refused(t, c.School.CheckSubmit(ctx, ann.Actor(), "lab"), "7b/lab or 8b/lab")
		apptest.Equal(t, "what to type", apptest.Must(c.School.Tasks(ctx, ann.Actor()))(t)[1].Command, "submit 8b/lab FILENAME")
		silenced := ann.Actor()
		silenced.Muted, silenced.Paused = true, true
		apptest.Must(c.School.Submit(ctx, silenced, "8B/Lab", apptest.Python("x")))(t)
		apptest.Equal(t, "the marks", c.scores(ann), []string{"lab not started", "lab waiting"})

		apptest.Check(t, c.School.SetArchived(ctx, c.teacher, other, true))
		ann.ApplyOrders(ctx)
		apptest.Refused(t, c.School.CheckSubmit(ctx, ann.Actor(), "8b/lab"), "no task called")
		apptest.Must(c.revise("lab", school.Revision{NoDue: true, Set: school.AssignRequest{Opens: new("2001-01-01")}}))(t)
		apptest.Refused(t, c.School.CheckSubmit(ctx, ann.Actor(), "lab"), "no task called")
	})
}

func TestHandInsFollowAStudentWhoIsMergedDroppedOrForgotten(t *testing.T) {
	inLab(t, func(t *testing.T, c classroom) {
		ann, twin, ctx := c.Student("Ann", c.class), c.Student("Ann2", c.class), t.Context()
		c.grade(c.submit(twin, "1").ID, "cccc")
		id := c.submit(ann, "2").ID
		c.grade(id, "wwww")
		apptest.Must(c.School.Merge(ctx, c.teacher, "Ann2", "Ann"))(t)
		apptest.Equal(t, "the mark, from the later hand-in", c.scores(ann), []string{"lab done 10 of 10"})
		apptest.Equal(t, "the next version", c.submit(ann, "3").Version, 3)

		apptest.Must(c.School.DropStudent(ctx, c.teacher, c.class, "Ann"))(t)
		apptest.Equal(t, "what is to be graded", c.toGrade(), nil)
		apptest.Equal(t, "the versions in her work", len(apptest.Must(c.School.Work(ctx, c.teacher, c.class, "Ann"))(t).Tasks[0].HandIns), 3)

		replay := apptest.Must(c.School.HandInResult(ctx, c.teacher, id))(t).Result.Hidden[0].Replay
		c.Student("Bo")
		apptest.Must(c.Moderation.Forget(ctx, c.teacher, "Bo"))(t) // this deletes the levels that no game uses
		apptest.Must(c.Records.Replay(ctx, c.teacher, replay))(t)
		apptest.Must(c.Moderation.Forget(ctx, c.teacher, "Ann"))(t)
		_, err := c.School.HandInProgram(ctx, c.teacher, id)
		apptest.Refused(t, err, "no hand-in")
		_, err = c.Records.Replay(ctx, c.teacher, replay)
		apptest.Refused(t, err, "no replay")
	})
}

func TestATeacherIsToldOfEveryMarkThatNowWaits(t *testing.T) {
	inLab(t, func(t *testing.T, c classroom) {
		ann, twin, bo := c.Student("Ann", c.class), c.Student("Ann2", c.class), c.Student("Bo", c.class)
		c.Student("Cy", c.class)
		c.grade(c.submit(ann, "good").ID, "wwww")
		c.grade(c.submit(bo, "bad").ID, "cccc")
		time.Sleep(day)
		fog := apptest.Must(c.revise("lab", school.Revision{Set: school.AssignRequest{Fog: true}}))(t)
		apptest.Equal(t, "the students to grade again, one of whom had 0", fog.Regrade, 2)

		apptest.Must(c.revise("lab", school.Revision{NoFog: true, NoDue: true}))(t)
		c.submit(twin, "not graded")
		apptest.Equal(t, "the marks that a merge took away", c.merge("Ann2", "Ann").Lowered, []school.LoweredMark{{ClassName: "7b", Title: "lab", From: 10, Waiting: true}})
	})
}

func TestATeacherIsWarnedWhenKnownLevelsAreSetAgain(t *testing.T) {
	inLab(t, func(t *testing.T, c classroom) {
		time.Sleep(day)
		apptest.Must(c.School.Unassign(t.Context(), c.teacher, c.class, "lab"))(t)
		again := apptest.Must(c.School.Assign(t.Context(), c.teacher, c.class, school.AssignRequest{Level: "maze:9x9", Task: "lab", Program: new(4)}))(t)
		apptest.Equal(t, "the teacher is warned", again.LevelsSeen, true)
	})
}

func TestATeacherIsToldThatAMovedStudentsHandInsStayBehind(t *testing.T) {
	inLab(t, func(t *testing.T, c classroom) {
		ctx, other := t.Context(), apptest.Must(c.School.CopyClass(t.Context(), c.teacher, c.class, "8b"))(t).Class
		c.submit(c.Student("Ann", c.class), "x")
		apptest.Equal(t, "what she leaves", apptest.Must(c.School.MoveStudent(ctx, c.teacher, c.class, other, "Ann"))(t).ProgramsLeft, []string{"lab"})
		apptest.Equal(t, "what she leaves on returning", apptest.Must(c.School.MoveStudent(ctx, c.teacher, other, c.class, "Ann"))(t).ProgramsLeft, nil)
		apptest.Equal(t, "what is to be graded", c.toGrade(), []string{"Ann 1 true"})
	})
}
