package marks_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"warren/internal/app/school"
	"warren/internal/testkit/apptest"
	"warren/internal/testkit/pagetest"
)

var replayLink = regexp.MustCompile(`href="/teacher(/classes/7b/replays/[^"]+)"`)

func firstReplay(t *testing.T, shown pagetest.Page) string {
	t.Helper()
	match := replayLink.FindStringSubmatch(shown.Body)
	if match == nil {
		t.Fatalf("no replay is linked from:\n%s", shown.Text())
	}
	return match[1]
}

func TestTheMarkBookLeadsToAttemptsReplaysAndTheHeatMap(t *testing.T) {
	c := newClassroom(t)
	c.Get(book).Want(http.StatusOK, "no students yet")
	ann := c.Student("Ann", c.class)
	c.Student("Bo", c.class)
	c.Get(book).Want(http.StatusOK, "Nothing is assigned yet")
	c.assign(school.AssignRequest{Level: "fork", Task: "lab"})
	ann.Walk("fork", "esnee")

	c.Get(book).Want(http.StatusOK, "Ann 10 done Bo not started Solved 1 of 2", book+"/lab/Ann", "Before you import into Canvas or Moodle")
	work := c.Get(book+"/lab/Ann").Want(http.StatusOK, "10 of 10", "won 5 shortest 3", "counted", book+"/lab/Bo")
	replay := firstReplay(t, work)
	c.Get(replay).Want(http.StatusOK, "replay.js")
	c.Get(replay+"/game.json").Want(http.StatusOK, `"player":"Ann"`)
	c.Get(assignments+"/lab/heatmap").Want(http.StatusOK, "played by 1 student", "row 1, column 2 1 0", "[0,0,1,0,0]")

	// The replay of homework stays closed to another class's teacher, even under a class of their own.
	other := c.NewLimitedTeacher("other")
	c.NewClass(other, "8c")
	c.As(other).Get(strings.Replace(replay, "7b", "8c", 1) + "/game.json").Want(http.StatusForbidden)
}

func TestATeacherOverridesExcusesAndExtends(t *testing.T) {
	c := newClassroom(t)
	c.Student("Ann", c.class)
	c.assign(school.AssignRequest{Level: "fork", Task: "lab", Due: new("2999-03-01")})
	const cell = book + "/lab/Ann"

	c.Post(cell, "mark", "11", "comment", "Well tried").Want(refused, "Points, out of 10 : ", "Well tried").Lacks("auto.")
	c.Post(cell, "mark", "5", "comment", strings.Repeat("x", 501)).Want(refused, "Comment : ")
	c.Post(cell, "mark", "7.5", "comment", "Well tried").Want(http.StatusOK, "7.5 of 10, given by a teacher", `value="7.5"`, "Well tried")
	c.Get(book).Want(http.StatusOK, "Ann 7.5 *", "* your mark")
	c.Post(cell, "mark", "7.5", "excused", "on").Want(http.StatusOK, "Ann, lab: excused")
	c.Post(cell, "mark", "", "excused", "").Want(http.StatusOK, "Ann, lab: no mark yet")

	c.Post(cell+"/extension", "due", "2999-02-01").Want(refused, "New due date : That is before")
	c.Post(cell+"/extension", "due", "2999-04-01").Want(http.StatusOK, "Ann has until 2999-04-01 23:59", "by an extension")
}

func TestEachExportIsTheServicesFile(t *testing.T) {
	c := newClassroom(t)
	c.assign(school.AssignRequest{Level: "fork", Task: "lab"})
	c.Student("Ann", c.class).Win("fork")
	shown := c.Get(book)
	for _, format := range append(school.GradebookFormats(), "") {
		shown.Want(http.StatusOK, `name="format" value="`+format+`"`)
		download := c.Post(book+"/export", "format", format).Want(http.StatusOK)
		name := strings.TrimPrefix(download.Header.Get("Content-Disposition"), "attachment; filename=")
		apptest.Equal(t, name, download.Body, c.ReadFile("classes/"+name))
	}
	apptest.Contains(t, "the log", c.Log.String(), "7b --for canvas")
	c.Post(book+"/export", "format", "pdf").Want(refused, "There is no format")
}

func TestAHandInShowsItsSourceAndGames(t *testing.T) {
	c, ctx := newClassroom(t), t.Context()
	c.assign(school.AssignRequest{Level: "maze:9x9", Task: "lab", Program: new(2)})
	receipt := apptest.Must(c.School.Submit(ctx, c.Student("Ann", c.class).Actor(), "lab", apptest.Python("print('</pre><script>') # \u202e")))(t)
	c.Get(book).Want(http.StatusOK, "waiting for warren grade")
	c.Get(book+"/lab/Ann/versions/1").Want(http.StatusOK, "waiting", "print('</pre><script>') # \uFFFD")

	work := apptest.Must(c.School.GradingWork(ctx, c.teacher.Actor(), c.class, "lab"))(t)
	apptest.Must(c.School.Report(ctx, c.teacher.Actor(), receipt.ID, c.ReportFor(work, "wc")))(t)
	c.Get(book+"/lab/Ann").Want(http.StatusOK, "Version 1", "5 of 10 counts")
	version := c.Get(book+"/lab/Ann/versions/1").Want(http.StatusOK, "Hidden levels", "It crashed on")
	c.Get(firstReplay(t, version)+"/game.json").Want(http.StatusOK, `"status":"won"`)
	apptest.Equal(t, "whether the source is markup", strings.Contains(version.Body, "<script>"), false)
	c.Get(book + "/lab/Ann/versions/2").Want(http.StatusNotFound)
	c.Get(assignments+"/lab/heatmap").Want(refused, "no one map").Lacks("Type grading")
}

func TestHostileNamesAndTitlesStayText(t *testing.T) {
	const hostile = `"><img src=x>`
	c := newClassroom(t)
	c.Student("Ann", c.class)
	apptest.Must(c.School.CorrectRecord(t.Context(), c.teacher.Actor(), "Ann", school.RecordChange{RealName: new(hostile)}))(t)
	c.WriteFile("levels/tale.story", hostile+"\n\n# Hall\n"+hostile+"\nnorth: Yard\n\n# Yard (victory)\nOut.\n")
	apptest.Check(t, c.Library.Refresh())

	for _, shown := range []pagetest.Page{
		c.Get(assignments + "/new/level"),
		c.Post(newTerms, "level", "fork", "as", hostile),
		c.Post(newTerms, "level", "fork", "as", "lab", "instructions", hostile),
		c.Get(assignments + "/lab"),
		c.Get(book),
		c.Get(book + "?find=%22%3E%3Cimg+src=x%3E"),
		c.Post(book+"/lab/Ann", "comment", hostile),
	} {
		if strings.Contains(shown.Body, "<img src=x") || (shown.Path != assignments && !strings.Contains(shown.Body, "&lt;img src=x")) {
			t.Errorf("%s does not show the name as text:\n%s", shown.Path, shown.Text())
		}
	}
}

func TestALargeClassComesAPageAtATimeAndCanBeSearched(t *testing.T) {
	c := newClassroom(t)
	roster := "name\nZoë Zed\n"
	for i := range 120 {
		roster += fmt.Sprintf("Pupil Number%c%c\n", 'a'+i/26, 'a'+i%26)
	}
	c.WriteFile("classes/roster.csv", roster)
	apptest.Must(c.School.ImportRoster(t.Context(), c.teacher.Actor(), c.class, "roster.csv"))(t)
	c.assign(school.AssignRequest{Level: "fork", Task: "lab"})

	c.Get(book).Want(http.StatusOK, "1 to 100 of 121", "Solved 0 of 121").Lacks("Zoë Zed")
	c.Get(book+"?page=2").Want(http.StatusOK, "Zoë Zed", `marks?find=&amp;page=2"`)
	c.Get(book+"?find=zoe+z").Want(http.StatusOK, "Zoë Zed").Lacks("Pupil Number")
	c.Get(book+"?find=nobody").Want(http.StatusOK, "Nothing matches")
}

func TestAnOldFormKeepsTheMarkThatWasGivenSince(t *testing.T) {
	c := newClassroom(t)
	c.Student("Ann", c.class)
	c.assign(school.AssignRequest{Level: "fork", Task: "lab"})
	const cell = book + "/lab/Ann"
	old := c.Get(cell)
	c.Submit(old, cell, "mark", "7").Want(http.StatusOK)
	c.Submit(old, cell, "comment", "Well tried").Want(http.StatusOK, "Ann, lab: 7 of 10")
	c.Submit(old, cell, "excused", "on").Want(http.StatusOK, "Ann, lab: excused", "Well tried")
	c.Submit(old, cell, "comment", "Get well").Want(http.StatusOK, "Ann, lab: excused")
	c.Submit(c.Get(cell), cell, "mark", "8").Want(http.StatusOK, "Ann, lab: 8 of 10", "Get well")
}
