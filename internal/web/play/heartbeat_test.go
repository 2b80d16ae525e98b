package play

import (
	"context"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"warren/internal/testkit/playtest"
)

// A pipeListener connects clients and a server in memory, so that they can run on a fake clock.
type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (l pipeListener) Close() error   { close(l); return nil }
func (l pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

func (l pipeListener) dial(context.Context, string, string) (net.Conn, error) {
	client, server := net.Pipe()
	l <- server
	return client, nil
}

// dialPages opens a socket and says hello. It calls pinged for each ping, and answers no heartbeat.
func dialPages(t *testing.T, p *Pages, h hello, pinged func()) (*websocket.Conn, *tab) {
	t.Helper()
	p.options.HandshakeTime = time.Second
	listener, server := make(pipeListener), &http.Server{Handler: http.HandlerFunc(p.serveSocket), ReadHeaderTimeout: time.Second}
	go func() { _ = server.Serve(listener) }()
	defer server.Close() // which leaves a socket open
	//nolint:bodyclose // the library closes it
	socket, _, err := websocket.Dial(t.Context(), "http://warren.test", &websocket.DialOptions{
		HTTPClient:     &http.Client{Transport: &http.Transport{DialContext: listener.dial}},
		OnPingReceived: func(context.Context, []byte) bool { pinged(); return true },
	})
	playtest.Check(t, err)
	playtest.Check(t, wsjson.Write(t.Context(), socket, h))
	var welcome struct{ Tab string }
	playtest.Check(t, wsjson.Read(t.Context(), socket, &welcome))
	go func() {
		for err := error(nil); err == nil; {
			_, _, err = socket.Read(t.Context())
		}
	}()
	synctest.Wait()
	p.mu.Lock()
	defer p.mu.Unlock()
	return socket, p.tabs[welcome.Tab]
}

func TestAnIdleSocketOfTheFirstVersionIsPingedAndKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := pausedPages(t, 1)
		pings := make(chan struct{}, 10)
		_, tab := dialPages(t, p, hello{}, func() { pings <- struct{}{} })
		time.Sleep(61 * time.Second)
		if len(pings) != 3 || tab.current() == nil {
			t.Errorf("in a minute there were %d pings, and the socket is %v", len(pings), tab.current())
		}
	})
}

func TestABreakIsCountedFromWhenTheClientWasLastHeard(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, _ := pausedPages(t, 1)
		socket, tab := dialPages(t, p, hello{Protocol: 2, Stream: "a", Attempt: 1}, nil)
		for _, silence := range []time.Duration{2500 * time.Millisecond, 4 * time.Second} { // only the second is a break
			time.Sleep(silence)
			playtest.Check(t, wsjson.Write(t.Context(), socket, struct{}{}))
		}
		time.Sleep(30 * time.Second)
		if !tab.isAway() {
			t.Error("the silent tab is not away")
		}
		dialPages(t, p, hello{Protocol: 2, Tab: tab.id, Stream: "a", Attempt: 2}, nil)
		if got := tab.offlineFor(); got != 34*time.Second {
			t.Errorf("the breaks lasted %v", got)
		}
	})
}
