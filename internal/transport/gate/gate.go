// Package gate counts connections in at the listeners, and turns away those
// past a limit with a word of why.
package gate

import (
	"errors"
	"io"
	"log/slog"
	"net"
	"sync/atomic"
	"time"

	"github.com/pires/go-proxyproto"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

// Full is what a client past the limit on connections is told.
const Full = "The server is full. Please try again in a minute."

const (
	// A refused client is given this long to read why, and this many are at once.
	lingerTime   = time.Second
	maxLingering = 256

	acceptRetry = 50 * time.Millisecond
)

// A Gate is one limit on connections, which any number of listeners share. It
// never goes by address, since a whole school may have one.
type Gate struct {
	// Opened, Closed and Refused may be replaced before the first Guard. They must not block.
	Opened, Closed func(transport string)
	Refused        func(limit string)

	places, lingering *semaphore.Weighted
	log               *slog.Logger
	refusals, faults  rate.Sometimes
}

// New returns a gate for so many connections at once.
func New(connections int, log *slog.Logger) *Gate {
	ignore := func(string) {}
	return &Gate{
		Opened: ignore, Closed: ignore, Refused: ignore,
		places:    semaphore.NewWeighted(int64(connections)),
		lingering: semaphore.NewWeighted(maxLingering),
		log:       log,
		refusals:  rate.Sometimes{Interval: 10 * time.Second},
		faults:    rate.Sometimes{Interval: 10 * time.Second},
	}
}

// Guard returns a listener whose connections hold a place until they are
// closed. One that finds no place is sent the refusal. Its Accept fails only
// once it is closed: running out of descriptors makes it wait.
func (g *Gate) Guard(inner net.Listener, transport string, refusal []byte) net.Listener {
	return &listener{Listener: inner, gate: g, transport: transport, refusal: refusal}
}

// Refuse sends last words to a connection and closes it, without blocking.
func (g *Gate) Refuse(conn net.Conn, limit string, words []byte) {
	g.Refused(limit)
	g.refusals.Do(func() { g.log.Warn("refusing connections", "limit", limit) })
	if !g.lingering.TryAcquire(1) {
		_ = conn.Close()
		return
	}
	go func() {
		defer g.lingering.Release(1)
		_ = conn.SetDeadline(time.Now().Add(lingerTime))
		_, _ = conn.Write(words) // the client may have gone
		HangUp(conn)
	}()
}

// HangUp closes a connection so that what was written still arrives. Closing
// with input unread would reset it, and the client might lose that.
func HangUp(conn net.Conn) {
	if counted, ok := conn.(*countedConn); ok {
		defer counted.release()
		conn = counted.Conn
	}
	if proxied, ok := conn.(*proxyproto.Conn); ok {
		conn = proxied.Raw()
	}
	if tcp, ok := conn.(*net.TCPConn); ok && tcp.CloseWrite() == nil {
		_ = tcp.SetReadDeadline(time.Now().Add(lingerTime))
		_, _ = io.Copy(io.Discard, tcp) // until the client hangs up too, or time does
	}
	_ = conn.Close()
}

type listener struct {
	net.Listener
	gate      *Gate
	transport string
	refusal   []byte
}

func (l *listener) Accept() (net.Conn, error) {
	g := l.gate
	for {
		conn, err := l.Listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return nil, err
		case err != nil:
			g.faults.Do(func() { g.log.Warn("cannot accept a connection; trying again", "cause", err) })
			time.Sleep(acceptRetry)
		case g.places.TryAcquire(1):
			g.Opened(l.transport)
			return &countedConn{Conn: conn, from: l}, nil
		default:
			g.Refuse(conn, "connections", l.refusal)
		}
	}
}

type countedConn struct {
	net.Conn
	from     *listener
	released atomic.Bool
}

func (c *countedConn) release() {
	if !c.released.Swap(true) {
		c.from.gate.places.Release(1)
		c.from.gate.Closed(c.from.transport)
	}
}

func (c *countedConn) Close() error {
	c.release()
	return c.Conn.Close()
}
