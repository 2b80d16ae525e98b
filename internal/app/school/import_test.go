package school_test

import (
	"strings"
	"testing"

	"warren/internal/app/school"
	"warren/internal/testkit/apptest"
)

func (c classroom) importRoster(text string) (school.Import, error) {
	c.t.Helper()
	c.WriteFile("classes/roster.csv", text)
	return c.School.ImportRoster(c.t.Context(), c.teacher, c.class, "roster.csv")
}

// checkHandout checks that each slip is on the page, and logs in to the class.
func (c classroom) checkHandout(handout school.Handout, page string, slips int) {
	c.t.Helper()
	apptest.Check(c.t, handout.PageErr)
	apptest.Equal(c.t, "the page", handout.Page, page)
	apptest.Equal(c.t, "the slips", len(handout.Slips), slips)
	for _, slip := range handout.Slips {
		apptest.Contains(c.t, "the page", c.ReadFile("classes/"+page), slip.Pass)
		apptest.Equal(c.t, slip.Player+"'s classes", c.LogIn(slip.Player, slip.Pass).Actor().ClassIDs(), []string{c.class.ID})
	}
}

func TestAnImportGivesEachStudentAFreeNameThatHidesTheirFullName(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		c.Student("Bo")
		result := apptest.Must(c.importRoster("name,id\nAnn Lee,1\nAnn Roy,2\nBo Tam,3\nRoot Vale,4\n王小明,5\n"))(t)
		apptest.Equal(t, "the students", c.students(), []string{
			"Ann, Ann Lee, 1", "Ann2, Ann Roy, 2", "Bo2, Bo Tam, 3", "Student1, Root Vale, 4", "王小, 王小明, 5",
		})
		c.checkHandout(result.Handout, "7b-slips.html", 5)
	})
}

func TestImportingAgainAddsAndCorrectsButKeepsPassesAndPages(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		const roster = "name,id\nAnn Lee,1\nBo Tam,2\n"
		first := apptest.Must(c.importRoster(roster))(t)
		again := apptest.Must(c.importRoster(roster))(t)
		apptest.Equal(t, "the same roster's new, existing and corrected", []int{len(again.Slips), again.Existing, again.Corrected}, []int{0, 2, 0})

		next := apptest.Must(c.importRoster("name,id\nAnn Leigh,1\nCy Young,3\n"))(t)
		apptest.Equal(t, "existing and corrected", []int{next.Existing, next.Corrected}, []int{1, 1})
		apptest.Equal(t, "the students", c.students(), []string{"Ann, Ann Leigh, 1", "Bo, Bo Tam, 2", "Cy, Cy Young, 3"})
		apptest.Equal(t, "the differences", next.Differences, []school.Difference{{Player: "Ann", Field: "name", Stored: "Ann Lee", Listed: "Ann Leigh"}})
		apptest.Equal(t, "who is absent", describeStudents(next.Absent), []string{"Bo, Bo Tam, 2"})
		c.checkHandout(next.Handout, "7b-slips-2.html", 1)
		c.checkHandout(first.Handout, "7b-slips.html", 2)
	})
}

func TestARosterWithAMistakeImportsNobody(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		apptest.Must(c.importRoster("name,id\nAnn Lee,1\n"))(t)
		for _, roster := range []string{"name,id\nBo Tam,2\nCy Young,1\n", ""} {
			_, err := c.importRoster(roster)
			apptest.Refused(t, err, "Nothing was imported")
		}
		apptest.Equal(t, "the students", c.students(), []string{"Ann, Ann Lee, 1"})
	})
}

func TestARosterIsReadOnlyFromTheClassesFolder(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		c.WriteFile("classes/year 7.csv", "name\nAnn Lee\n")
		c.WriteFile("outside.csv", "name\nBo Tam\n")
		for _, typed := range []string{`"year 7.csv"`, "classes/year 7.csv", "/classes/year 7.csv"} {
			apptest.Must(c.School.ImportRoster(t.Context(), c.teacher, c.class, typed))(t)
		}
		for _, typed := range []string{"missing.csv", ".", "../outside.csv", c.Dir.Path + "/outside.csv"} {
			_, err := c.School.ImportRoster(t.Context(), c.teacher, c.class, typed)
			apptest.Refused(t, err, "There is no file")
		}
		apptest.Equal(t, "the students", c.students(), []string{"Ann, Ann Lee"})
	})
}

func TestResettingPassesReplacesOnlyThoseOfTheClass(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		ctx := t.Context()
		apptest.Equal(t, "an empty class's handout", apptest.Must(c.School.ResetPasses(ctx, c.teacher, c.class))(t), school.Handout{})
		ann, outsider := c.Student("Ann", c.class), c.Student("Bo")
		apptest.Must(c.importRoster("name\nCy <b>Young\n"))(t)

		c.checkHandout(apptest.Must(c.School.ResetPasses(ctx, c.teacher, c.class))(t), "7b-slips-2.html", 2)
		apptest.Equal(t, "a name's markup is on the page", strings.Contains(c.ReadFile("classes/7b-slips-2.html"), "<b>Young"), false)
		_, err := c.Accounts.CheckPass(ctx, "Ann", ann.Pass)
		apptest.Refused(t, err, "do not match")
		c.LogIn("Bo", outsider.Pass)
	})
}
