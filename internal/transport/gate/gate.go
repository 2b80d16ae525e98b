// Package gate limits the number of open connections across all listeners, and
// tells a client that is over a limit why it was refused.
package gate

import (
	"cmp"
	"errors"
	"io"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/pires/go-proxyproto"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"warren/internal/fair"
)

// FullMessage is the message for a client that is over the limit on connections.
const FullMessage = "The server is full. Please try again in a minute."

const (
	defaultMaxConnections = 20_000

	// lingerTime is how long a connection stays open for its client to read the
	// last message.
	lingerTime = time.Second
	// maxLingering is how many refused connections may stay open at once. Any more
	// are closed with no message.
	maxLingering = 256

	acceptRetryDelay = 50 * time.Millisecond
)

// Metrics counts what a gate does. Its methods are called from many goroutines,
// and must not block.
type Metrics interface {
	// Opened counts a connection that was accepted on a transport, such as "ssh".
	Opened(transport string)
	// Closed counts the end of a connection that Opened counted.
	Closed(transport string)
	// Refused counts a client that was over the named limit, such as "connections".
	Refused(limit string)
}

// noMetrics is the Metrics of a gate that was given none.
type noMetrics struct{}

func (noMetrics) Opened(string)  {}
func (noMetrics) Closed(string)  {}
func (noMetrics) Refused(string) {}

// Options configure a gate. Every field is optional.
type Options struct {
	// MaxConnections is how many connections may be open at once. The default is 20,000.
	MaxConnections int
	// Log receives warnings about refusals and accept errors. The default is [slog.Default].
	Log     *slog.Logger
	Metrics Metrics
}

// A Gate is one limit on open connections, which any number of listeners share.
// It has no limit for each IP address, because a whole school may share one.
type Gate struct {
	slots     *semaphore.Weighted // one for each open connection
	lingering *semaphore.Weighted // one for each refused connection that is still open
	metrics   Metrics
	log       *slog.Logger
	// These stop a flood of connections from flooding the log.
	logRefusal, logAcceptError rate.Sometimes
	failedLogins               *fair.FailureLog
}

// New returns a gate with no open connections.
func New(options Options) *Gate {
	if options.Metrics == nil {
		options.Metrics = noMetrics{}
	}
	log := cmp.Or(options.Log, slog.Default())
	return &Gate{
		slots:          semaphore.NewWeighted(int64(cmp.Or(options.MaxConnections, defaultMaxConnections))),
		lingering:      semaphore.NewWeighted(maxLingering),
		metrics:        options.Metrics,
		log:            log,
		logRefusal:     rate.Sometimes{Interval: 10 * time.Second},
		logAcceptError: rate.Sometimes{Interval: 10 * time.Second},
		failedLogins:   fair.NewFailureLog(log),
	}
}

// Guard returns a listener whose connections count against the limit until they
// are closed. A client that is over the limit is sent refusal and disconnected. The
// listener's Accept retries as [Gate.Accept] does.
func (g *Gate) Guard(inner net.Listener, transport string, refusal []byte) net.Listener {
	return &listener{Listener: inner, gate: g, transport: transport, refusal: refusal}
}

// Accept returns a listener's next connection, without counting it. It fails only after
// the listener is closed. It waits and retries after any other error, such as running
// out of file descriptors.
func (g *Gate) Accept(from net.Listener) (net.Conn, error) {
	for {
		conn, err := from.Accept()
		if err == nil || errors.Is(err, net.ErrClosed) {
			return conn, err
		}
		g.logAcceptError.Do(func() { g.log.Warn("cannot accept a connection; trying again", "cause", err) })
		time.Sleep(acceptRetryDelay)
	}
}

// Admit counts a connection against the limit until the returned one is closed. If there
// is no room, it returns conn itself and false.
func (g *Gate) Admit(conn net.Conn, transport string) (_ net.Conn, admitted bool) {
	if !g.slots.TryAcquire(1) {
		return conn, false
	}
	closed := g.Opened(transport)
	return &countedConn{Conn: conn, release: sync.OnceFunc(func() {
		g.slots.Release(1)
		closed()
	})}, true
}

// Opened counts a connection in the metrics, but not against the limit. Call closed once,
// when it ends.
func (g *Gate) Opened(transport string) (closed func()) {
	g.metrics.Opened(transport)
	return func() { g.metrics.Closed(transport) }
}

// Refuse counts a refusal under the named limit, sends message to the client and
// closes the connection. It does not block.
func (g *Gate) Refuse(conn net.Conn, limit string, message []byte) {
	g.RefusedConnection(limit)
	done, ok := g.Linger()
	if !ok {
		_ = conn.Close()
		return
	}
	go func() {
		defer done()
		Dismiss(conn, message)
	}()
}

// Linger takes one of the places for refused connections that are being told why. It
// returns false if there is none. Otherwise call done once, when the connection has closed.
func (g *Gate) Linger() (done func(), ok bool) {
	if !g.lingering.TryAcquire(1) {
		return nil, false
	}
	return func() { g.lingering.Release(1) }, true
}

// Dismiss sends a last message, and closes the connection gracefully.
func Dismiss(conn net.Conn, message []byte) {
	_ = conn.SetDeadline(time.Now().Add(lingerTime))
	_, _ = conn.Write(message) // the client may have gone
	CloseGracefully(conn)
}

// RefusedConnection counts and logs the refusal of a connection under the named limit.
func (g *Gate) RefusedConnection(limit string) {
	g.Refused(limit)
	g.logRefusal.Do(func() { g.log.Warn("refusing connections", "limit", limit) })
}

// RefusedTeacher logs that a client left without logging in to SSH as a teacher. key is the
// fingerprint of the first key that was refused, if any.
func (g *Gate) RefusedTeacher(address, key string) {
	g.failedLogins.Warn("teacher's SSH log-in failed", slog.String("address", address), slog.String("key", cmp.Or(key, "none")))
}

// Refused counts a refusal under the named limit. It is for a transport that
// refuses something other than a whole connection, such as an SSH channel.
func (g *Gate) Refused(limit string) { g.metrics.Refused(limit) }

// CloseGracefully closes a connection without losing what was written to it. A plain Close
// with unread input would reset the connection, and the client might then discard
// the output that it had not yet read.
func CloseGracefully(conn net.Conn) {
	if counted, ok := conn.(*countedConn); ok {
		defer counted.release()
	}
	conn = Socket(conn)
	if tcp, ok := conn.(*net.TCPConn); ok && tcp.CloseWrite() == nil {
		_ = tcp.SetReadDeadline(time.Now().Add(lingerTime))
		_, _ = io.Copy(io.Discard, tcp) // ends when the client closes its side, or at the deadline
	}
	_ = conn.Close()
}

// Socket returns the connection beneath the gate's count and the PROXY protocol.
func Socket(conn net.Conn) net.Conn {
	if counted, ok := conn.(*countedConn); ok {
		conn = counted.Conn
	}
	if proxied, ok := conn.(*proxyproto.Conn); ok {
		return proxied.Raw()
	}
	return conn
}

type listener struct {
	net.Listener
	gate      *Gate
	transport string
	refusal   []byte
}

func (l *listener) Accept() (net.Conn, error) {
	for {
		conn, err := l.gate.Accept(l.Listener)
		if err != nil {
			return nil, err
		}
		if counted, admitted := l.gate.Admit(conn, l.transport); admitted {
			return counted, nil
		}
		l.gate.Refuse(conn, "connections", l.refusal)
	}
}

// A countedConn holds one of the gate's slots until it is closed.
type countedConn struct {
	net.Conn
	release func() // frees the slot; later calls do nothing
}

func (c *countedConn) Close() error {
	c.release()
	return c.Conn.Close()
}
