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

	mu     sync.Mutex // guards target and open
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
	copyThenClose := func(to, from net.Conn) { _, _ = io.Copy(to, from); to.Close() }
	go copyThenClose(client, upstream)
	go copyThenClose(upstream, client)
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
