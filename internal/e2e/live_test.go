package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
)

// namedPlayer connects a player with a new name, and adds them to the class unless that is empty.
func (s *testServer) namedPlayer(name, class string) (p *playtest.SSHPlayer, pass string) {
	s.t.Helper()
	p = s.pipe()
	pass = claimName(p.Player, name)
	if class != "" {
		s.teach("class add " + class + " " + name)
	}
	return p, pass
}

func TestEveryTeachersCommandIsRefusedToAllOthers(t *testing.T) {
	server := startServer(t)
	removed := server.teacher()
	named, _ := server.namedPlayer("Cai", "")
	unlisted := server.connect(playtest.Login{User: "Bea", Keys: []ssh.Signer{playtest.NewKey(t)}})
	playtest.Check(t, os.WriteFile(filepath.Join(server.data, "teachers"), nil, 0o600))
	playtest.Eventually(t, "the key is removed", func() bool {
		return strings.Contains(removed.Enter("class", "help quit").Expect("Leave the game"), notATeacher)
	})

	commands := []string{"host maze1 --class 7b", "pull", "who 7b", "lobby on"}
	for _, command := range teacherCommands {
		commands = append(commands, command+" Ann")
	}
	for _, p := range []*playtest.Player{server.pipe().Player, named.Player, unlisted.Player, removed.Player, server.telnet().Player} {
		for _, command := range commands {
			p.Enter(command).Expect(notATeacher)
		}
		assertLacks(t, p.Enter("help").Expect("Leave the game", "> "), "announce")
	}
	if _, err := (playtest.Login{User: "teacher", Keys: []ssh.Signer{playtest.NewKey(t)}}).Dial(server.listening["SSH"]); err == nil {
		t.Error("an unlisted key got in as teacher")
	}
}

func TestWhoAndObserveFollowAPlayer(t *testing.T) {
	server := startServer(t)
	ann, _ := server.namedPlayer("Ann", "")
	ann.Enter("play maze1", "ee").Expect("Moves: 2")

	var rows []struct {
		Name, Transport, Level string
		Moves                  int
	}
	playtest.Check(t, json.Unmarshal([]byte(server.teach("who --json")), &rows))
	assertEqual(t, "the first row", fmt.Sprint(rows[0]), "{Ann ssh maze1 2}")

	teacher := server.teacher()
	teacher.Enter("observe ann").Expect("X..P  X", "Moves: 2")
	ann.Enter("s")
	teacher.Expect("XXXPX X", "Moves: 3")
	ann.Client.Close()
	teacher.Expect("Ann is not connected.")
}

func TestAPauseStopsOneClassAndQueuesItsInput(t *testing.T) {
	server := startServer(t)
	server.teach("class new 7b")
	ann, _ := server.namedPlayer("Ann", "7b")
	other := server.pipe()
	ann.Enter("tasks", "play maze1").Expect("Moves: 0")

	server.teach("pause 7b")
	ann.Expect("Paused by the teacher")
	ann.Enter(maze1Solution)
	other.Enter("play maze1", maze1Solution).Expect("Congratulations")
	server.teach("announce Eyes -- here --class 7b")
	assertLacks(t, ann.Expect("Teacher: Eyes -- here"), "Congratulations")

	server.teach("unpause")
	ann.Expect("Congratulations")
	assertLacks(t, other.Received(), "Paused", "Eyes")
	assertEqual(t, "the logged pauses", strings.Count(server.log.String(), "command=pause arguments=7b done=true"), 1)
	assertEqual(t, "the pause is logged with its connection", regexp.MustCompile(`transport=ssh address=\S+ teacher=\S+ command=pause `).MatchString(server.log.String()), true)
}

func TestATeacherMutesRenamesKicksBansResetsAndForgets(t *testing.T) {
	server := startServer(t)
	ann, pass := server.namedPlayer("Ann", "")
	ann.Enter("play maze1", maze1Solution, "no").Expect("Recorded for Ann")
	hostRoom(ann.Player, "maze1")

	server.teach("mute Ann")
	server.teach("rename Ann Anna")
	ann.Expect("changed your name to Anna")
	ann.Enter("say hello").Expect("muted")
	server.teach("kick Anna")
	ann.Expect("kicked")
	ann.End()

	server.teach("ban Anna")
	back := server.pipe()
	back.Enter("login Anna " + pass).Expect("banned")
	server.teach("unban Anna")
	_, fresh, _ := strings.Cut(server.teach("reset Anna"), "login ")
	back.Enter("login Anna "+pass, "login "+strings.TrimSpace(fresh)).Expect("do not match", "Welcome back, Anna")

	server.teach("forget Anna")
	back.Expect("deleted your name")
	assertEqual(t, "the board", server.run("scores maze1 --json"), "[]\n")
}

func TestAClassRaceKeepsOthersOutAndHidesWhatTheClassHides(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	for _, command := range []string{"class new 7b", "class set 7b rankings off", "class set 7b chat off"} {
		server.teach(command)
	}
	ann, _ := server.namedPlayer("Ann", "7b")
	ann.Enter("tasks", "play maze2").Expect("Moves: 0")
	teacher := server.teacher()
	teacher.Enter("host maze1 --class 7b").Expect("others type  join ")
	code := strings.TrimSpace(teacher.Expect("\n"))
	teacher.Expect("Ann joined")
	ann.Enter("say hi").Expect("Chat is off for your class")
	guest := server.pipe()
	guest.Enter("join "+code, "watch "+code).Expect("for one class only", "for one class only")

	teacher.Enter("start")
	ann.Expect("Go!")
	assertLacks(t, ann.Enter(maze1Solution).Expect("Recorded for Ann", "Final standings", "finished"), "1.  ")
	ann.Enter("scores maze1").Expect("hidden  Ann")
	assertEqual(t, "a guest's board", server.run("scores maze1 --json"), "[]\n")
	teacher.Enter("scores maze1").Expect("1  Ann")

	server.teach("close")
	guest.Enter("play maze1").Expect("closed to all but class members")
	ann.Enter("play maze1").Expect("Moves: 0")
}
