package sshserver

import (
	"context"
	"encoding/binary"
	"net"
	"sync"
	"time"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// version is the software name in the SSH version line.
const version = "Warren"

// refusal returns all the bytes that a refused client is sent: the version line,
// then a disconnect message (RFC 4253, sections 6 and 11.1). This needs no key
// exchange, and clients show the message's text.
func refusal(text string) []byte {
	const tooManyConnections = 12
	payload := gossh.Marshal(struct {
		Reason         uint32 `sshtype:"1"`
		Text, Language string
	}{Reason: tooManyConnections, Text: text})
	padding := 16 - (4+1+len(payload))%8

	packet := binary.BigEndian.AppendUint32([]byte("SSH-2.0-"+version+"\r\n"), uint32(1+len(payload)+padding))
	packet = append(append(packet, byte(padding)), payload...)
	return append(packet, make([]byte, padding)...)
}

// A handshakeListener limits how many clients may be logging in at once.
type handshakeListener struct {
	net.Listener
	server *Server
	// When serving ends, clients that are still logging in are disconnected. The
	// library cannot do that, because it tracks only connections that have logged
	// in.
	serving context.Context
}

func (l handshakeListener) Accept() (net.Conn, error) {
	s := l.server
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if s.handshakes.TryAcquire(1) {
			stopClosing := context.AfterFunc(l.serving, func() { _ = conn.Close() })
			endHandshake := sync.OnceFunc(func() {
				stopClosing()
				s.handshakes.Release(1)
			})
			return &connection{Conn: conn, limits: &s.options.Limits, endHandshake: endHandshake}, nil
		}
		s.options.Gate.Refuse(conn, "handshakes", refusal("Too many people are logging in at once. Please try again."))
	}
}

// A connection is one client's socket, with the counts that its limits apply to.
type connection struct {
	net.Conn
	limits       *Limits
	endHandshake func() // frees the handshake slot; later calls do nothing

	mu                 sync.Mutex // guards the fields below
	channels, sessions int
	// noSessionTimer closes the socket if the client has no session for
	// Limits.SessionWait. It is nil before login and after Close.
	noSessionTimer *time.Timer
}

type connectionKey struct{}

// storeConnection puts conn in the library's context, for connectionOf to find.
func storeConnection(ctx ssh.Context, conn net.Conn) net.Conn {
	ctx.SetValue(connectionKey{}, conn)
	return conn
}

func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

func (c *connection) Close() error {
	c.endHandshake()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.noSessionTimer != nil {
		c.noSessionTimer.Stop()
		c.noSessionTimer = nil
	}
	return c.Conn.Close()
}

func (c *connection) abort() { _ = c.Close() }

func (c *connection) loggedIn() {
	c.endHandshake()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.noSessionTimer = time.AfterFunc(c.limits.SessionWait, c.abort)
}

// tryAddChannels adds change, which is 1 or -1, to the number of open channels. If
// that would exceed the limit, it changes nothing and returns false.
func (c *connection) tryAddChannels(change int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.channels+change > c.limits.Channels {
		return false
	}
	c.channels += change
	return true
}

// addSessions adds change, which is 1 or -1, to the number of running sessions.
// It restarts noSessionTimer when none is left, and stops it otherwise.
func (c *connection) addSessions(change int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions += change
	switch {
	case c.noSessionTimer == nil:
	case c.sessions > 0:
		c.noSessionTimer.Stop()
	default:
		c.noSessionTimer.Reset(c.limits.SessionWait)
	}
}
