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

const version = "Warren"

// refusal is a whole conversation: the version line, then a disconnect message
// (RFC 4253, sections 6 and 11.1). That needs no key exchange, and clients show
// its text.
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

// A handshakeListener lets in only so many clients that have yet to log in.
type handshakeListener struct {
	net.Listener
	server *Server
	// serving cuts those clients off when it ends. The library knows only of
	// connections that have logged in.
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
			spare := context.AfterFunc(l.serving, func() { _ = conn.Close() })
			endHandshake := sync.OnceFunc(func() {
				spare()
				s.handshakes.Release(1)
			})
			return &connection{Conn: conn, limits: &s.options.Limits, endHandshake: endHandshake}, nil
		}
		s.options.Gate.Refuse(conn, "handshakes", refusal("Too many people are logging in at once. Please try again."))
	}
}

// A connection is one client's socket, with what counts against its limits.
type connection struct {
	net.Conn
	limits       *Limits
	endHandshake func()

	mu                 sync.Mutex // guards the rest
	channels, sessions int
	// unused runs from log-in whenever there is no session, and closes the socket.
	unused *time.Timer
}

type connectionKey struct{}

func rememberConnection(ctx ssh.Context, conn net.Conn) net.Conn {
	ctx.SetValue(connectionKey{}, conn)
	return conn
}

func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

func (c *connection) Close() error {
	c.endHandshake()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.unused != nil {
		c.unused.Stop()
		c.unused = nil
	}
	return c.Conn.Close()
}

func (c *connection) abort() { _ = c.Close() }

func (c *connection) loggedIn() {
	c.endHandshake()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unused = time.AfterFunc(c.limits.SessionWait, c.abort)
}

// countChannel adds 1 or -1, and reports whether that is within the limit.
func (c *connection) countChannel(change int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.channels+change > c.limits.Channels {
		return false
	}
	c.channels += change
	return true
}

// countSession adds 1 or -1.
func (c *connection) countSession(change int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions += change
	switch {
	case c.unused == nil:
	case c.sessions > 0:
		c.unused.Stop()
	default:
		c.unused.Reset(c.limits.SessionWait)
	}
}
