package e2e

import (
	"net"
	"sync"
	"testing"

	"warren/internal/testkit/playtest"
)

// A flakyLink is a TCP proxy whose connections can be cut, or can go silent.
type flakyLink struct {
	address string

	mu     sync.Mutex // guards the fields below
	target string
	open   []net.Conn
	// silences has, for each direction that is silent, a channel that is closed when the silence ends.
	silences [2]chan struct{}
}

func startFlakyLink(t *testing.T, server *testServer) *flakyLink {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	playtest.Check(t, err)
	l := &flakyLink{address: listener.Addr().String(), target: server.listening["Web"]}
	t.Cleanup(func() { listener.Close(); l.cut(server); l.restore() })
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			l.forward(client)
		}
	}()
	return l
}

func (l *flakyLink) forward(client net.Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	upstream, err := net.Dial("tcp", l.target)
	if err != nil {
		client.Close()
		return
	}
	l.open = append(l.open, client, upstream)
	go l.copyThenClose(client, upstream, toBrowser)
	go l.copyThenClose(upstream, client, toServer)
}

// A direction is one of the two ways that data crosses a link.
type direction int

const (
	toServer direction = iota
	toBrowser
)

func (l *flakyLink) copyThenClose(to, from net.Conn, way direction) {
	defer to.Close()
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		l.mu.Lock()
		silence := l.silences[way]
		l.mu.Unlock()
		if silence != nil {
			<-silence
		}
		if _, writeErr := to.Write(buffer[:n]); err != nil || writeErr != nil {
			return
		}
	}
}

// silence holds up all that goes one way or both, even the closing of a connection.
func (l *flakyLink) silence(ways ...direction) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, way := range ways {
		l.silences[way] = make(chan struct{})
	}
}

// restore delivers what a silence has held up, except on connections that have been cut.
func (l *flakyLink) restore() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for way, silence := range l.silences {
		if silence != nil {
			close(silence)
			l.silences[way] = nil
		}
	}
}

// cut drops every connection, and forwards later ones to the next server.
func (l *flakyLink) cut(next *testServer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, conn := range l.open {
		conn.Close()
	}
	l.open, l.target = nil, next.listening["Web"]
}
