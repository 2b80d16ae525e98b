package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"warren/internal/app/school"
	"warren/internal/play/grading"
	"warren/internal/testkit/playtest"
)

// sendAndEnd types all of a session's input, and returns its output.
func sendAndEnd(p *playtest.SSHPlayer, input string) string {
	p.Type(input)
	_ = p.Stdin.Close() // fails only if the session has ended already
	return p.End()
}

func TestAProgramIsHandedInAndItsOutputStaysText(t *testing.T) {
	t.Parallel()
	const source = "# My bot\r\n\r\nlogout\r\n"
	server := startServer(t)
	login := claimNameForLogin(server.pipe().Player, "Ann")
	server.teach("class new 7b")
	server.teach("class add 7b Ann")
	assertContains(t, server.teach("assign 7b maze:9x9 --as lab --program 40"), "marked on 40 hidden levels of maze:9x9")

	refused := sendAndEnd(server.pipe(), "submit lab bot.py\n"+source)
	assertContains(t, refused, "Nothing was handed in. You are a guest")
	for _, input := range []string{"submit lab\n", "submit lab bot.py\n", "submit other bot.py\npass\n"} {
		assertContains(t, sendAndEnd(server.pipe(), login+"\n"+input), "Nothing was handed in.")
	}
	assertLacks(t, refused, "logged out", "no command")
	assertContains(t, sendAndEnd(server.pipe(), login+"\nsubmit lab .\\bot.py\n"+source), "Handed in version 1 of lab for 7b.", "20 bytes", "on time")
	assertContains(t, server.teach("progress 7b"), "waiting")

	var work grading.Work
	var program grading.Program
	playtest.Check(t, json.Unmarshal([]byte(server.teach("grading work 7b lab")), &work))
	id := work.HandIns[0].ID
	playtest.Check(t, json.Unmarshal([]byte(server.teach("grading program "+id)), &program))
	assertEqual(t, "the file", program.Files[0].Name+string(program.Files[0].Content), "bot.py"+source)

	ann := server.pipe()
	ann.Enter(login).Expect("Welcome back")
	// Escaped in JSON, these outputs make a report that is larger than a student's connection may send.
	report := grading.Report{Terms: work.Terms, Built: true, BuildOutput: "\x1b[2Jwiped\rforged\n", Practice: make([]grading.Game, len(work.Practice))}
	for range work.Hidden {
		report.Hidden = append(report.Hidden, grading.Game{Failure: grading.Crashed, Output: "secret" + strings.Repeat("\x1b", grading.MaxOutput)})
	}
	text, err := json.Marshal(report)
	playtest.Check(t, err)
	assertContains(t, sendAndEnd(server.connect(server.teacherLogin()), "grading report "+id+"\n"+string(text)), `"out_of":10`)
	ann.Expect("Version 1 of your program for lab has been graded")
	shown := sendAndEnd(ann, "result lab\n")
	assertContains(t, shown, "| [2Jwipedforged", "0 won, 40 crashed")
	assertLacks(t, shown, "\x1b", "secret", work.Hidden[0].Name)

	var results []school.HandIn
	playtest.Check(t, json.Unmarshal([]byte(server.teach("grading result "+id+" --json")), &results))
	assertContains(t, server.teach("work 7b Ann"), results[0].Result.Hidden[0].Replay)
	assertContains(t, server.teach("grading source "+id), "bot.py:\n| # My bot\n")
	assertContains(t, server.log.String(), `arguments="program `+id)
	assertLacks(t, server.log.String(), `arguments="work 7b lab"`)
}

func TestOutputOfManyLinesIsCutOnlyUnderAPage(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	login := claimNameForLogin(server.pipe().Player, "Ann")
	server.teach("class new 7b")
	server.teach("class add 7b Ann")
	server.teach("assign 7b maze:9x9 --as lab --program 1")
	sendAndEnd(server.pipe(), login+"\nsubmit lab bot.py\npass\n")
	var work grading.Work
	playtest.Check(t, json.Unmarshal([]byte(server.teach("grading work 7b lab")), &work))
	text, err := json.Marshal(grading.Report{Terms: work.Terms, BuildOutput: strings.Repeat("\n", 1000) + "the last line"})
	playtest.Check(t, err)
	sendAndEnd(server.connect(server.teacherLogin()), "grading report "+work.HandIns[0].ID+"\n"+string(text))

	ann := server.terminal()
	ann.Enter(login).Expect("Welcome back")
	ann.Enter("result lab").Expect("the last line")
	ann.Enter("play maze:9x9:1").See("Moves")
	ann.Enter("result lab").Expect("Press Enter to go back.")
	assertEqual(t, "the times that all of it was shown", strings.Count(ann.Received(), "the last line"), 1)
	assertContains(t, ann.Received(), "The rest is left out")
}

func TestAResultSaysEachThingOnceAndEndsWithThePoints(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	login := claimNameForLogin(server.pipe().Player, "Ann")
	server.teach("class new 7b")
	server.teach("class add 7b Ann")
	server.teach("assign 7b maze:9x9 --as lab --program 1")
	sendAndEnd(server.pipe(), login+"\nsubmit lab bot.py\npass\n")
	var work grading.Work
	playtest.Check(t, json.Unmarshal([]byte(server.teach("grading work 7b lab")), &work))
	crash := grading.Game{Failure: grading.Crashed, Problem: "exit status 1", Output: strings.Repeat("a line\n", 30) + "KeyError"}
	other := crash
	other.Output = "IndexError"
	text, err := json.Marshal(grading.Report{Terms: work.Terms, Built: true, Practice: []grading.Game{crash, other, crash}, Hidden: []grading.Game{crash}})
	playtest.Check(t, err)
	sendAndEnd(server.connect(server.teacherLogin()), "grading report "+work.HandIns[0].ID+"\n"+string(text))

	shown := sendAndEnd(server.pipe(), login+"\nresult lab\n")
	for _, text := range []string{"exit status 1", "KeyError", "IndexError", "Output on " + work.Practice[0].Name + " and " + work.Practice[2].Name + ":"} {
		assertEqual(t, "the times that it says "+text, strings.Count(shown, text), 1)
	}
	assertLacks(t, shown, "A teacher")

	server.teach("mark 7b lab Ann excused")
	assertContains(t, sendAndEnd(server.pipe(), login+"\nhandins\n"), "A teacher has excused Ann from lab.")
	server.teach("mark 7b lab Ann 7")
	ann := server.connect(playtest.Login{Term: "xterm", Width: 40, Height: 20})
	ann.Enter(login).Expect("Welcome back")
	ann.Enter("result lab").See("lab to 7", "Result: 0 of 10; counts.")
}
