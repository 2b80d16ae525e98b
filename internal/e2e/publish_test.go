package e2e

import (
	"strings"
	"testing"
)

// lockedStory has blank lines and # lines, and a line that would be a command. Its shortest win is n, take, s, e.
const lockedStory = `The Boathouse

# Jetty
A hut is to the north, and the boathouse to the east. The sign says:
logout
north: Hut
east: Boathouse

# Hut
It smells of tar.
south: Jetty
item: iron key, 5 points: It is cold.

# Boathouse (victory)
needs: iron key: The door is locked.
You row away.
`

func TestAStoryIsPublishedApprovedAndRaced(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	teacher, ann, bo := server.teacher(), server.pipe(), server.pipe()
	login := claimNameForLogin(ann.Player, "Ann")
	send := func(input string) string { return sendAndEnd(server.pipe(), input) }
	refused := send("publish boat\n" + lockedStory)
	assertContains(t, refused, "You are a guest")
	assertLacks(t, refused, "logged out", "no command")
	assertContains(t, send(login+"\npublish boat.story\n"+lockedStory), "Published by/Ann/boat, a world whose shortest win is 3 moves.")

	ann = server.pipe() // logging in has closed her first connection
	ann.Enter(login).Expect("Welcome back")
	teacher.Expect("Ann has published a level")
	assertContains(t, server.teach("published --json"), `"name":"by/Ann/boat"`, `"state":"waiting"`)
	assertEqual(t, "the file", server.teach("published by/Ann/boat"), lockedStory)
	bo.Enter("play by/Ann/boat").Expect("There is no level called")
	teacher.Enter("approve by/Ann/boat").Expect("Approved by/Ann/boat")
	ann.Expect("A teacher has approved by/Ann/boat")

	joinAs(bo.Player, "Bo", hostRoom(ann.Player, "by/Ann/boat"))
	ann.Enter("start")
	bo.Expect("Go!")
	bo.Enter("n", "take k", "s", "e").Expect("You row away.")
	teacher.Enter("reject by/Ann/boat").Expect("Rejected")
	ann.Expect("The room has closed. Its level has been rejected")
	assertLacks(t, server.run("levels"), "by/Ann/boat")
}

func TestALevelIsPastedAtATerminal(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	ann := server.terminal()
	ann.Enter("publish boat").See("Do not paste the file", "You are a guest")
	ann.Enter("name Ann", "publish boat").See("press Ctrl-D")
	ann.Type(strings.ReplaceAll(lockedStory, "\n", "\r")+"\x04").See("Published by/Ann/boat", "Everyone can play it.")
}
