package e2e

import "testing"

func TestPlayersAreToldThatTeachersReadChatAndTeachersDo(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	assertContains(t, server.teach("chat"), "There is no chat from the last 7 days.")
	assertEqual(t, "an empty log", server.teach("chat --json"), "[]\n")
	ann, guest := server.terminal().Player, server.pipe().Player
	ann.Enter("name Ann").See("You are now Ann")
	code := hostRoom(ann, "maze1")
	ann.See("Teachers can read chat for 7 days.")
	guest.Enter("join " + code).Expect("Teachers can read chat for 7 days.")
	ann.Enter("say hello", "rooms").See("Players")
	guest.Enter("say hi Ann", "rooms").Expect("Players")

	server.teach("rename Ann Anna")
	assertContains(t, server.teach("chat"), code+" Ann (now Anna): hello\n", " (guest): hi Ann\n")
	assertContains(t, server.teach("chat --json"), `"room":"`+code+`","name":"Ann","player":"Anna","guest":false,"text":"hello"}`)
}
