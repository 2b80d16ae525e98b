package e2e

import (
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"warren/internal/testkit/playtest"
)

// A faultyProxy is an HTTP proxy that can answer some requests itself, in place of the server.
type faultyProxy struct {
	*httptest.Server
	forward http.Handler

	mu       sync.Mutex // guards the fields below
	answer   http.HandlerFunc
	suffix   string
	answered int
	cancels  []context.CancelFunc // of every request so far
}

func startFaultyProxy(t *testing.T, site string) *faultyProxy {
	t.Helper()
	target, err := url.Parse(site)
	playtest.Check(t, err)
	forward := httputil.NewSingleHostReverseProxy(target)
	forward.ErrorLog = log.New(io.Discard, "", 0)
	p := &faultyProxy{forward: forward}
	p.Server = httptest.NewServer(p)
	t.Cleanup(func() { p.mend(); p.Close() })
	return p
}

func (p *faultyProxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithCancel(r.Context())
	handler := p.forward
	p.mu.Lock()
	p.cancels = append(p.cancels, cancel)
	if p.answer != nil && strings.HasSuffix(r.URL.Path, p.suffix) {
		handler = p.answer
		p.answered++
	}
	p.mu.Unlock()
	handler.ServeHTTP(w, r.WithContext(ctx))
}

// fail cuts every open request, and from then on answers those whose paths have a suffix.
func (p *faultyProxy) fail(suffix string, answer http.HandlerFunc) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, cancel := range p.cancels {
		cancel()
	}
	p.suffix, p.answer, p.answered, p.cancels = suffix, answer, 0, nil
}

func (p *faultyProxy) mend() { p.fail("", nil) }

// awaitAnswered waits until the proxy has itself answered a number of requests since the last fail.
func (p *faultyProxy) awaitAnswered(t *testing.T, requests int) {
	t.Helper()
	playtest.Eventually(t, "the page tries again", func() bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		return p.answered >= requests
	})
}

// proxyPage answers with a page of a proxy's own.
func proxyPage(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, "<h1>The proxy's page</h1>")
	}
}

func TestTheWallComesBackWhateverAProxyAnswers(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	code := hostRoom(server.pipe().Player, "maze1")
	proxy := startFaultyProxy(t, server.site())
	page := openWall(t, proxy.URL+"/room/"+code)
	page.shows("1 player in the room")

	for _, status := range []int{http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusNotFound, http.StatusOK} {
		proxy.fail("", proxyPage(status))
		proxy.awaitAnswered(t, 2)
		assertLacks(t, page.shows("Reconnecting"), code)
	}
	joinAs(server.pipe().Player, "Bob", code)
	proxy.mend()
	assertLacks(t, page.shows("2 players in the room", code), "Reconnecting")
}

func TestTheWallGivesUpOnASilentConnection(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	code := hostRoom(server.pipe().Player, "maze1")
	proxy := startFaultyProxy(t, server.site())
	page := openWall(t, proxy.URL+"/room/"+code)
	page.shows("1 player in the room")

	proxy.fail("", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	proxy.awaitAnswered(t, 2)
	proxy.mend()
	page.shows("1 player in the room")
}

func TestTheWallLearnsThatItsRoomClosedWhileItWasCutOff(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	host := server.pipe().Player
	code := hostRoom(host, "maze1")
	proxy := startFaultyProxy(t, server.site())
	page := openWall(t, proxy.URL+"/room/"+code)
	page.shows("1 player in the room")

	proxy.fail("", proxyPage(http.StatusBadGateway))
	page.shows("Reconnecting")
	replyTo(host, "leave")
	proxy.mend()
	assertEqual(t, "the page", page.shows("closed"), "The room has closed.")
}

func TestTheWallsSocketIsRefusedToAnotherOrigin(t *testing.T) {
	t.Parallel()
	server := startServer(t, "--public-host", "https://games.example.org")
	address := projectorAddress(server, hostRoom(server.pipe().Player, "maze1")) + "/socket"
	for origin, want := range map[string]int{
		server.site(): http.StatusSwitchingProtocols, "https://games.example.org": http.StatusSwitchingProtocols,
		"https://example.org": http.StatusForbidden, "null": http.StatusForbidden,
	} {
		options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}
		socket, response, err := websocket.Dial(t.Context(), address, options) //nolint:bodyclose // the library closes it
		if response == nil {
			t.Fatal(err)
		}
		assertEqual(t, "the status for "+origin, response.StatusCode, want)
		if err == nil {
			_ = socket.CloseNow()
		}
	}
}
