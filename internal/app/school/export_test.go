package school

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"warren/games"
	"warren/internal/app/school/roster"
)

// exampleBook has a student from Canvas, one from another roster, and one who enrolled with a code.
func exampleBook() MarkBook {
	points := func(p float64) MarkCell { return MarkCell{Mark: Mark{Points: &p}} }
	excused, unmarked := MarkCell{Mark: Mark{Excused: true}}, MarkCell{}
	fromCanvas := roster.Platform{PlatformID: "41", SISUserID: "007", SISLoginID: "zng", Section: "7B"}
	return MarkBook{
		Assignments: []Assignment{{Level: "maze", Points: 10}, {Task: "maze", Level: "fork", Points: 2.5}, {Task: "ID", Level: "fork", Points: 1000}},
		Rows: []MarkRow{
			{Student{Player: "Zoë", RealName: "Zoë Ng, Jr.", StudentID: "007", Platform: fromCanvas}, []MarkCell{points(20.0 / 3), excused, points(1000)}},
			{Student{Player: "Student1", RealName: "=1+1", StudentID: "8", Email: "b@example.org"}, []MarkCell{points(0), points(2.5), unmarked}},
			{Student{Player: "Cy"}, []MarkCell{unmarked, unmarked, points(1)}},
		},
	}
}

func TestEachGradebookGetsItsOwnLayout(t *testing.T) {
	for _, c := range []struct {
		write func(MarkBook) (Export, error)
		want  Export
	}{
		{pointsExport, Export{CSV: `name,id,player,maze #2,maze,ID
"Zoë Ng, Jr.",007,Zoë,6.67,EX,1000
'=1+1,8,Student1,0,2.5,
,,Cy,,,1
`}},
		{canvasExport, Export{CSV: `Student,ID,SIS User ID,SIS Login ID,Section,maze #2,maze,ID #2
Points Possible,,,,,10,2.5,1000
"Zoë Ng, Jr.",41,007,zng,7B,6.67,EX,1000
'=1+1,,8,b@example.org,,0,2.5,
Cy,,,,,,,1
`, Notes: []string{"These students came from no Canvas roster, so Canvas may ask you who they are: Student1 and Cy."}}},
		{moodleExport, Export{CSV: `ID number,Email address,Full name,maze #2,maze,ID
007,missing,"Zoë Ng, Jr.",6.67,-,1000
8,b@example.org,'=1+1,0,2.5,-
`, Notes: []string{
			"These students are left out, because Moodle needs an ID or an e-mail address: Cy.",
			`Moodle cannot match on "Email address", because these students have none: Zoë.`,
			"Moodle cannot import an excuse, so it will show no grade where these students are excused: Zoë.",
		}}},
	} {
		if got, err := c.write(exampleBook()); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("got %+v, %v, want %+v", got, err, c.want)
		}
	}
}

func TestCanvasGetsNoHeadingThatItWouldMisread(t *testing.T) {
	got, err := canvasExport(MarkBook{Assignments: []Assignment{{Level: "maze (2)"}, {Task: "Final Score"}}})
	if err != nil || !strings.Contains(got.CSV, "Section,maze [2],Final-Score\n") {
		t.Errorf("got %q, %v", got.CSV, err)
	}
}

func TestANamedAssignmentsDetailsAreHeadedByItsName(t *testing.T) {
	got, err := detailsExport(MarkBook{Assignments: []Assignment{{Task: "week1", Level: "fork"}}})
	if want := "name,id,player,week1 status,week1 best moves,week1 shortest,week1 attempts,week1 first solved\n"; err != nil || got.CSV != want {
		t.Errorf("got %q, %v", got.CSV, err)
	}
}

func TestAWorkbookHoldsTextAsTextAndMarksAsNumbers(t *testing.T) {
	export, err := workbookExport(exampleBook())
	if err != nil {
		t.Fatal(err)
	}
	file, err := excelize.OpenReader(bytes.NewReader(export.Contents()))
	if err != nil {
		t.Fatal(err)
	}
	for sheet, want := range map[string][][]string{
		"Marks": {
			{"name", "id", "player", "maze #2", "maze", "ID"},
			{"Zoë Ng, Jr.", "007", "Zoë", "6.67", "EX", "1000"}, {"=1+1", "8", "Student1", "0", "2.5"}, {"", "", "Cy", "", "", "1"},
		},
		"Assignments": {{"assignment", "level", "points possible"}, {"maze #2", "maze", "10"}, {"maze", "fork", "2.5"}, {"ID", "fork", "1000"}},
	} {
		if got, err := file.GetRows(sheet); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q, %v", sheet, got, err)
		}
	}
	for place, isText := range map[string]bool{"A3": true, "B2": true, "B3": true, "E2": true, "D2": false, "D3": false} {
		if kind, err := file.GetCellType("Marks", place); err != nil || (kind == excelize.CellTypeSharedString) != isText {
			t.Errorf("%s has the type %v, %v", place, kind, err)
		}
	}
}

func TestACanvasExportIsAlsoARoster(t *testing.T) {
	book := exampleBook()
	book.Rows = book.Rows[:1]
	export, err := canvasExport(book)
	if err != nil {
		t.Fatal(err)
	}
	got, err := roster.Read(games.File{Data: export.Contents()})
	if want := []roster.Student{{Name: "Zoë Ng, Jr.", ID: "007", Platform: book.Rows[0].Platform}}; err != nil || !reflect.DeepEqual(got.Students, want) {
		t.Errorf("got %+v, %v", got.Students, err)
	}
}
