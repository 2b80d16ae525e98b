package e2e

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/playtest/browser"
)

// projectorFeed opens a room's stream of events, which are those that the projector's page is sent.
func projectorFeed(t *testing.T, server *testServer, code string) *playtest.Player {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, projectorAddress(server, code)+"/events", nil)
	playtest.Check(t, err)
	response, err := http.DefaultClient.Do(request)
	playtest.Check(t, err)
	t.Cleanup(func() { _ = response.Body.Close() })
	return playtest.Piped(t, nil, response.Body)
}

func TestTheProjectorFollowsARace(t *testing.T) {
	t.Parallel()
	server := startServerIn(t, withLevels(t, map[string]string{"<script>.txt": corridor(3)}))
	ann := server.pipe().Player
	claimName(ann, "Ann")
	code := hostRoom(ann, "<script> --rank moves")
	page := browser.Open(t, projectorAddress(server, strings.ToLower(code)), 1920, 1080)
	awaitProjector(page, t, "Warren <script>", "/join/"+code, "ssh ", "1 player in the room A Ann")
	_, err := chromedp.Run(page, chromedp.Poll[bool](`document.querySelector("#qr").naturalWidth > 0`))
	playtest.Check(t, err)
	bob := joinAs(server.pipe().Player, "Bob", code)
	awaitProjector(page, t, "2 players in the room A Ann B Bob")

	ann.Enter("start", "eweee")
	awaitProjector(page, t, "1 of 2 finished", "1 Ann 5 moves", "B Bob 0 moves")
	bob.Enter("eee")
	awaitProjector(page, t, "The race is over", "Bob 1 3 moves", "Ann 2 5 moves", "Shortest way: 3 moves")
	ann.Enter("leave")
	bob.Enter("leave")
	awaitProjector(page, t, "The room has closed")

	playtest.Check(t, chromedp.Do(page, chromedp.Navigate(projectorAddress(server, "AAAA"))))
	awaitProjector(page, t, "There is no room with that code.")
}

func TestTheProjectorHasNoPodiumWhereRankingsAreHidden(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	ann := server.pipe().Player
	claimName(ann, "Ann")
	code := hostRoom(ann, "hall --rank none")
	ann.Enter("start", "eweee")
	page := browser.Open(t, projectorAddress(server, code), 1280, 720)
	assertLacks(t, awaitProjector(page, t, "The race is over", "1 of 1 finished", "A Ann finished"), "5 moves", "0:0")
}

func TestTheProjectorIsSentNothingThatRacersMayNotKnow(t *testing.T) {
	t.Parallel()
	const board, at, way, heat, shortest = `"board"`, `"at"`, `"way"`, `"heat"`, `"shortest"`
	for name, c := range map[string]struct {
		host, teach, finish string
		during, after       []string
		notDuring, never    []string
	}{
		"in the open": {
			host: "hall", finish: "ee", during: []string{board, `"at":[1,1]`},
			after:     []string{`"way":[[1,1],[1,2],[1,3],[1,4]]`, "[0,1,1,1,1,0]"},
			notDuring: []string{way, heat, shortest},
		},
		"fog":        {host: "hall --fog --reveal", finish: "ee", after: []string{board, way}, notDuring: []string{board, at}},
		"fog, unwon": {host: "hall --fog", finish: "end", never: []string{board, at, way, heat, shortest}},
		"assigned":   {host: "hall", teach: "assign 9b hall", finish: "ee", never: []string{way, heat, shortest}},
		"unranked":   {host: "hall --rank none", finish: "ee", never: []string{`"rank"`, `"ms"`, `"moves"`}},
		"manhunt":    {host: "test1", finish: "end", never: []string{board, at, way}},
		"world":      {host: "kite", finish: "end", never: []string{board, at, way}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files := map[string]string{"hall.txt": corridor(3)}
			for _, name := range []string{"test1.txt", "kite_grid.txt", "kite_text.txt"} {
				text, err := os.ReadFile("../../internal/play/catalog/levels/" + name)
				playtest.Check(t, err)
				files[name] = string(text)
			}
			server := startServerIn(t, withLevels(t, files))
			if c.teach != "" {
				server.teach("class new 9b")
				server.teach(c.teach)
			}
			host := server.pipe().Player
			code := hostRoom(host, c.host)
			feed := projectorFeed(t, server, code)
			host.Enter("say psst", "start")
			during := feed.Expect(`"racing"`, "\n")
			host.Enter("e", c.finish)
			after := feed.Expect(`"finished"`, "\n")
			for text, wanted := range map[string][]string{during: c.during, after: c.after} {
				for _, each := range wanted {
					assertEqual(t, each+" in "+text, strings.Contains(text, each), true)
				}
			}
			assertLacks(t, during, c.notDuring...)
			assertLacks(t, during+after, append(c.never, "psst")...)
		})
	}
}
