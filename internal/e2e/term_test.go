package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pkg/sftp"
	"github.com/xuri/excelize/v2"
	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
)

// A classTeacher is a teacher who reaches only their own and shared classes.
type classTeacher struct {
	server *testServer
	login  playtest.Login
	files  *sftp.Client
}

func (s *testServer) addClassTeacher(name string) classTeacher {
	s.t.Helper()
	key := playtest.NewKey(s.t)
	file, err := os.OpenFile(filepath.Join(s.data, "teachers"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	playtest.Check(s.t, err)
	defer file.Close()
	_, err = fmt.Fprintf(file, "own-classes,name=%q %s", name, ssh.MarshalAuthorizedKey(key.PublicKey()))
	playtest.Check(s.t, err)
	login := playtest.Login{User: "teacher", Keys: []ssh.Signer{key}}
	files, err := sftp.NewClient(s.connect(login).Client)
	playtest.Check(s.t, err)
	return classTeacher{s, login, files}
}

// try runs a remote command, and returns its output and its exit status.
func (c classTeacher) try(command string) (output string, status int) {
	c.server.t.Helper()
	c.login.Command = command
	p := c.server.connect(c.login)
	defer p.Client.Close()
	_ = p.Stdin.Close() // fails only if the command has ended already
	return p.End(), p.Status()
}

// do runs commands that must succeed, and returns the output of the last.
func (c classTeacher) do(commands ...string) (output string) {
	c.server.t.Helper()
	for _, command := range commands {
		var status int
		if output, status = c.try(command); status != 0 {
			c.server.t.Fatalf("%s: %s", command, output)
		}
	}
	return output
}

// importRoster uploads and imports a roster, and adds the new players' passes to a map.
func (c classTeacher) importRoster(class, roster string, passes map[string]string) (added int) {
	t := c.server.t
	t.Helper()
	file, err := c.files.Create("/classes/roster.csv")
	playtest.Check(t, err)
	_, err = io.WriteString(file, roster)
	playtest.Check(t, err)
	playtest.Check(t, file.Close())
	var slips []struct{ Player, Pass string }
	reply := c.do("class import " + class + " roster.csv --json")
	playtest.Check(t, json.Unmarshal([]byte(regexp.MustCompile(`(?m)^\[.*`).FindString(reply)), &slips))
	for _, slip := range slips {
		passes[slip.Player] = slip.Pass
	}
	return len(slips)
}

// exported makes an export, and fetches the saved copy.
func (c classTeacher) exported(arguments, name string) string {
	t := c.server.t
	t.Helper()
	c.do("export " + arguments)
	file, err := c.files.Open("/classes/" + name)
	playtest.Check(t, err)
	defer file.Close()
	data, err := io.ReadAll(file)
	playtest.Check(t, err)
	return strings.TrimPrefix(string(data), "\uFEFF")
}

const (
	roster7a = `Name,Student ID,Email
Ann Lee,001,ann@school.example
Bob Stone,002,bob@school.example
Cy Young,003,cy@school.example
Di Prince,004,di@school.example
Ed Wood,005,ed@school.example
`
	lateJoiner = "Gus Ray,007,gus@school.example\n"
	// A spreadsheet has respelled the IDs of the four who are in 7a too.
	roster7b = "Surname;First name;ID\nLee;Ann;1\nStone;Bob;2\nYoung;Cy;3\nPrince;Di;4\nHart;Flo;6\n"

	// week1 is worth 20, and is overdue: a win earns half, or all with an extension. week2 is worth 10, and
	// only a shortest win counts.
	points7a = `name,id,player,week1,week2
Ann Lee,001,Ann,10,10
Bob Stone,002,Bob,20,0
Cy Young,003,Cy,12.5,
Di Prince,004,Di,EX,10
Gus Ray,007,Gus,0,
`
	canvas7a = `Student,ID,SIS User ID,SIS Login ID,Section,week1,week2
Points Possible,,,,,20,10
Ann Lee,,001,ann@school.example,,10,10
Bob Stone,,002,bob@school.example,,20,0
Cy Young,,003,cy@school.example,,12.5,
Di Prince,,004,di@school.example,,EX,10
Gus Ray,,007,gus@school.example,,0,
`
	moodle7a = `ID number,Email address,Full name,week1,week2
001,ann@school.example,Ann Lee,10,10
002,bob@school.example,Bob Stone,20,0
003,cy@school.example,Cy Young,12.5,-
004,di@school.example,Di Prince,-,10
007,gus@school.example,Gus Ray,0,-
`
	// quiz is on the level of week1, and is worth 5. Ann won that level only before it opened.
	points7b = `name,id,player,quiz
Ann Lee,001,Ann,
Bob Stone,002,Bob,5
Cy Young,003,Cy,
Di Prince,004,Di,
Ed Wood,005,Ed,5
Flo Hart,6,Flo,0
`
	details7b = `name,id,player,quiz status,quiz best moves,quiz shortest,quiz attempts,quiz first solved
Ann Lee,001,Ann,not started,,3,0,
Bob Stone,002,Bob,done,5,3,1,TIME
Cy Young,003,Cy,not started,,3,0,
Di Prince,004,Di,not started,,3,0,
Ed Wood,005,Ed,done,3,3,1,TIME
Flo Hart,6,Flo,tried,,3,1,
`
)

func TestATermWithTwoTeachersGivesTheMarksWorkedOutBeforehand(t *testing.T) {
	t.Parallel()
	server := startServerIn(t, withLevels(t, map[string]string{"hall.txt": corridor(3), "long.txt": corridor(5)}))
	abel, bell, passes := server.addClassTeacher("abel"), server.addClassTeacher("bell"), map[string]string{}
	play := func(player, level, moves string) {
		p := server.pipe()
		p.Enter("login "+player+" "+passes[player], "play "+level, moves, "q", "q").End()
		assertContains(t, p.Received(), fmt.Sprint("Moves: ", len(moves)))
	}

	abel.do("class new 7a", "class share 7a bell")
	bell.do("class new 7b")
	assertEqual(t, "the new players of 7a", abel.importRoster("7a", roster7a, passes), 5)
	assertEqual(t, "the new players of 7b", bell.importRoster("7b", roster7b, passes), 1)
	abel.do("assign 7a hall --as week1 --points 20 --opens 2020-01-01 --due 2020-01-08 --late 50",
		"assign 7a long --as week2 --within 0 --due 2999-01-01", "extend 7a week1 Bob 2999-01-01")
	for _, game := range []string{"Ann hall eee", "Ann long eeeee", "Bob hall eee", "Bob long eweeeee", "Di long eeeee", "Ed hall eee"} {
		words := strings.Fields(game)
		play(words[0], words[1], words[2])
	}
	abel.do("mark 7a week1 Cy 12.5 Shown in class.", "mark 7a week1 Di excused")
	assertEqual(t, "the late joiners", abel.importRoster("7a", roster7a+lateJoiner, passes), 1)
	bell.do("class move 7a 7b Ed", "assign 7b hall --as quiz --points 5")
	abel.do("class unshare 7a bell")
	// Now that 7a is out of bell's reach, her roster must not change what abel exports.
	bell.importRoster("7b", "Name,ID,Email\nAnn Marie Lee,1,other@school.example\n", passes)
	play("Bob", "hall", "eweee")
	play("Ed", "hall", "eee")
	play("Flo", "hall", "e")

	assertEqual(t, "7a's points", abel.exported("7a --for points", "7a-marks-points.csv"), points7a)
	assertEqual(t, "7a for Canvas", abel.exported("7a --for canvas", "7a-marks-canvas.csv"), canvas7a)
	assertEqual(t, "7a for Moodle", abel.exported("7a --for moodle", "7a-marks-moodle.csv"), moodle7a)
	assertEqual(t, "7a's workbook", firstSheet(t, abel.exported("7a --for xlsx", "7a-marks.xlsx")), points7a)
	assertEqual(t, "7b's points", bell.exported("7b --for points", "7b-marks-points.csv"), points7b)
	minutes := regexp.MustCompile(`\d{4}-\d\d-\d\d \d\d:\d\d`)
	assertEqual(t, "7b's details", minutes.ReplaceAllString(bell.exported("7b", "7b-marks.csv"), "TIME"), details7b)
	assertContains(t, abel.do("work 7a Ed"), "week1", "late")
	for _, command := range []string{"export 7a", "mark 7a week1 Ann 20", "class delete 7a --yes", "forget Ann", "forget Gus"} {
		output, status := bell.try(command)
		assertEqual(t, "the status of "+command+", which gave "+output, status, 1)
	}

	abel.do("class copy 7a 8a", "class archive 7a")
	assertEqual(t, "the archived points", abel.exported("7a --for points", "7a-marks-points.csv"), points7a)
	assertEqual(t, "the copy", abel.exported("8a --for points", "8a-marks-points.csv"), "name,id,player,week1,week2\n")
	assertLacks(t, server.pipe().Enter("login Ann "+passes["Ann"], "tasks", "q").End(), "week")
	abel.do("forget --class 7a --yes")
	assertEqual(t, "7b's points without 7a", bell.exported("7b --for points", "7b-marks-points.csv"), points7b)
	server.pipe().Enter("login Gus " + passes["Gus"]).Expect("do not match")
	playtest.Check(t, filepath.WalkDir(filepath.Join(server.data, "classes"), func(path string, entry os.DirEntry, err error) error {
		if text, _ := os.ReadFile(path); strings.Contains(string(text), "Gus") || strings.HasPrefix(entry.Name(), "7a-") {
			t.Errorf("%s is left", path)
		}
		return err
	}))
}

// firstSheet returns a workbook's first sheet as CSV without quotes.
func firstSheet(t *testing.T, workbook string) string {
	t.Helper()
	file, err := excelize.OpenReader(strings.NewReader(workbook))
	playtest.Check(t, err)
	rows, err := file.GetRows(file.GetSheetName(0))
	playtest.Check(t, err)
	var text strings.Builder
	for _, row := range rows {
		fmt.Fprintln(&text, strings.Join(row, ",")+strings.Repeat(",", len(rows[0])-len(row)))
	}
	return text.String()
}
