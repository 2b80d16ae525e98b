package e2e

import (
	"io"
	"net"
	"sync"
	"testing"

	"warren/internal/testkit/playtest"
)

// A flakyLink is a TCP proxy whose connections can be cut.
type flakyLink struct {
	address string

	mu     sync.Mutex // guards the rest
	target string
	open   []net.Conn
}

func startFlakyLink(t *testing.T, server *testServer) *flakyLink {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	playtest.Check(t, err)
	l := &flakyLink{address: listener.Addr().String(), target: server.listening["Web"]}
	t.Cleanup(func() { listener.Close(); l.cut(server) })
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			l.carry(near)
		}
	}()
	return l
}

func (l *flakyLink) carry(near net.Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	far, err := net.Dial("tcp", l.target)
	if err != nil {
		near.Close()
		return
	}
	l.open = append(l.open, near, far)
	pour := func(to, from net.Conn) { _, _ = io.Copy(to, from); to.Close() }
	go pour(near, far)
	go pour(far, near)
}

// cut drops every connection, and leads later ones to a server.
func (l *flakyLink) cut(next *testServer) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, conn := range l.open {
		conn.Close()
	}
	l.open, l.target = nil, next.listening["Web"]
}
