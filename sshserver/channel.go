package sshserver

import (
	"context"
	"errors"
	"math"

	gossh "golang.org/x/crypto/ssh"

	"warren/internal/line"
)

// The payloads of session requests, from RFC 4254, section 6.
type (
	ptyRequest struct {
		Term          string
		Columns, Rows uint32
		Rest          []byte `ssh:"rest"`
	}
	windowChange struct {
		Columns, Rows uint32
		Rest          []byte `ssh:"rest"`
	}
	execRequest struct{ Command string }
	exitStatus  struct{ Status uint32 }
)

var errChannelClosed = errors.New("the client closed the session")

// A channel is one SSH session channel. Warren answers its requests itself:
// the library's handler blocks on a resize that comes before the shell, keeps
// every environment variable that it is sent, and accepts an agent.
type channel struct {
	gossh.Channel
	terminal line.Terminal
	conn     *line.Conn // nil until the session starts
}

func (s *Server) serveChannel(ctx context.Context, conn *gossh.ServerConn, request gossh.NewChannel) {
	accepted, requests, err := request.Accept()
	if err != nil {
		return
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(errChannelClosed)

	c := &channel{Channel: accepted}
	for request := range requests {
		command, starts := startOf(request)
		if !starts || c.conn != nil {
			_ = request.Reply(c.configure(request), nil) // fails only with the channel, which ends the loop
			continue
		}
		_ = request.Reply(true, nil)
		c.conn = line.New(line.Options{Input: c, Output: c, Errors: c.Stderr(), Terminal: c.terminal})
		client := line.Client{Transport: "ssh", Address: conn.RemoteAddr().String(), Command: command}
		go func() { c.exit(s.options.Handler(ctx, c.conn, client)) }()
	}
}

// startOf reports whether a request starts the session, and with what command.
func startOf(request *gossh.Request) (command string, starts bool) {
	var exec execRequest
	starts = request.Type == "shell" || (request.Type == "exec" && gossh.Unmarshal(request.Payload, &exec) == nil)
	return exec.Command, starts
}

// configure applies a request about the terminal, and refuses any other.
func (c *channel) configure(request *gossh.Request) bool {
	var (
		pty    ptyRequest
		change windowChange
	)
	switch {
	case request.Type == "pty-req" && c.conn == nil && gossh.Unmarshal(request.Payload, &pty) == nil:
		c.terminal.Raw, c.terminal.Type, c.terminal.Size = true, pty.Term, window(pty.Columns, pty.Rows)
	case request.Type == "window-change" && c.terminal.Raw && gossh.Unmarshal(request.Payload, &change) == nil:
		c.terminal.Size = window(change.Columns, change.Rows)
		if c.conn != nil {
			c.conn.SetTerminal(c.terminal)
		}
	default:
		return false
	}
	return true
}

func window(columns, rows uint32) line.Size {
	return line.Size{Width: int(min(columns, math.MaxInt32)), Height: int(min(rows, math.MaxInt32))}
}

// exit ends the channel. Its errors mean that the client has already gone.
func (c *channel) exit(status int) {
	c.conn.Close()
	_ = c.CloseWrite()
	_, _ = c.SendRequest("exit-status", false, gossh.Marshal(exitStatus{uint32(status)}))
	_ = c.Close()
}
