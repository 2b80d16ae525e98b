package e2e

import (
	"encoding/json"
	"io"
	"math"
	"regexp"
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

// replyTo enters lines on a connection with no terminal, and returns all that the server printed for them.
// A test can then check what did not happen, without waiting for one particular sentence.
func replyTo(p *playtest.Player, lines ...string) string {
	const sentinel, itsReply = "help quit", "Leave the game"
	p.Enter(sentinel).Expect(itsReply, "\n") // skips any earlier output
	return strings.TrimSuffix(p.Enter(append(lines, sentinel)...).Expect(itsReply), itsReply)
}

// lastOutput enters a line on a session that may have ended, closes its input, and returns all its output.
func lastOutput(p *playtest.SSHPlayer, line string) string {
	_, _ = io.WriteString(p.Stdin, line+"\n") // these two fail only if the session has ended
	_ = p.Stdin.Close()
	return p.End()
}

// onBothResets runs a test for each command that resets Ann's pass. The test is given Ann's login command,
// and a function that resets her pass and returns her new login command.
func onBothResets(t *testing.T, test func(t *testing.T, server *testServer, login string, reset func() string)) {
	for _, command := range []string{"reset Ann", "class slips 7b --reset"} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			server := startServer(t)
			server.teach("class new 7b")
			putClassFile(server, "7b.csv", "Name\nAnn Lee\n")
			slips, _ := slipsFrom(server, "class import 7b 7b.csv")
			test(t, server, "login Ann "+slips[0].Pass, func() string {
				return "login Ann " + regexp.MustCompile(`\w+-\w+-\w+-\w+`).FindString(server.teach(command))
			})
		})
	}
}

func TestAResetRemovesTheKeysOfAName(t *testing.T) {
	t.Parallel()
	onBothResets(t, func(t *testing.T, server *testServer, login string, reset func() string) {
		key := keyLogin(t, "Ann")
		server.connect(key).Enter(login, "key add").Expect("Added")
		server.connect(key).Expect("You are Ann.")

		fresh := reset()
		assertContains(t, lastOutput(server.connect(key), "newpass"), "not one of Ann's", "You are a guest")
		assertEqual(t, "the reply to Ann's new pass", server.run(fresh), "Welcome back, Ann.\n")
	})
}

func TestAResetEndsEveryKindOfSession(t *testing.T) {
	t.Parallel()
	onBothResets(t, func(t *testing.T, server *testServer, login string, reset func() string) {
		for _, command := range []string{"", "plain", "play maze1"} {
			intruder := server.connect(playtest.Login{Command: command})
			intruder.Enter(login).Expect("Welcome back, Ann.")

			login = reset()
			if output := lastOutput(intruder, "newpass"); strings.Contains(output, "Your pass is") {
				t.Errorf("the session with the command %q outlived the reset, and replaced Ann's pass", command)
				login = reset()
			}
			assertEqual(t, "the reply to Ann's new pass", server.run(login), "Welcome back, Ann.\n")
		}
	})
}

func TestAResetEndsABrowsersTabAndLogin(t *testing.T) {
	t.Parallel()
	onBothResets(t, func(t *testing.T, server *testServer, login string, reset func() string) {
		tab := socketPlayer(t, nil, server.site(), "")
		tab.Enter(login).Expect(`{"token":"Ann `)
		token := "Ann " + strings.TrimSuffix(tab.Expect(`"`), `"`)
		tab = socketPlayer(t, nil, server.site(), token)
		tab.Enter("name Bob").Expect("You are Ann already")

		reset()
		tab.End()
		socketPlayer(t, nil, server.site(), token).See(`{"token":""}`, "no longer remembers you", "a guest")
	})
}

// rejoinCommand returns the last rejoin command that a player in a room was shown.
func rejoinCommand(p *playtest.Player) string {
	shown := regexp.MustCompile(`If you drop: (rejoin \S+)\s`).FindAllStringSubmatch(p.See("If you drop"), -1)
	return shown[len(shown)-1][1]
}

// guestInRoom connects a guest who joins a room, and returns them with their name.
func guestInRoom(server *testServer, code string) (guest *playtest.SSHPlayer, name string) {
	guest = server.pipe()
	name = regexp.MustCompile(`(\w+), a guest`).FindStringSubmatch(guest.Received())[1]
	guest.Enter("join " + code).Expect(name + " joined.")
	return guest, name
}

func TestAGuestsSecretIsTooLongToGuess(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	code := hostRoom(server.pipe().Player, "maze1")
	shortest, characters := math.MaxInt, map[rune]bool{}
	for range 12 {
		guest, _ := guestInRoom(server, code)
		_, secret, _ := strings.Cut(rejoinCommand(guest.Player), "-")
		shortest = min(shortest, len(secret))
		for _, character := range secret {
			characters[character] = true
		}
	}
	if bits := float64(shortest) * math.Log2(float64(len(characters))); bits < 40 {
		t.Errorf("a secret is %d of %d different characters, which is only %.0f bits", shortest, len(characters), bits)
	}
}

func TestWrongSecretsDoNotKeepAGuestFromTheirSeat(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	code := hostRoom(server.pipe().Player, "maze1")
	guest, name := guestInRoom(server, code)
	rejoin := rejoinCommand(guest.Player)
	lastOutput(guest, "")

	for _, wrong := range []string{"rejoin " + code, rejoin[:len(rejoin)-1], rejoin + "C"} {
		server.pipe().Enter(strings.Repeat(wrong+"\n", 3)).Expect("No seat is kept")
	}
	server.pipe().Enter(strings.ToLower(rejoin)).Expect(name + " is back.")
}

func TestNoSecretOpensATeachersOrANamedSeat(t *testing.T) {
	t.Parallel()
	// Each function seats the owner, and returns them with the name that they chat under.
	for name, seatOwner := range map[string]func(*testServer) (*playtest.Player, string){
		"a teacher": func(server *testServer) (*playtest.Player, string) {
			teacher := server.teacher().Player
			hostRoom(teacher, "maze1")
			return teacher, "Teacher"
		},
		"a named player": func(server *testServer) (*playtest.Player, string) {
			ann, _ := server.namedPlayer("Ann", "")
			hostRoom(ann.Player, "maze1")
			return ann.Player, "Ann"
		},
		"a guest who then takes a name": func(server *testServer) (*playtest.Player, string) {
			ann := server.pipe().Player
			hostRoom(ann, "maze1")
			ann.Enter("name Ann").Expect("is now Ann.")
			return ann, "Ann"
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := startServer(t)
			owner, ownersName := seatOwner(server)
			rejoin := rejoinCommand(owner)
			if beganAsGuest := strings.Contains(owner.Received(), "is now Ann."); !beganAsGuest {
				assertLacks(t, rejoin, "-")
			}
			assertLacks(t, replyTo(server.pipe().Player, rejoin, "say forged"), "is back", ": forged")
			assertContains(t, replyTo(owner, "say mine"), ownersName+": mine")
		})
	}
}

func TestNamesThatLookLikeATeachersAreRefused(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	for _, name := range []string{"Teacher_", "Teacher.", "Teacher1", "T.e.a.c.h.e.r", "TheTeacher", "T\u0435acher2", "Admin_"} {
		assertContains(t, replyTo(server.pipe().Player, "name "+name), "reserved")
	}
	assertContains(t, lastOutput(server.connect(keyLogin(t, "Teacher-")), ""), "reserved", ", a guest.")
	assertEqual(t, "the number of players", storedValue[int](t, openDatabase(t, server.data), `SELECT COUNT(*) FROM players`), 0)
}

func TestAStoredNameThatLooksLikeATeachersStillLogsIn(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	key := keyLogin(t, "Ann")
	first := server.connect(key)
	first.Expect("login Ann ")
	pass := strings.TrimSpace(first.Expect("\n"))
	lastOutput(first, "")
	_, err := openDatabase(t, server.data).Exec(`UPDATE players SET name = 'Teacher_', upper_key = 'teacher_', lower_key = 'teacher_'`)
	playtest.Check(t, err)

	assertEqual(t, "the reply to the pass", server.run("login teacher_ "+pass), "Welcome back, Teacher_.\n")
	key.User = "Teacher_"
	assertContains(t, lastOutput(server.connect(key), ""), "You are Teacher_.")
	assertContains(t, server.teach("rename Teacher_ Ann"), "Ann")
	assertEqual(t, "the reply after a rename", server.run("login Ann "+pass), "Welcome back, Ann.\n")
}

// taskStatus returns the status of a student's only task.
func taskStatus(t *testing.T, student *playtest.Player) string {
	t.Helper()
	var tasks []struct{ Status string }
	playtest.Check(t, json.Unmarshal([]byte(regexp.MustCompile(`\[.*\]`).FindString(replyTo(student, "tasks --json"))), &tasks))
	if len(tasks) != 1 {
		t.Fatalf("the tasks are %v, want one", tasks)
	}
	return tasks[0].Status
}

func TestAGuestsGameNeverCountsForAnAssignment(t *testing.T) {
	t.Parallel()
	// Each function has a guest play all or most of a win, and returns the connection on which Ann ends up with it.
	for name, play := range map[string]func(server *testServer, login string) *playtest.Player{
		"won before the login": func(server *testServer, login string) *playtest.Player {
			p := server.pipe().Enter("play hall", "eee", "no", login)
			p.Expect("Recorded for Ann")
			return p
		},
		"finished after the login": func(server *testServer, login string) *playtest.Player {
			p := server.pipe().Enter("play hall", "ee", login, "e", "no")
			p.Expect("To watch it")
			return p
		},
		"resumed on another connection": func(server *testServer, login string) *playtest.Player {
			lastOutput(server.pipe(), "play hall\nee\n"+login)
			p := server.pipe().Enter(login, "resume", "e", "no")
			p.Expect("To watch it")
			return p
		},
		"a race won before the login": func(server *testServer, login string) *playtest.Player {
			p := server.pipe().Enter("host hall", "start", "eee")
			p.Expect("Final standings")
			p.Enter("leave", login).Expect("Recorded for Ann")
			return p
		},
		"a race finished from the guest's seat": func(server *testServer, login string) *playtest.Player {
			guest := server.pipe().Enter("host hall", "start", "ee")
			guest.Expect("Moves: 2")
			p := server.pipe().Enter(login, rejoinCommand(guest))
			p.Expect("Moves: 2")
			p.Enter("e").Expect("Final standings")
			return p.Enter("leave")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := serveShortHall(t)
			server.teach("class new 9b")
			_, pass := server.namedPlayer("Ann", "9b")
			server.teach("assign 9b hall")

			ann := play(server, "login Ann "+pass)
			assertEqual(t, "the status of Ann's task", taskStatus(t, ann), "not started")
			assertContains(t, server.teach("progress 9b"), "0/1")
			assertContains(t, ann.Received(), "never counts for an assignment")

			assertLacks(t, replyTo(ann, "play hall", "eweee", "no"), "never counts")
			assertEqual(t, "the marks after her own win", exportedMarks(t, server), "Ann,done,5,3,1,WHEN")
		})
	}
}
