package e2e

import (
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

func TestPlayersMeetAndWatchAcrossNodes(t *testing.T) {
	c := startCluster(t)
	ann, bob, cat := c.on(0, c.pipe), c.on(1, c.pipe), c.on(2, c.pipe)
	claimName(ann.Player, "Ann")
	claimName(bob.Player, "Bob")
	ann.Enter("lobby").Expect("Lobby: 1 player")
	bob.Enter("lobby").Expect("Here: Bob, Ann")
	bob.Enter("hello")
	ann.Expect("Bob: hello")
	hostRoom(cat.Player, "maze1")
	ann.Expect("has a room open, on maze1. Type 1")
	playtest.Eventually(t, "the menu counts every node", func() bool {
		return strings.Contains(ann.Enter("join", "q").Expect("online", "open."), "3 online, 1 room open.")
	})

	bob.Enter("play maze1", "e").Expect("Moves: 1")
	ann.Enter("watch Bob").Expect("Bob in maze1", "Moves: 1")
	bob.Expect("Watching you: 1.")
	ann.Enter("quick").Expect("The race starts in")
	bob.Expect("Watching you: 0.")
	bob.Enter("quick").Expect("The race starts in")
	ann.Expect("Bob joined.")
}
