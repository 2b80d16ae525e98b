package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

func putClassFile(s *testServer, name, text string) {
	s.t.Helper()
	playtest.Check(s.t, os.MkdirAll(filepath.Join(s.data, "classes"), 0o700))
	playtest.Check(s.t, os.WriteFile(filepath.Join(s.data, "classes", name), []byte(text), 0o600))
}

// A slip is what one imported student needs to log in.
type slip struct{ Player, Pass string }

// slipsFrom runs a teacher's command with --json. It returns the slips, and their player names separated by
// spaces.
func slipsFrom(s *testServer, command string) (slips []slip, players string) {
	s.t.Helper()
	playtest.Check(s.t, json.Unmarshal([]byte(regexp.MustCompile(`(?m)^\[.*`).FindString(s.teach(command+" --json"))), &slips))
	for _, slip := range slips {
		players += slip.Player + " "
	}
	return slips, strings.TrimSpace(players)
}

func TestANamedPlayerEnrolsByTheCurrentCode(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	code := regexp.MustCompile(`enrol \w{5}-\w{5}`)
	old := code.FindString(server.teach("class new 7B"))
	current := code.FindString(server.teach("class code 7b"))
	ann, teacher := server.pipe(), server.teacher()
	ann.Enter(current).Expect("You need a name")
	claimName(ann.Player, "Ann")
	ann.Enter(old).Expect("No class has that code")
	ann.Enter(strings.ToLower(strings.ReplaceAll(current, "-", " "))).Expect("You are now in 7B")
	teacher.Enter("class new 7b", "class new ../x").Expect("already", "one word")
	teacher.Enter("class set 7B chat off", "class --json").Expect(`"students":1,"rankings":true,"chat":false`)
	teacher.Enter("class drop 7B ann", "class show 7B", "class add 7B ann", "class show 7B --json").Expect("Nobody is in", `"player":"Ann"`)
	teacher.Enter("class delete 7B", "class delete 7B --yes", "class").Expect("To go ahead", "Deleted", "no classes")
	teacher.Enter("class new 8C", "class add 8C Ann").Expect("Ann is in 8C")
}

func TestAnImportGivesEachNewStudentANameAndASlip(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	claimName(server.pipe().Player, "ann")
	server.teach("class new 7B")
	const list = "Name\nAnn Lee\nAnn Lee\n王小明\n=1+1 Sample\n<b>Bo</b> Li\nTeacher Smith\n"
	putClassFile(server, "my list.csv", list)
	slips, players := slipsFrom(server, "class import 7B classes/my list.csv")
	assertEqual(t, "the players", players, "Ann2 Ann3 王小 Student1 Student2 Student3")

	putClassFile(server, "more.csv", list+"Cy Wu\n")
	_, players = slipsFrom(server, "class import 7B more.csv")
	assertEqual(t, "the players added", players, "Cy")
	page, err := os.ReadFile(filepath.Join(server.data, "classes", "7B-slips.html"))
	playtest.Check(t, err)
	login := "login Ann3 " + slips[1].Pass
	assertEqual(t, "whether the first slips are kept", strings.Contains(string(page), login), true)
	assertLacks(t, string(page), "<b>Bo")
	server.pipe().Enter(login, "enrol "+regexp.MustCompile(`\w{5}-\w{5}`).FindString(server.teach("class"))).Expect("You are in 7B already")

	putClassFile(server, "bad.csv", "Name,ID\nDi Ek,1\nEd Oy,1\n")
	server.teacher().Enter("class import 7B bad.csv", "class import 7B ../teachers", "class slips 7B").
		Expect("bad.csv:3: ", "There is no file", "--reset")
	fresh, _ := slipsFrom(server, "class slips 7B --reset")
	assertEqual(t, "the number of slips", len(fresh), 7)
	server.pipe().Enter(login, "enrol x").Expect("You need a name")
	server.pipe().Enter("login "+fresh[0].Player+" "+fresh[0].Pass, "enrol x").Expect("No class has that code")
	assertLacks(t, server.log.String(), slips[1].Pass, fresh[0].Pass, "Ann Lee")
}

func TestAStudentHasOneRecordInEveryClass(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	putClassFile(server, "a.csv", "Name,ID\nAnn Lee,007\nTotal,\n")
	putClassFile(server, "b.csv", "Name,ID\nAnn Lee,7\nNia Roy,8\n")
	teacher, nia := server.teacher(), server.pipe()
	teacher.Enter("class new p3", "class import p3 a.csv").Expect("IDs are from ID.", "Skipped line 3", "Total", "1 new")
	page, err := os.ReadFile(filepath.Join(server.data, "classes", "p3-slips.html"))
	playtest.Check(t, err)
	assertEqual(t, "whether a slip has both addresses", regexp.MustCompile(`(?s)http://\S+:\d+.*ssh -p \d+ play@`).Match(page), true)

	claimName(nia.Player, "Nia")
	nia.Enter(regexp.MustCompile(`enrol \w{5}-\w{5}`).FindString(server.teach("class new p5"))).Expect("You are now in p5")
	teacher.Enter("class import p5 b.csv --dry-run").Expect("Ann (Ann Lee) is also in p3", "merge Nia2 Nia", "nothing has changed")
	teacher.Enter("class import p5 b.csv", "class show p5").Expect("1 new", "merge Nia2 Nia")
	teacher.Enter("class drop p5 Nia --dry-run", "merge Nia2 Nia").Expect("no dry run", "Merged Nia2 into Nia")
	teacher.Enter("student Nia --id 09 Nia van Roy", "class move p5 p3 Nia", "class show p3 --json").
		Expect("has moved", `[{"player":"Ann","name":"Ann Lee","id":"007"},{"player":"Nia","name":"Nia van Roy","id":"09"}]`)
}
