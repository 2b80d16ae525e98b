package school_test

import (
	"strings"
	"testing"

	"warren/internal/app/school"
	"warren/internal/testkit/apptest"
)

// another returns the same server and teacher, with a new class.
func (c classroom) another(name string) classroom {
	c.t.Helper()
	c.class = apptest.Must(c.School.NewClass(c.t.Context(), c.teacher, name))(c.t)
	return c
}

func TestAStudentInTwoClassesHasOnePlayerAndOnePass(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		ctx, second, third := t.Context(), c.another("8c"), c.another("9d")
		ann := c.LogIn("Ann", apptest.Must(c.importRoster("name,id\nAnn Lee,007\n"))(t).Slips[0].Pass)

		c.WriteFile("classes/next.csv", "name,id\nAnn Lee,7\nBo Tam,8\n")
		preview := apptest.Must(c.School.PreviewImport(ctx, c.teacher, second.class, "next.csv"))(t)
		apptest.Equal(t, "the preview's slips", preview.Handout, school.Handout{Slips: []school.Slip{{Name: "Bo Tam", ID: "8", Player: "Bo"}}})
		apptest.Equal(t, "the class after a preview", second.students(), nil)

		result := apptest.Must(c.School.ImportRoster(ctx, c.teacher, second.class, "next.csv"))(t)
		second.checkHandout(result.Handout, "8c-slips.html", 1)
		apptest.Equal(t, "where Ann was found", result.Joined[0].Classes, []string{"7b"})
		preview.Handout = result.Handout
		apptest.Equal(t, "the rest of the preview", preview, result)
		ann.ApplyOrders(ctx)
		apptest.Equal(t, "the classes of Ann's connection", ann.Actor().ClassIDs(), []string{c.class.ID, second.class.ID})
		c.LogIn("Ann", ann.Pass)

		apptest.Must(c.School.AddStudent(ctx, c.teacher, third.class, "Ann"))(t)
		apptest.Equal(t, "the class that she was added to", third.students(), []string{"Ann, Ann Lee, 007"})
		apptest.Must(c.School.CorrectRecord(ctx, c.teacher, "Ann", school.RecordChange{RealName: new("Ann  Leigh")}))(t)
		for _, each := range []classroom{c, second, third} {
			apptest.Equal(t, "Ann in "+each.class.Name, each.students()[0], "Ann, Ann Leigh, 007")
		}
	})
}

func TestDroppingAndMovingKeepTheRecordAndTheWork(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		const roster = "Student,ID,SIS User ID,Section\n\"Ito, Mia\",551,m1,Blue\n"
		ctx, other := t.Context(), c.another("8c")
		mia := c.LogIn("Mia", apptest.Must(c.importRoster(roster))(t).Slips[0].Pass)
		before := apptest.Must(c.School.Students(ctx, c.teacher, c.class))(t)
		apptest.Equal(t, "her platform's ID and section", before[0].PlatformID+" "+before[0].Section, "551 Blue")
		apptest.Must(c.School.Assign(ctx, c.teacher, c.class, school.AssignRequest{Level: "fork"}))(t)
		mia.Win("fork")

		apptest.Must(c.School.DropStudent(ctx, c.teacher, c.class, "Mia"))(t)
		apptest.Must(c.School.AddStudent(ctx, c.teacher, c.class, "Mia"))(t)
		apptest.Equal(t, "after a drop and an add", apptest.Must(c.School.Students(ctx, c.teacher, c.class))(t), before)

		_, err := c.School.MoveStudent(ctx, c.teacher, other.class, c.class, "Mia")
		apptest.Refused(t, err, "Mia is not in 8c")
		_, err = c.School.MoveStudent(ctx, c.teacher, c.class, c.class, "Mia")
		apptest.Refused(t, err, "Both classes")
		apptest.Must(c.School.MoveStudent(ctx, c.teacher, c.class, other.class, "Mia"))(t)
		apptest.Equal(t, "the two classes", [][]string{c.students(), other.students()}, [][]string{nil, {"Mia, Mia Ito, m1"}})

		result := apptest.Must(c.importRoster(roster))(t)
		apptest.Equal(t, "whether she returned", len(result.Slips) == 0 && result.Joined[0].Returned, true)
		mia.ApplyOrders(ctx)
		apptest.Equal(t, "her mark", c.onlyMark(mia).Status, school.Done)
	})
}

func TestARosterWithIDsTellsNamesakesApart(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		const header = "First Name,Last Name,SID,Email\n"
		apptest.Must(c.importRoster(header + "Wei,Wang,100,w100@example.org\nAnn,Lee,101,a101@example.org\n"))(t)
		result := apptest.Must(c.importRoster(header + "Ann,Lee-Stone,101,a101@example.org\nWei,Wang,102,w102@example.org\n"))(t)
		apptest.Equal(t, "the students", c.students(), []string{"Ann, Ann Lee-Stone, 101", "Wei, Wei Wang, 100", "Wei2, Wei Wang, 102"})
		apptest.Equal(t, "the ID column", result.IDColumn, "SID")
		apptest.Equal(t, "the duplicates", result.Duplicates, nil)
	})
}

func TestABadCorrectionChangesNothing(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		apptest.Must(c.importRoster("name,id\nAnn Lee,1\nBo Tam,2\n"))(t)
		for want, change := range map[string]school.RecordChange{
			"merge Ann Bo":   {RealName: new("Ann Roy"), ID: new("002")},
			"put --id":       {RealName: new("1234")},
			"not an e-mail":  {ID: new("5"), Email: new("ann")},
			"100 characters": {ID: new(strings.Repeat("1", 101))},
		} {
			_, err := c.School.CorrectRecord(t.Context(), c.teacher, "Ann", change)
			apptest.Refused(t, err, want)
		}
		apptest.Equal(t, "the students", c.students(), []string{"Ann, Ann Lee, 1", "Bo, Bo Tam, 2"})
	})
}

func TestRealNamesBecomePlayerNamesThatLogIn(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		ctx := t.Context()
		result := apptest.Must(c.importRoster("name\nZoe Ek\nPenisimani Tui\nDick Ek\nHòe Vu\nLisa Ek\nIlsa Ek\nIan Ek\nLan Vu\nÉmile Roy\nJosé Paz\nŁucja Lis\n" +
			"Ana A\nAna B\nAna C\nAna D\nAna E\nAna F\nAna G\n"))(t)
		var players []string
		for _, row := range c.students() {
			players = append(players, strings.Split(row, ",")[0])
		}
		apptest.Equal(t, "the players", strings.Join(players, " "), "Ana Ana2 Ana3 Ana4 Ana5 Ana6 Ana7 Dick Émile Hòe Ian Ilsa José Lan Lisa Łucja Penisimani Zoe")
		passes := map[string]string{}
		for _, slip := range result.Slips {
			passes[slip.Player] = slip.Pass
		}
		for typed, want := range map[string]string{"ILSA": "Ilsa", "lisa": "Lisa", "ian": "Ian", "lan": "Lan", "Jose": "José", "EMILE": "Émile", "Lucja": "Łucja", "Zoë": "Zoe"} {
			apptest.Equal(t, "the player for "+typed, c.LogIn(typed, passes[want]).Actor().Name, want)
		}
		c.Student("Josè")
		_, err := c.Accounts.CheckPass(ctx, "Jose", passes["José"])
		apptest.Refused(t, err, "do not match")

		// Ilsa was stored second, and is still protected once Lisa has gone.
		apptest.Must(c.Moderation.Forget(ctx, c.teacher, "Lisa"))(t)
		_, err = c.Accounts.Find(ctx, c.teacher, "Lisa")
		apptest.Refused(t, err, "No player")
		for name, want := range map[string]string{"IIsa": "taken", "llsa": "taken", "Dick2": "not allowed"} {
			_, _, err := c.Accounts.Register(ctx, name, "")
			apptest.Refused(t, err, want)
		}
	})
}

func TestAnImportPointsOutAMemberWhoMayHaveANewID(t *testing.T) {
	inClassroom(t, func(t *testing.T, c classroom) {
		apptest.Must(c.importRoster("name,id\nAnn Lee,1\nBo Tam,2\n"))(t)
		result := apptest.Must(c.importRoster("name,id\nAnn Lee,s71\nBo Tam,2\nBo Tam,3\n"))(t)
		apptest.Equal(t, "the duplicates", result.Duplicates, []school.Duplicate{{Player: "Ann2", Into: "Ann", Why: "the same name, though their IDs differ"}})
	})
}
