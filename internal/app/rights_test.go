package app_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"warren/internal/app"
	"warren/internal/app/access"
	"warren/internal/app/moderation"
	"warren/internal/app/presence"
	"warren/internal/app/school"
	"warren/internal/testkit/apptest"
	"warren/internal/testkit/storetest"
)

// A call names a service's method, and gives the arguments that follow its context and actor.
type call struct {
	method string
	args   []any
}

// teachersOnly has a call of every method that is for teachers. In the lesson of
// TestOnlyTeachersMayTeach, each one succeeds if a teacher makes them in this order.
func teachersOnly(class school.Class, ann access.Identity, guestName string) []call {
	return []call{
		{"Accounts.Find", []any{"Ann"}},
		{"Accounts.Reset", []any{ann.ID}},

		{"Levels.Problems", nil},

		{"Publishing.CountWaiting", nil},
		{"Publishing.Approve", []any{"by/Ann/mine", ""}},
		{"Publishing.Reject", []any{"by/Ann/mine"}},

		{"Files.Stat", []any{"/held/exam.txt"}},
		{"Files.Open", []any{"/classes/roster.csv"}},
		{"Files.List", []any{"/"}},
		{"Files.CheckUpload", []any{"/new.txt"}},
		{"Batch.Put", []any{"/new.txt", []byte(apptest.Corridor)}},
		{"Batch.Put", []any{"/classes/new.csv", []byte("name\n")}},
		{"Files.Mkdir", []any{"/term1"}},
		{"Files.Rename", []any{"/held/exam.txt", "/exam.txt"}},
		{"Files.Remove", []any{"/exam.txt"}},

		{"School.NewClass", []any{"8c"}},
		{"School.Class", []any{class.Name}},
		{"School.Classes", nil},
		{"School.SetRankings", []any{class, false}},
		{"School.SetChat", []any{class, false}},
		{"School.SetEnrolment", []any{class, false}},
		{"School.ReplaceCode", []any{class}},
		{"School.Students", []any{class}},
		{"School.AddStudent", []any{class, "loadtest-1"}},
		{"School.DropStudent", []any{class, "loadtest-1"}},
		{"School.ImportRoster", []any{class, "roster.csv"}},
		{"School.ResetPasses", []any{class}},
		{"School.Assign", []any{class, school.AssignRequest{Level: "fork"}}},
		{"School.Assignments", []any{class}},
		{"School.Extend", []any{class, "corridor", "Ann", time.Now().AddDate(1, 0, 0)}},
		{"School.MarkBook", []any{class, school.WithShortest}},
		{"School.ExportGradebook", []any{class, "points"}},
		{"School.ExportMarks", []any{class}},
		{"School.Heatmap", []any{class, "corridor"}},
		{"School.Revise", []any{class, "corridor", school.Revision{NoMaxMoves: true}}},
		{"School.Describe", []any{class, "corridor", "Go east."}},
		{"School.SetMark", []any{class, school.MarkRequest{Task: "corridor", Player: "Ann", Mark: "5"}}},
		{"School.Work", []any{class, "Ann"}},
		{"School.CopyClass", []any{class, "copied"}},
		{"School.Unassign", []any{class, "corridor"}},

		{"Chat.Read", []any{class}},

		{"Moderation.Who", []any{moderation.Everyone}},
		{"Moderation.Find", []any{"Ann"}},
		{"Moderation.Find", []any{guestName}},
		{"Moderation.Observe", []any{ann}},
		{"Moderation.Announce", []any{class, "Five minutes left."}},
		{"Moderation.Pause", []any{moderation.Everyone}},
		{"Moderation.Pauses", nil},
		{"Moderation.Unpause", []any{class}},
		{"Moderation.Unpause", []any{moderation.Everyone}},
		{"Moderation.SetReach", []any{presence.Nobody}},
		{"Moderation.SetClosed", []any{true}},
		{"Moderation.SetMuted", []any{"Ann", true}},
		{"Moderation.SetMuted", []any{guestName, true}},
		{"Moderation.ResetPass", []any{"Ann"}},
		{"Moderation.ResetPass", []any{"Bo"}},
		{"Moderation.Kick", []any{"Ann"}},
		{"Moderation.SetBanned", []any{"Ann", true}},
		{"Moderation.Rename", []any{"Ann", "Anne"}},
		{"Moderation.Forget", []any{"Anne"}},
		{"Moderation.ForgetLoadTest", nil},

		{"School.DeleteClass", []any{class}},
	}
}

// notOnlyForTeachers lists all the other methods.
var notOnlyForTeachers = strings.Fields(`
	Accounts.Register Accounts.CheckPass Accounts.CheckKey Accounts.CheckToken Accounts.Load
	Accounts.Keys Accounts.AddKey Accounts.RemoveKey Accounts.ReplacePass Accounts.NewPass Accounts.KeepMuted
	Audit.Record
	Meeting.Reach Meeting.VenueFor Meeting.MayBeIn Meeting.OpenRooms Meeting.Census Meeting.Who Meeting.Find Meeting.Watch Meeting.StopWatching
	Levels.Private Levels.AuthorOf Levels.IsWithdrawn
	Publishing.CheckPublish Publishing.Publish Publishing.List Publishing.Source Publishing.Unpublish Publishing.NoteLook
	Chat.Add Chat.Adopt Chat.KeepTrimmed
	Batch.Unsaved Files.NewBatch
	Levels.List Levels.Find Levels.FindForRoom Levels.NameFor Levels.AnswersPrivate Levels.PrivateUntil Levels.CheckUnsealed
	Records.NewRecorder Records.Replay Records.MayShowSolution Records.MayShowRoute
	School.Enrol School.Tasks School.TasksToDo School.HeldLevels School.NamesNotYetDue School.LastDue School.TaskLevel
	School.ConditionsFor School.Shortfalls
`)

// methodsOf returns the exported methods of all the services, by names such as
// "School.Assign". It leaves out the hub, whose methods take no actor. Rooms' rules
// for teachers are tested in rooms_test.go.
func methodsOf(services *app.Services) map[string]reflect.Value {
	methods := map[string]reflect.Value{}
	add := func(name string, service reflect.Value) {
		for method, value := range service.Methods() {
			methods[name+"."+method.Name] = value
		}
	}
	for field, value := range reflect.ValueOf(*services).Fields() {
		if field.IsExported() && field.Name != "Rooms" {
			add(field.Name, value)
		}
	}
	add("Batch", reflect.ValueOf(services.Files.NewBatch()))
	return methods
}

// by makes the call as an actor. It reports whether any result but the error was not zero.
func (c call) by(ctx context.Context, services *app.Services, actor access.Actor) (returnedData bool, err error) {
	method := methodsOf(services)[c.method]
	var args []reflect.Value
	if method.Type().In(0) == reflect.TypeFor[context.Context]() {
		args = append(args, reflect.ValueOf(ctx))
	}
	args = append(args, reflect.ValueOf(actor))
	for _, arg := range c.args {
		args = append(args, reflect.ValueOf(arg))
	}
	results := method.Call(args)
	for _, result := range results[:len(results)-1] {
		if result.IsZero() || (result.Kind() == reflect.Slice && result.Len() == 0) {
			continue
		}
		returnedData = true
		if file, isOpen := reflect.TypeAssert[io.Closer](result); isOpen {
			_ = file.Close()
		}
	}
	err, _ = reflect.TypeAssert[error](results[len(results)-1])
	return returnedData, err
}

func TestEveryMethodIsListedWithItsRights(t *testing.T) {
	listed := slices.Clone(notOnlyForTeachers)
	for _, c := range teachersOnly(school.Class{}, access.Identity{}, "") {
		listed = append(listed, c.method)
	}
	methods := methodsOf(apptest.New(t).Services)
	for name := range methods {
		if !slices.Contains(listed, name) {
			t.Errorf("%s is new: add it to teachersOnly, or to notOnlyForTeachers", name)
		}
	}
	for _, name := range listed {
		if _, exists := methods[name]; !exists {
			t.Errorf("%s is listed, but there is no such method", name)
		}
	}
}

func TestOnlyTeachersMayTeach(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, teacher, former, guest := t.Context(), s.NewTeacher(), s.NewTeacher(), s.Guest()
		class := s.NewClass(former, "7b")
		ann, bo := s.Student("Ann", class), s.Student("Bo", class)
		s.Student("loadtest-1")
		s.Assign(former, class, school.AssignRequest{Level: "corridor", Due: new("2000-02-01")})
		ann.Win("corridor")
		apptest.Must(s.Publishing.Publish(ctx, ann.Actor(), "mine", []byte(apptest.Fork)))(t)
		s.WriteFile("classes/roster.csv", "name\nCy Young\n")
		s.WriteFile("levels/broken.txt", "not a maze")
		apptest.Check(t, s.Library.Refresh())
		apptest.Check(t, s.Moderation.Pause(ctx, former.Actor(), class))
		s.RemoveTeacher(former)

		for _, c := range []*apptest.Client{ann, bo} {
			c.ApplyOrders(ctx) // takes the notice of the pause
		}
		state := func() []string {
			lines := slices.Concat(databaseRows(t, s), dataFiles(t, s))
			for _, c := range []*apptest.Client{ann, bo, guest} {
				notices := c.ApplyOrders(ctx)
				lines = append(lines, fmt.Sprint(notices, c.Actor(), c.Ended()))
			}
			return lines
		}

		calls, before := teachersOnly(class, ann.Actor().Identity, guest.Actor().Name), state()
		for who, actor := range map[string]access.Actor{
			"a visitor": {}, "a guest": guest.Actor(), "a student": bo.Actor(), "a teacher whose key was removed": former.Actor(),
		} {
			for _, c := range calls {
				if returnedData, err := c.by(ctx, s.Services, actor); !errors.Is(err, access.ErrNotTeacher) || returnedData {
					t.Errorf("%s called %s%v: the error is %v, and returnedData is %t", who, c.method, c.args, err, returnedData)
				}
			}
			if after := state(); !slices.Equal(after, before) {
				t.Fatalf("%s changed something:\nremoved %q\nadded %q", who, without(before, after), without(after, before))
			}
		}

		// This shows that only the actor was wrong with the calls above.
		for _, c := range calls {
			if _, err := c.by(ctx, s.Services, teacher.Actor()); err != nil {
				t.Errorf("a teacher called %s%v: %v", c.method, c.args, err)
			}
		}
	})
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

// databaseRows returns a line for every row of every table.
func databaseRows(t *testing.T, s *apptest.Server) []string {
	t.Helper()
	db := s.Database.Connect(t)
	query := func(statement string) (found [][]any) {
		rows := apptest.Must(db.QueryContext(t.Context(), statement))(t)
		defer rows.Close()
		for rows.Next() {
			row := make([]any, len(apptest.Must(rows.Columns())(t)))
			targets := make([]any, len(row))
			for i := range row {
				targets[i] = &row[i]
			}
			apptest.Check(t, rows.Scan(targets...))
			found = append(found, row)
		}
		apptest.Check(t, rows.Err())
		return found
	}
	tables := `SELECT name FROM sqlite_master WHERE type = 'table'`
	if storetest.OnPostgres() {
		tables = `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`
	}
	var lines []string
	for _, table := range query(tables) {
		for _, row := range query(fmt.Sprint("SELECT * FROM ", table[0])) {
			lines = append(lines, fmt.Sprint(table, row))
		}
	}
	slices.Sort(lines)
	return lines
}

// dataFiles returns a line for every folder and file in the data folder, with the file's text.
func dataFiles(t *testing.T, s *apptest.Server) (lines []string) {
	t.Helper()
	apptest.Check(t, fs.WalkDir(os.DirFS(s.Dir.Path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			name += ": " + s.ReadFile(name)
		}
		lines = append(lines, name)
		return err
	}))
	return lines
}

func TestATeacherIsNamedByTheTeachersFile(t *testing.T) {
	s := apptest.New(t)
	teacher := s.NewTeacher()
	apptest.Equal(t, "the name for the log", teacher.Actor().Teacher, "staff")
	apptest.Equal(t, "the name that players see", teacher.Actor().Name, "Teacher")

	_, unlisted := apptest.NewKey(t)
	apptest.Equal(t, "the holder of another key", s.Teacher(unlisted), access.Actor{})
	apptest.Equal(t, "a connection with that key teaches", s.Connect(app.Client{TeacherKey: unlisted}).Actor().IsTeacher(), false)
}

func TestOnlyTeachersCommandsAreAudited(t *testing.T) {
	s := apptest.New(t)
	for _, c := range []*apptest.Client{s.Guest(), s.Student("Ann"), s.NewTeacher()} {
		c.Audit(c.Actor(), "kick", "Bo", nil)
	}
	apptest.Equal(t, "the entries", strings.Count(s.Log.String(), "command=kick"), 1)
	apptest.Contains(t, "the log", s.Log.String(), "teacher=staff command=kick")
}
