package e2e

import (
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

// canChat has a player in a room say something, and reports whether the room passed it on.
func canChat(t *testing.T, p *playtest.Player) bool {
	t.Helper()
	reply := replyTo(p, "say hello")
	heard := strings.Contains(reply, ": hello")
	if !heard {
		assertContains(t, reply, "muted")
	}
	return heard
}

func TestAMuteFollowsAGuestIntoANameAndAClass(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	server.teach("class new 7b")
	code := hostRoom(server.pipe().Player, "maze1")
	guest, name := guestInRoom(server, code)
	server.teach("mute " + name)
	assertEqual(t, "whether the guest can chat", canChat(t, guest.Player), false)

	pass := claimName(guest.Player, "Ann")
	guest.Enter(enrolCommand(server, "7b")).Expect("You are now in 7b")
	assertEqual(t, "whether they can chat after enrolling", canChat(t, guest.Player), false)

	again := server.pipe().Enter("login Ann "+pass, "join "+code)
	assertEqual(t, "whether the name can chat on a new connection", canChat(t, again), false)
	server.teach("unmute Ann")
	assertEqual(t, "whether the name can chat once unmuted", canChat(t, again), true)
}

func TestAMuteStaysWithTheConnectionAfterALogout(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	code := hostRoom(server.pipe().Player, "maze1")
	_, bobsPass := server.namedPlayer("Bob", "")
	ann := server.pipe()
	joinAs(ann.Player, "Ann", code)
	server.teach("mute Ann")

	ann.Enter("logout", "join "+code)
	assertEqual(t, "whether she can chat as a guest", canChat(t, ann.Player), false)
	input, output := unreadShell(t, ann.Client)
	channel := playtest.Piped(t, input, output).Enter("join " + code)
	assertEqual(t, "whether she can chat in another SSH channel", canChat(t, channel), false)
	ann.Enter("login Bob " + bobsPass).Expect("Welcome back, Bob.")
	assertEqual(t, "whether she can chat under a borrowed name", canChat(t, ann.Player), false)

	bob := server.pipe().Enter("login Bob "+bobsPass, "join "+code)
	assertEqual(t, "whether Bob can chat on his own connection", canChat(t, bob), true)
}

func TestAMuteFollowsAGuestWhoTakesTheirSeatBack(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	guest, name := guestInRoom(server, hostRoom(server.pipe().Player, "maze1"))
	server.teach("mute " + name)

	again := server.pipe().Enter(rejoinCommand(guest.Player))
	again.Expect(name + " is back.")
	assertEqual(t, "whether the guest can chat under the muted name", canChat(t, again), false)
	server.teach("unmute " + name)
	assertEqual(t, "whether they can chat once unmuted", canChat(t, again), true)
}

func TestUnmutingANameReachesTheConnectionThatLoggedOutOfIt(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	code := hostRoom(server.pipe().Player, "maze1")
	ann, _ := server.namedPlayer("Ann", "")
	server.teach("mute Ann")
	ann.Enter("logout", "join "+code)
	assertEqual(t, "whether she can chat as a guest", canChat(t, ann.Player), false)

	assertContains(t, server.teach("unmute Ann"), "Ann can chat again.")
	assertEqual(t, "whether she can chat once unmuted", canChat(t, ann.Player), true)
}

func TestOrdersReachAGuestWhoHasStoredTheirOwnName(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	code := hostRoom(server.pipe().Player, "maze1")
	guest, name := guestInRoom(server, code)
	stored, _ := server.namedPlayer(name, "")
	stored.Enter("join " + code)

	server.teach("mute " + name)
	assertEqual(t, "whether the muted guest can chat", canChat(t, guest.Player), false)
	assertEqual(t, "whether the muted name can chat", canChat(t, stored.Player), false)
	server.teach("unmute " + name)
	assertEqual(t, "whether the unmuted guest can chat", canChat(t, guest.Player), true)

	server.teach("ban " + name)
	for _, p := range []*playtest.SSHPlayer{guest, stored} {
		output := lastOutput(p, "say still here")
		assertLacks(t, output, ": still here")
		assertContains(t, output, "banned")
	}
}

func TestTheChatLimitOutlastsASeat(t *testing.T) {
	t.Parallel()
	// Each function returns the connection that says the next five messages.
	for name, next := range map[string]func(server *testServer, last *playtest.Player, login string) *playtest.Player{
		"leaving":     func(_ *testServer, last *playtest.Player, _ string) *playtest.Player { return last },
		"logging out": func(_ *testServer, last *playtest.Player, _ string) *playtest.Player { return last.Enter("logout") },
		"connecting again": func(server *testServer, _ *playtest.Player, login string) *playtest.Player {
			return server.pipe().Enter(login)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := startServer(t)
			code := hostRoom(server.pipe().Player, "maze1")
			p := server.pipe().Player
			login := claimNameForLogin(p, "Ann")
			// The limit would allow this many visits' messages only if they took over a minute.
			const visits = 8
			heard := 0
			for range visits {
				reply := replyTo(p, "join "+code, "say hello", "say hello", "say hello", "say hello", "say hello", "leave")
				heard += strings.Count(reply, ": hello")
				if strings.Contains(reply, "too fast") {
					assertEqual(t, "whether the first five messages were heard", heard >= 5, true)
					return
				}
				p = next(server, p, login)
			}
			t.Errorf("the room heard %d messages in %d visits, and refused none", heard, visits)
		})
	}
}

func TestBanAndCloseSayHowToTurnEnrolmentOff(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	server.teach("class new 7b")
	enrol := enrolCommand(server, "7b")
	enrolledPlayer(server, "Ann", "7b")
	classmate := enrolledPlayer(server, "Bob", "7b")

	assertContains(t, server.teach("ban Ann"), "class set CLASS enrol off")
	assertContains(t, server.teach("close"), "class set CLASS enrol off")
	server.teach("class set 7b enrol off")

	back := server.pipe().Player
	assertLacks(t, replyTo(back, "name Xan", enrol, "play maze1"), "You are now in 7b", "Moves: 0")
	assertContains(t, replyTo(classmate, "play maze1"), "Moves: 0")
	server.teach("class set 7b enrol on")
	assertContains(t, replyTo(back, enrol, "play maze1"), "Moves: 0")
}
