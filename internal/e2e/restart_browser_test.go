package e2e

import (
	"strings"
	"testing"

	"warren/internal/testkit/playtest"
)

// awaitReconnection has a longer timeout than await, because a page waits longer after each failure.
func (p webPlayer) awaitReconnection() {
	p.t.Helper()
	playtest.Eventually(p.t, "the page reconnects", func() bool { return !strings.Contains(p.value("document.body.innerText"), "Reconnecting") })
}

func TestATabAndTheProjectorComeBackByThemselvesAfterARestart(t *testing.T) {
	server := startCrashable(t, withLevels(t, map[string]string{"hall.txt": corridor(6)}))
	link := startFlakyLink(t, server.testServer)
	ann := openWebPlayer(t, link.address, "/").enter("name Ann", "host hall --rank moves").see("Others can join")
	code := ann.value(`page.querySelector(".key").textContent`)
	guest := openWebPlayer(t, link.address, "/join/"+code).tap("Skip").see("Waiting for Ann")
	projector := openWall(t, "http://"+link.address+"/room/"+code)
	projector.shows("2 players in the room")
	ann.enter("start").see("Moves: 0")
	guest.see("Moves: 0").enter("ew").see("Moves: 2")
	ann.enter("e").see("Moves: 1")

	restart := func(stop func()) {
		stop()
		ann.see("Reconnecting")
		guest.see("Reconnecting")
		projector.see("Reconnecting")
		server = startCrashable(t, server.data)
		link.cut(server.testServer)
		for _, page := range []webPlayer{ann, guest, projector.webPlayer} {
			page.awaitReconnection()
		}
	}
	restart(server.stop)
	ann.see("Moves: 1", "room "+code+">").enter("e").see("Moves: 2")
	guest.see("Moves: 2", "room "+code+">").enter("e").see("Moves: 3")

	server.awaitSavedRace(code)
	restart(server.kill)
	guest.see("Moves: 3", "room "+code+">").enter("eeeee").see("won in 8 moves")
	ann.see("Moves: 2", "room "+code+">").enter("eeee").see("You came 1st of 2", "Recorded for Ann", "Rematch")
	guest.see("You came 2nd of 2")
	projector.shows("Ann", "6 moves", "8 moves")
}
