// Package telnet lets players in over telnet, or any plain TCP client.
package telnet

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"warren/internal/transport/gate"
	"warren/internal/transport/term"
)

// A Server runs a session on each connection.
type Server struct {
	Handler term.Handler
	Gate    *gate.Gate
	Limits  term.Limits
}

// Serve accepts players until ctx is cancelled, which cancels every session
// with the same cause. It returns when all connections are closed.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	listener = s.Gate.Guard(listener, "telnet", []byte(gate.Full+"\r\n"))
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	var sessions sync.WaitGroup
	defer sessions.Wait()
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) && ctx.Err() != nil {
			return nil
		} else if err != nil {
			return err
		}
		sessions.Go(func() { s.serve(ctx, conn) })
	}
}

func (s *Server) serve(ctx context.Context, socket net.Conn) {
	defer gate.HangUp(socket)
	input := &reader{socket: socket, stall: s.Limits.Stall, negotiation: newNegotiation(), started: make(chan struct{})}
	// Behind a proxy the first write waits for the header, and a stop should not.
	spare := context.AfterFunc(ctx, func() { _ = socket.Close() })
	_, err := socket.Write(offer)
	if !spare() || err != nil {
		return
	}
	input.conn = term.New(term.Options{
		Input:    input,
		Output:   socket, // needs no escaping: IAC is no byte of UTF-8
		Abort:    func() { _ = socket.Close() },
		Terminal: input.negotiation.terminal(),
		Limits:   s.Limits,
	})
	close(input.started)
	input.conn.Serve(ctx, s.Handler, term.Client{Transport: "telnet", Address: socket.RemoteAddr().String()})
}

// A reader gives a socket's text, and answers the negotiation between.
type reader struct {
	socket      net.Conn
	stall       time.Duration
	parser      parser
	negotiation *negotiation

	conn    *term.Conn
	started chan struct{} // closed once conn is set
}

func (r *reader) Read(p []byte) (int, error) {
	<-r.started
	n, err := r.socket.Read(p)
	before := r.negotiation.terminal()
	text := r.parser.strip(p[:n], r.negotiation)
	if after := r.negotiation.terminal(); after != before {
		r.conn.SetTerminal(after)
	}
	if replies := r.negotiation.takeReplies(); len(replies) > 0 && err == nil {
		err = r.reply(replies)
	}
	return len(text), err
}

// reply holds negotiation to the same stall limit as the session's output. A
// socket sends each write whole, so this splits none of the session's.
func (r *reader) reply(replies []byte) error {
	if r.stall > 0 {
		defer time.AfterFunc(r.stall, func() { _ = r.socket.Close() }).Stop()
	}
	_, err := r.socket.Write(replies)
	return err
}
