package sshserver

import (
	"context"
	"io"
	"net"
	"sync"
	"time"

	"charm.land/ssh"
	"golang.org/x/sync/semaphore"

	"warren/internal/fair"
)

// A connection is one client's socket, with the counts that its limits apply to.
type connection struct {
	net.Conn
	input io.Reader // what Read reads
	// received counts the bytes read. talkative ends when they pass quietBytes.
	received      int
	talkative     context.Context
	markTalkative func()
	// reserved is nil unless the client arrived over a limit.
	reserved *reservation
	// refusal is why the client may run no session, or "". It is set when the client logs in.
	refusal        string
	teacherAttempt teacherAttempt

	limits       *Limits
	endHandshake func() // frees the handshake slot; later calls do nothing
	// share is the client's share of the server, which all its channels use.
	share      *fair.Connection
	disconnect func() // disconnects share; later calls do nothing

	channelPlaces   *semaphore.Weighted // one for each channel
	waitingChannels *semaphore.Weighted // one for each channel that is waiting for a place

	mu       sync.Mutex // guards the fields below
	sessions int
	// noSessionTimer closes the socket if the client has no session for
	// Limits.SessionWait. It is nil before login and after Close.
	noSessionTimer *time.Timer
}

// newConnection returns the connection of a client that is about to log in. It calls
// freeSlot once, when the client has logged in or gone. If serving ends before that,
// the client is disconnected.
func newConnection(serving context.Context, conn net.Conn, limits *Limits, freeSlot func()) *connection {
	share := fair.NewConnection()
	stopClosing := context.AfterFunc(serving, func() { _ = conn.Close() })
	stopWatching := context.AfterFunc(serving, share.Disconnect)
	talkative, markTalkative := context.WithCancel(context.WithoutCancel(serving))
	return &connection{
		Conn: conn, input: conn, limits: limits, share: share, talkative: talkative, markTalkative: markTalkative,
		channelPlaces:   semaphore.NewWeighted(int64(limits.Channels)),
		waitingChannels: semaphore.NewWeighted(int64(limits.Channels)),
		endHandshake: sync.OnceFunc(func() {
			stopClosing()
			freeSlot()
		}),
		disconnect: func() {
			stopWatching()
			share.Disconnect()
		},
	}
}

type connectionKey struct{}

// storeConnection puts conn in the library's context, for connectionOf to find. It
// returns nil, which makes the library close conn, if the reserve has refused it.
func storeConnection(ctx ssh.Context, conn net.Conn) net.Conn {
	if c := conn.(*connection); c.reserved != nil {
		if c.input = c.reserved.awaitVersion(); c.input == nil {
			return nil
		}
	}
	ctx.SetValue(connectionKey{}, conn)
	return conn
}

func connectionOf(ctx ssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

// quietBytes is as much as a person types in a lesson, with SSH's packets around the keys. Even in the smallest
// packets, it takes the library less memory to hold than a session's waiting input may.
const quietBytes = 256 << 10

func (c *connection) Read(p []byte) (int, error) {
	n, err := c.input.Read(p)
	if c.received <= quietBytes {
		if c.received += n; c.received > quietBytes {
			c.markTalkative()
		}
	}
	return n, err
}

func (c *connection) Close() error {
	c.endHandshake()
	c.disconnect()
	if c.reserved != nil {
		c.reserved.leave()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.noSessionTimer != nil {
		c.noSessionTimer.Stop()
		c.noSessionTimer = nil
	}
	return c.Conn.Close()
}

func (c *connection) abort() { _ = c.Close() }

func (c *connection) loggedIn(asTeacher bool) {
	c.endHandshake()
	c.teacherAttempt.loggedIn()
	if c.reserved != nil && !c.reserved.loggedIn(asTeacher) {
		c.refusal = c.reserved.over.message
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.noSessionTimer = time.AfterFunc(c.limits.SessionWait, c.abort)
}

// channelWait is how long a new channel waits for a place. A client that runs one
// command after another may ask for a channel just before its last one's place is free.
const channelWait = time.Second

// takeChannelPlace takes one of channelPlaces, and reports false if none became free.
func (c *connection) takeChannelPlace(ctx context.Context) bool {
	if c.channelPlaces.TryAcquire(1) {
		return true
	}
	if !c.waitingChannels.TryAcquire(1) {
		return false
	}
	defer c.waitingChannels.Release(1)
	ctx, cancel := context.WithTimeout(ctx, channelWait)
	defer cancel()
	return c.channelPlaces.Acquire(ctx, 1) == nil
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
