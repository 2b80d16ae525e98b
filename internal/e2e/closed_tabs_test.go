package e2e

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/playtest/browser"
)

// A socketTab is a browser's tab on one socket. Its player reads the raw JSON messages.
type socketTab struct {
	*playtest.Player
	socket *websocket.Conn
	id     string
}

// openSocketTab asks for the tab with an ID, or for a new one if id is empty.
func openSocketTab(t *testing.T, server *testServer, id string) socketTab {
	t.Helper()
	socket, status := dialWebSocket(t, nil, server.site(), server.site())
	if socket == nil {
		t.Fatalf("the socket was refused with %d", status)
	}
	playtest.Check(t, wsjson.Write(t.Context(), socket, map[string]any{"tab": id, "columns": 200}))
	var greeting struct{ Tab string }
	playtest.Check(t, wsjson.Read(t.Context(), socket, &greeting))
	output, messages := io.Pipe()
	go func() {
		defer messages.Close()
		for _, data, err := socket.Read(context.Background()); err == nil; _, data, err = socket.Read(context.Background()) {
			_, _ = messages.Write(data)
		}
	}()
	return socketTab{playtest.Piped(t, websocket.NetConn(t.Context(), socket, websocket.MessageBinary), output), socket, greeting.Tab}
}

func TestATabsQueuedInputIsDroppedWithItsSocket(t *testing.T) {
	server := startServer(t, withMetrics)
	claimName(server.pipe().Player, "Ann")
	// The first input fits in one read, and the second does not.
	for _, padding := range []string{"", strings.Repeat("#\n", 1000)} {
		tab := openSocketTab(t, server, "")
		tab.Expect("Type a number")
		tab.Type("levels\n" + strings.Repeat("login Ann wrong\n", 20) + padding + "play maze1\n")
		tab.Expect("maze1")
		playtest.Check(t, tab.socket.CloseNow())
		server.awaitMetrics(`warren_connections{transport="web"} 0`)

		back := openSocketTab(t, server, tab.id)
		assertEqual(t, "the tab", back.id, tab.id)
		assertLacks(t, back.Enter("help").Expect("Commands"), "Moves: 0")
		playtest.Check(t, back.socket.CloseNow())
	}
}

func TestClosedTabsGiveWayToNewOnes(t *testing.T) {
	server := startServer(t, withMetrics, "--max-connections=3")
	var ids []string
	for range 6 {
		tab := openSocketTab(t, server, "")
		tab.Expect("Type a number")
		playtest.Check(t, tab.socket.CloseNow())
		server.awaitMetrics(`warren_connections{transport="web"} 0`)
		ids = append(ids, tab.id)
	}
	assertEqual(t, "the newest tab", openSocketTab(t, server, ids[5]).id, ids[5])
	assertEqual(t, "whether the oldest tab was kept", openSocketTab(t, server, ids[0]).id == ids[0], false)
}

// raceATab starts a race that Ann hosts from a new tab in Chromium, and that Bob joins by SSH.
func raceATab(t *testing.T) (ann webPlayer, closeTab func(), bob *playtest.SSHPlayer) {
	t.Helper()
	server := serveShortHall(t)
	tab, closeTab := chromedp.NewContext(browser.Open(t, "about:blank", 800, 600))
	t.Cleanup(closeTab)
	ann = webPlayer{t, tab}.do(chromedp.Navigate(server.site())).see("warren>").enter("name Ann", "host hall").see("Others can join")
	bob = server.terminal()
	bob.Enter("name Bob", "join "+ann.value(`page.querySelector(".key").textContent`)).See("Waiting for Ann")
	ann.enter("start").see("Moves: 0")
	bob.See("Moves: 0")
	return ann, closeTab, bob
}

func TestAClosedTabIsAwayAndHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	_, closeTab, bob := raceATab(t)
	closeTab()
	closed := time.Now()
	bob.See("Ann  away", "Bob is now the host.")
	t.Log("Ann was away after", time.Since(closed))
	bob.Enter("eee").See("You came 1st of 2", "not finished", "Type rematch")
}

// A browser keeps the page that it has left, in case the player presses Back.
func TestATabThatGoesToAnotherPageIsAwayUntilItComesBack(t *testing.T) {
	t.Parallel()
	ann, _, bob := raceATab(t)
	ann.enter("e").see("Moves: 1").do(chromedp.Navigate("about:blank"))
	bob.See("Ann  away", "Bob is now the host.")
	ann.do(browser.Back())
	bob.See("Ann is back.")
	awaitProjector(ann.tab, t, "Ann is back.", "Moves: 1") // see cannot follow a page that was kept
}
