// Package fair shares a server's time and limits among its connections, so that no
// client can use up what the others need.
//
// A transport makes a [Connection] for each network connection, and puts it in the
// context of every session that runs on it. Code further down finds it there. A limit
// that is kept on the Connection therefore does not start afresh when the client opens
// another SSH channel, logs out or changes rooms. Nothing here goes by address, because
// a whole school may have only one.
//
// A [Queue] runs expensive work for connections in turn, and a [Pace] limits how often
// one connection may do something.
package fair

import (
	"context"
	"maps"
	"sync"
	"time"
)

// A Connection is one client: an SSH or telnet connection, a browser tab, or an HTTP
// connection. It is safe for concurrent use.
type Connection struct {
	mu sync.Mutex // guards the fields below
	// gone is closed while the client is disconnected.
	gone chan struct{}
	// values holds each [PerConnection]'s value, under a pointer to that PerConnection.
	values map[any]any
}

// NewConnection returns a connection whose client is connected.
func NewConnection() *Connection { return &Connection{gone: make(chan struct{})} }

// Successor returns a new connection that is under the same limits as c, with whatever c has
// used of them.
func (c *Connection) Successor() *Connection {
	c.mu.Lock()
	defer c.mu.Unlock()
	return &Connection{gone: make(chan struct{}), values: maps.Clone(c.values)}
}

// Disconnect records that the client has gone. Its work that is waiting in any queue is
// dropped, and so is any more that it asks for.
func (c *Connection) Disconnect() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !isClosed(c.gone) {
		close(c.gone)
	}
}

// Reconnect undoes Disconnect, for a browser tab that has come back on a new socket.
func (c *Connection) Reconnect() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if isClosed(c.gone) {
		c.gone = make(chan struct{})
	}
}

// disconnected returns a channel that is closed when the client has gone.
func (c *Connection) disconnected() <-chan struct{} {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.gone
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

type connectionKey struct{}

// WithConnection returns a context whose work is counted against a connection.
func WithConnection(ctx context.Context, c *Connection) context.Context {
	return context.WithValue(ctx, connectionKey{}, c)
}

// connectionOf returns the connection in a context. A context that has none belongs to
// the server itself, and gets a new connection each time, so no limit builds up on it.
func connectionOf(ctx context.Context) *Connection {
	if c, ok := ctx.Value(connectionKey{}).(*Connection); ok {
		return c
	}
	return NewConnection()
}

// A PerConnection holds a separate value for each connection, which lasts as long as
// that connection does.
type PerConnection[T any] struct{ initial func() T }

// NewPerConnection returns a holder that calls initial the first time that each
// connection's value is needed.
func NewPerConnection[T any](initial func() T) *PerConnection[T] { return &PerConnection[T]{initial} }

// Of returns the value for the connection in ctx. Several sessions may share it, so it
// must be safe for concurrent use.
func (p *PerConnection[T]) Of(ctx context.Context) T { return p.of(connectionOf(ctx)) }

func (p *PerConnection[T]) of(c *Connection) T {
	c.mu.Lock()
	defer c.mu.Unlock()
	value, known := c.values[p].(T)
	if !known {
		if c.values == nil {
			c.values = map[any]any{}
		}
		value = p.initial()
		c.values[p] = value
	}
	return value
}

// Penalise waits for a while, to slow down a client that has guessed wrong. Closing one
// SSH channel does not cut the wait short. Only losing the whole connection does.
func Penalise(ctx context.Context, wait time.Duration) {
	select {
	case <-time.After(wait):
	case <-connectionOf(ctx).disconnected():
	}
}
