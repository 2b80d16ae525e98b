package e2e

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"warren/games"
	"warren/games/maze"
	"warren/internal/testkit/playtest"
)

// serveAssignmentClass starts a server with a class 9b, and returns a connected student for each name.
func serveAssignmentClass(t *testing.T, names ...string) (*testServer, []*playtest.Player) {
	t.Helper()
	server := startServerIn(t, withLevels(t, map[string]string{"hall.txt": corridor(3), "held/exam.txt": corridor(4)}))
	server.teach("class new 9b")
	var students []*playtest.Player
	for _, name := range names {
		p := server.pipe().Player
		claimName(p, name)
		server.teach("class add 9b " + name)
		playtest.Eventually(t, name+" is in the class", func() bool {
			p.Enter("tasks", "tasks --json")
			return strings.Contains(p.Expect("[]"), "Nothing is assigned")
		})
		students = append(students, p)
	}
	return server, students
}

// exportedMarks exports the marks of 9b. It returns each row's player and marks, with every time replaced
// by WHEN.
func exportedMarks(t *testing.T, server *testServer) string {
	t.Helper()
	output := server.teach("export 9b")
	saved, err := os.ReadFile(filepath.Join(server.data, "classes", "9b-marks.csv"))
	playtest.Check(t, err)
	text, marked := strings.CutPrefix(string(saved), "\uFEFF")
	assertEqual(t, "the file is a BOM and the output", marked && strings.Contains(output, text), true)
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	playtest.Check(t, err)
	var marks []string
	for _, row := range rows[1:] {
		marks = append(marks, strings.Join(row[2:], ","))
	}
	return regexp.MustCompile(`\d{4}-\d\d-\d\d \d\d:\d\d`).ReplaceAllString(strings.Join(marks, " "), "WHEN")
}

// teachExpecting runs a teacher's remote command, and waits for the texts in order.
func teachExpecting(server *testServer, command string, texts ...string) {
	server.t.Helper()
	login := server.teacherLogin()
	login.Command = command
	p := server.connect(login)
	defer p.Client.Close()
	p.Expect(texts...)
}

func TestAnAssignmentIsMarkedByItsTerms(t *testing.T) {
	server, students := serveAssignmentClass(t, "Ann", "Bob", "Cat", "Dan")
	teachExpecting(server, `assign 9B HALL --due "2099-03-01 15:30" --max-moves 4`, "hall, due 2099-03-01 15:30")
	students[0].Enter("tasks").Expect("play hall", "not started", "2099-03-01 15:30")
	students[0].Enter("play hall", "eee", "no").Expect("Recorded")
	students[1].Enter("play hall", "eweee", "no").Expect("Recorded")
	students[2].Enter("bot hall", "e", "e", "e").Expect(`"won"`)
	assertEqual(t, "the marks", exportedMarks(t, server), "Ann,done,3,3,1,WHEN Bob,tried,5,3,1, Cat,not started,,3,0, Dan,not started,,3,0,")
	teachExpecting(server, "heatmap 9b hall", "2 students", "P1", "row 1, column 2")

	teachExpecting(server, "assign 9b hall --due 2020-01-01", "New terms")
	teachExpecting(server, "extend 9b hall bob 2099-01-01 9:00", "Bob has until 2099-01-01 09:00")
	server.editHall(6)
	assertEqual(t, "the marks", exportedMarks(t, server), "Ann,late,3,3,1,WHEN Bob,done,5,3,1,WHEN Cat,not started,,6,0, Dan,not started,,6,0,")
	teachExpecting(server, "progress 9b", "Ann", "late", "Bob", "done", "2/4")

	server.teach("forget Bob")
	teachExpecting(server, "unassign 9b hall.txt", "no longer")
	teachExpecting(server, "assign 9b --json", "[]")
}

func TestAssignedReplaysArePrivateUntilDueForAll(t *testing.T) {
	server, students := serveAssignmentClass(t, "Ann")
	students[0].Enter("play hall", "eee", "no").Expect("To watch it: replay ")
	replay := "replay " + strings.TrimSpace(students[0].Expect("\n"))
	for _, step := range []struct {
		command string
		open    bool
	}{
		{"assign 9b hall", false},
		{"assign 9b hall --due 2099-01-01", false},
		{"assign 9b hall --due 2020-01-01", true},
		{"extend 9b hall Ann 2099-01-01", false},
		{"unassign 9b hall", true},
	} {
		server.teach(step.command)
		assertEqual(t, "open after "+step.command, strings.Contains(server.run(replay), "The end"), step.open)
	}
}

func TestAHeldLevelAppearsOnlyToItsClass(t *testing.T) {
	server, students := serveAssignmentClass(t, "Ann")
	assertLacks(t, students[0].Enter("levels", "play exan", "play exam").Expect(`called "exam"`), "held/")
	teachExpecting(server, "levels", "held/exam")
	server.teach("assign 9b exam")
	students[0].Enter("levels", "play exam", "eeee").Expect("held/exam", "Recorded")
	assertLacks(t, server.run("levels")+server.run("play exam"), "held/")
}

// winTaskAsBot wins a maze task over the bot protocol, and returns the map that the server sent.
func winTaskAsBot(t *testing.T, p *playtest.Player, task string) string {
	t.Helper()
	var frame struct {
		Level string
		Map   []string
	}
	p.Enter("bot " + task).Expect(`{"game"`)
	playtest.Check(t, json.Unmarshal([]byte(`{"game"`+p.Expect("\n")), &frame))
	assertEqual(t, "the level's name", frame.Level, task)
	drawing := strings.Join(frame.Map, "\n")
	level, _, err := maze.Parse(games.File{Name: "dealt.txt", Data: []byte(strings.Replace(drawing, "P", "S", 1))})
	playtest.Check(t, err)
	for _, action := range level.Solve() {
		p.Enter(string(action.Direction))
	}
	p.Expect(`"won"`, "\n")
	return drawing
}

func TestOwnAndFreshTasksGiveEachStudentDifferentLevels(t *testing.T) {
	server, students := serveAssignmentClass(t, "Ann", "Bob")
	ann, bob, taskName := students[0], students[1], regexp.MustCompile(`task:\w+`)
	own := taskName.FindString(server.teach("assign 9b maze:13x13 --own --bot"))
	first := winTaskAsBot(t, ann, own)
	server.teach("assign 9b maze:13x13 --own --bot --due 2099-01-01")
	assertEqual(t, "Ann's level under new terms", winTaskAsBot(t, ann, own), first)
	assertEqual(t, "Bob has Ann's level", winTaskAsBot(t, bob, own) == first, false)
	server.pipe().Enter("play " + own).Expect("You have no task")
	ann.Enter("world", own, "q").Expect(own + " is a maze, not a world.")

	fresh := taskName.FindString(server.teach("assign 9b maze:15x15 --fresh 2"))
	first = winTaskAsBot(t, ann, fresh)
	ann.Enter("tasks").Expect(own, "done", fresh, "won 1 of 2")
	assertEqual(t, "a fresh level came twice", winTaskAsBot(t, ann, fresh) == first, false)
	assertEqual(t, "the marks", regexp.MustCompile(`\d\d+`).ReplaceAllString(exportedMarks(t, server), "N"),
		"Ann,done,N,N,2,WHEN,done,N,N,2,WHEN Bob,done,N,N,1,WHEN,not started,,,0,")
}

func TestARostersFormulaStaysTextAndTheGridFits(t *testing.T) {
	server, _ := serveAssignmentClass(t)
	playtest.Check(t, os.MkdirAll(filepath.Join(server.data, "classes"), 0o700))
	playtest.Check(t, os.WriteFile(filepath.Join(server.data, "classes", "9b.csv"), []byte("Name,ID\n=1+1,@7\nZoë Featherstonehaugh-Smythe,12\n"), 0o600))
	server.teach("class import 9b 9b.csv")
	for seed := range 14 {
		server.teach(fmt.Sprint("assign 9b maze:", seed))
	}
	teachExpecting(server, "export 9b", "name,id,player,maze:0 status", "\n'=1+1,'@7,", "\nZoë Featherstonehaugh-Smythe,12,")
	grid := server.teach("progress 9b")
	assertEqual(t, "the columns", strings.Count(grid, "0/2"), 14)
	assertEqual(t, "a line over 80 columns", regexp.MustCompile(`.{81}`).FindString(grid), "")
}

func TestANamedAssignmentFromSettingToMarking(t *testing.T) {
	server, students := serveAssignmentClass(t, "Ann")
	ann, teacher := students[0], server.teacher()
	teacher.Enter("assign 9b hall --as lab1 --points 20 --within 0% --fog --due 2099-03-01").Expect("lab1 (hall), out of 20")
	teacher.Enter("describe 9b lab1 Go --east.").Expect("are now: Go --east.")
	teacher.Enter("revise 9b 1 --late 50").Expect("--late was 100%, and is now 50%")
	ann.Enter("tasks").Expect("lab1", "play hall --fog", "not started", "Go --east.")
	ann.Enter("play hall --fog", "eweee", "no").Expect("Congratulations", "lab1 for 9b is not yet done", "3 moves or fewer")
	ann.Enter("restart", "eee", "no", "tasks").Expect("Congratulations", "done", "20 of 20")

	teacher.Enter("extend 9b lab1 Ann 2099-04-01", "mark 9b lab1 Ann 17.5 Look first.").Expect("17.5 of 20")
	teacher.Enter("progress 9b").Expect("Ann has until 2099-04-01", "1 lab1", "done 17.5 *+")
	teacher.Enter("work 9b Ann").Expect("Extension until 2099-04-01", "5/3", "outside the terms", "3/3", "counted")
	ann.Enter("tasks").Expect("17.5 of 20", "Look first.")
	teacher.Enter("assign 9b hall --as lab1").Expect("Ann was given 17.5 by hand", "Nothing was changed.")
	teacher.Enter("assign 9b hall --as lab1 --points 20").Expect("--within was 0%, and is now none", "revise", "--as")
	teacher.Enter("class copy 9b 10b").Expect("Made the class 10b", "lab1 (hall)")
}

func TestAssignRefusesBadArguments(t *testing.T) {
	server, _ := serveAssignmentClass(t)
	teacher := server.teacher()
	for command, answer := range map[string]string{
		"assign 9b hall --due 1/3/26":    "Give a date",
		"assign 9b hall --max-moves 2":   "shortest win of hall is 3",
		"assign 9b hall --own":           "name a game",
		"assign 9b maze":                 "Add --own",
		"assign 9b maze:2x2 --own":       "from 5 to 200",
		"assign 9b maze --fresh 0":       "from 1 to 100",
		"assign 9b maze --own --fresh 2": "not both",
		"assign 9b --bot":                "Use it like this",
		"unassign 9b hall":               "is not assigned",
	} {
		teacher.Enter(command).Expect(answer)
	}
	teacher.Enter("assign 9b").Expect("Nothing is assigned")
}
