package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"warren/internal/app/room"
	"warren/internal/testkit/playtest"
)

const outOfReach = "The machine that holds the room has stopped"

func TestANodeThatComesBackTakesUpItsRooms(t *testing.T) {
	for name, stop := range map[string]func(*serverProcess){
		"after a clean stop": func(node *serverProcess) { node.stop() },
		"after a crash":      (*serverProcess).kill,
	} {
		t.Run(name, func(t *testing.T) {
			c := startCluster(t)
			// HAProxy sends every browser to one node. The race is on a second. The third has a lower slot
			// and a room too, and never comes back, so the second must not mistake that slot for its own.
			tab := &returningRacer{t: t, transport: "browser", route: maze1Solution}
			tab.connect(c.testServer)
			tab.Expect("Type a number")
			tabsNode := c.nodeThatLogs("transport=web")
			others := slices.DeleteFunc([]int{0, 1, 2}, func(node int) bool { return node == tabsNode })
			slices.SortFunc(others, func(a, b int) int { return c.slotOf(a) - c.slotOf(b) })
			spare, home := others[0], others[1]

			hostRoom(c.on(spare, c.pipe).Player, "maze2")
			host, visitor := c.on(home, c.pipe), c.on(tabsNode, c.pipe)
			hostsLogin := claimNameForLogin(host.Player, "Heron")
			code := hostRoom(host.Player, "maze1 --rank moves")
			joinAs(visitor.Player, "Vole", code)
			tab.join(code)
			host.Enter("start")
			for _, p := range []*playtest.Player{host.Player, visitor.Player, tab.Player} {
				p.Expect("Moves: 0")
				p.Enter(maze1Solution[:2]).Expect("Moves: 2")
			}
			stop(c.nodes[spare])
			c.awaitSavedRace(code)

			stop(c.nodes[home])
			visitor.Expect(outOfReach, "Your seat is kept. When it is back, type rejoin "+code, "warren> ")
			tab.Expect("Waiting for your room to come back")
			visitor.Enter("rejoin " + code).Expect(outOfReach)
			c.nodes[tabsNode].followRoom(code).Expect("503 Service Unavailable")

			c.replace(home)
			assertEqual(t, "the new node's slot", c.slotOf(home), room.SlotOf(code))
			tab.Expect("Moves: 2")
			c.nodes[tabsNode].followRoom(code).Expect("200 OK", `"Vole"`)
			visitor.Enter("rejoin").Expect("Moves: 2")
			host = c.pipe()
			host.Enter(hostsLogin, "rejoin").Expect("Moves: 2")
			host.Enter(maze1Solution[2:])
			visitor.Enter(maze1Solution[2:])
			wins := []string{awaitRecordedWin(host), awaitRecordedWin(visitor)}
			tab.Enter(maze1Solution[2:]).Expect("rematch")
			for _, p := range []*playtest.SSHPlayer{host, visitor} {
				assertContains(t, finalStandings(p.Player), "Heron 6 in", "Vole 6 in")
			}
			assertContains(t, tab.tab.pageText(), "which Heron starts")
			c.assertOnlyWins(wins...)
		})
	}
}

func TestTheRoomsOfANodeThatDoesNotComeBackWaitForADay(t *testing.T) {
	c := startCluster(t)
	host, visitor := c.on(0, c.pipe), c.on(1, c.pipe)
	code := hostRoom(host.Player, "maze1")
	joinAs(visitor.Player, "Vole", code)
	host.Enter("start")
	visitor.Expect("Moves: 0")
	visitor.Enter(maze1Solution[:2]).Expect("Moves: 2")

	c.nodes[0].stop()
	visitor.Expect(outOfReach, "warren> ")
	assertEqual(t, "the games that are stored as left", c.count(`SELECT count(*) FROM games WHERE status = 'left' AND moves = 2`), 1)
	visitor.Enter("join " + code).Expect(outOfReach)
	visitor.Enter("rooms").Expect("No room is listed")
	guest := c.on(2, c.pipe)
	visitor.Enter("join " + hostRoom(guest.Player, "maze2")).Expect("Vole joined.")

	// Each node deletes old files as it starts, and then every hour.
	old := time.Now().Add(-25 * time.Hour)
	playtest.Check(t, os.Chtimes(filepath.Join(c.data, "rooms", code+".json"), old, old))
	c.replace(0)
	assertEqual(t, "the room's file", c.savedRoom(code), "")
	visitor.Enter("leave", "rejoin "+code).Expect("There is no room with that code")
}
