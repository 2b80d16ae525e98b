package e2e

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/playtest/browser"
)

// A webAnswer is the parts of a response that these tests look at.
type webAnswer struct {
	status                    int
	mediaType, location, body string
}

// fetchPath gets a path from a server, and does not follow a redirect.
func fetchPath(t *testing.T, server *testServer, path string) webAnswer {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, server.site()+path, http.NoBody)
	playtest.Check(t, err)
	response, err := http.DefaultTransport.RoundTrip(request)
	playtest.Check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	playtest.Check(t, err)
	mediaType, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
	return webAnswer{response.StatusCode, mediaType, response.Header.Get("Location"), string(body)}
}

func (a webAnswer) assertIs(t *testing.T, status int, mediaType string, texts ...string) {
	t.Helper()
	assertEqual(t, "the status of "+a.body, a.status, status)
	assertEqual(t, "the type of "+a.body, a.mediaType, mediaType)
	assertContains(t, a.body, texts...)
}

// winAsAnn has Ann win a level, and returns the path of her replay.
func winAsAnn(server *testServer, level string, lines ...string) string {
	p := server.pipe().Player
	claimName(p, "Ann")
	return "/replay/" + replayID(p.Enter("play "+level).Enter(lines...))
}

func TestPeopleGetErrorPagesAndProgramsGetText(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	for path, heading := range map[string]string{
		"/nowhere": "There is no page at this address.", "/replay": "There is no page at this address.",
		"/room/AAAA": "There is no room with that code.", "/replay/nothing": "This replay was not found.",
	} {
		fetchPath(t, server, path).assertIs(t, http.StatusNotFound, "text/html", "<h1>"+heading+"</h1>")
	}
	for _, path := range []string{"/replay/nothing/game.json", "/room/AAAA/events", "/room/AAAA/qr.png"} {
		fetchPath(t, server, path).assertIs(t, http.StatusNotFound, "text/plain", "There is no ")
	}

	phone := browser.Open(t, server.site()+"/replay/nothing", 390, 660)
	awaitProjector(phone, t, "There is no replay with that ID.")
	assertReadable(phone, t, 20)
}

func TestAPrivateReplaysPageSaysUntilWhen(t *testing.T) {
	t.Setenv("TZ", "Asia/Tokyo")
	server := serveShortHall(t)
	path := winAsAnn(server, "hall", "eee")
	server.teach("class new 7b")
	enrolledPlayer(server, "Bob", "7b")
	for _, step := range []struct{ command, until string }{
		{"assign 7b hall", "until the teacher withdraws it"},
		{"assign 7b hall --due 2099-03-01", "after 2099-03-01 23:59 JST"},
		{"extend 7b hall Bob 2099-03-08 15:30", "after 2099-03-08 15:30 JST"},
	} {
		server.teach(step.command)
		fetchPath(t, server, path).assertIs(t, http.StatusForbidden, "text/html", "<h1>This replay is private.</h1>", step.until)
		fetchPath(t, server, path+"/game.json").assertIs(t, http.StatusForbidden, "text/plain", step.until)
	}
}

func TestAHeldLevelsReplayPromisesNoDate(t *testing.T) {
	t.Parallel()
	server, ann, _ := serveHeldExam(t)
	server.teach("assign 9b exam --due 2099-03-01")
	answer := fetchPath(t, server, "/replay/"+replayID(ann.Enter("play held/exam", "eeee")))
	answer.assertIs(t, http.StatusForbidden, "text/html", "for as long as the teacher holds the level back")
	assertLacks(t, answer.body, "2099", "exam")
}

func TestAFailingReplaysPageSaysSoAndComesBack(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	path := winAsAnn(server, "hall", "eee")
	server.plant("ALTER TABLE extensions RENAME TO mislaid")
	answer := fetchPath(t, server, path)
	answer.assertIs(t, http.StatusServiceUnavailable, "text/html", "cannot reach its records")
	assertLacks(t, answer.body, "extensions")
	fetchPath(t, server, path+"/game.json").assertIs(t, http.StatusServiceUnavailable, "text/plain")

	proxy := startFaultyProxy(t, server.site())
	page := webPlayer{t, browser.Open(t, proxy.URL+path, 800, 600)}.see("This page will try again by itself.")
	proxy.fail(path, proxyPage(http.StatusBadGateway))
	proxy.awaitAnswered(t, 1)
	server.plant("ALTER TABLE mislaid RENAME TO extensions")

	// The page itself then loads, but its game does not.
	proxy.fail("/game.json", proxyPage(http.StatusBadGateway))
	proxy.awaitAnswered(t, 1)
	page.see("This replay could not be loaded.")
	proxy.mend()
	page.do(chromedp.Click("#retry")).see("Ann in hall")
}

func TestATrailingSlashRedirectsWithinTheSite(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	for path, want := range map[string]string{
		"/room/ABCD/": "/room/ABCD", "/join/ABCD//": "/join/ABCD", "/replay/abc/?from=mail": "/replay/abc?from=mail",
		"/replay/abc/game.json/": "/replay/abc/game.json", "//": "/",
		"//example.org/": "/example.org", "/%2Fexample.org/": "/example.org", "/%5Cexample.org/": "/%5Cexample.org",
		"/%09/example.org/": "/%09/example.org", "/a/..//example.org/": "/example.org",
	} {
		answer := fetchPath(t, server, path)
		assertEqual(t, "the status of "+path, answer.status, http.StatusPermanentRedirect)
		assertEqual(t, "the target of "+path, answer.location, want)
	}
}

func TestAWorldsReplayCanBeReadOnAPhone(t *testing.T) {
	t.Parallel()
	story := strings.Repeat("The path winds on between the hedges, and the rain does not stop. ", 6) + strings.Repeat("o", 60) + " Go east."
	server := startServerIn(t, withLevels(t, map[string]string{
		"path_grid.txt": "2 4 3\n",
		"path_text.txt": "5\n\nNone.\n\nDeath.\n\n" + story + "\n\nHome.\n\nA lane.\n",
	}))
	phone := webPlayer{t, browser.Open(t, server.site()+winAsAnn(server, "path", "ee"), 390, 660)}.see("Go east.")
	assertReadable(phone.screenshot("replay-world-phone").tab, t, 16)
}
