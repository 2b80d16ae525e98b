package sshserver

import (
	"context"
	"io"
	"math"
	"regexp"
	"strings"
	"sync"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"warren/internal/fair"
	"warren/internal/text/styled"
	"warren/internal/transport/term"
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
	envRequest  struct{ Name, Value string }
	execRequest struct{ Command string }
	exitStatus  struct{ Status uint32 }
)

const (
	maxTermName = 64
	maxPass     = 256
)

// A channel is one SSH session channel. Warren handles its requests itself,
// because the library's handler blocks on a resize that comes before the shell,
// stores every environment variable that it is sent, and accepts agent forwarding.
type channel struct {
	gossh.Channel
	terminal term.Terminal
	conn     *term.Conn // nil until the input is being read as keys
	pass     string     // from WARREN_PASS
	started  bool       // whether a shell, a command or SFTP has started
}

// serveChannel accepts a channel, and handles its requests until it closes. The
// first shell, exec or SFTP request starts the session on another goroutine.
//
// The channel keeps its place until the session has ended too. Otherwise a client
// could run any number of sessions at once, by closing each one's channel early.
func (s *Server) serveChannel(ctx context.Context, sshCtx ssh.Context, opening gossh.NewChannel) {
	socket := connectionOf(sshCtx)
	if socket.refusal != "" && !showsErrorStream.MatchString(sshCtx.ClientVersion()) {
		_ = opening.Reject(gossh.ResourceShortage, socket.refusal)
		return
	}
	if !socket.takeChannelPlace(ctx) {
		s.options.Gate.Refused("channels")
		_ = opening.Reject(gossh.ResourceShortage, "this connection has too many channels")
		return
	}
	defer socket.channelPlaces.Release(1)
	accepted, requests, err := opening.Accept()
	if err != nil {
		return
	}
	var session sync.WaitGroup
	defer session.Wait()
	ctx, cancel := context.WithCancel(fair.WithConnection(ctx, socket.share))
	defer cancel()

	// The channel's input is read from the start, or the library would
	// buffer whatever the client sent. A teacher's input is left until the session
	// starts, because it may be SFTP, whose first packet can arrive here before the
	// request for SFTP does: the library delivers data and requests separately.
	client := s.options.clientOf(sshCtx)
	c := &channel{Channel: accepted, terminal: term.Terminal{PuTTY: strings.HasPrefix(sshCtx.ClientVersion(), "SSH-2.0-PuTTY")}}
	startTerminal := sync.OnceFunc(func() {
		c.conn = term.New(term.Options{
			Input: c, Output: c, Errors: c.Stderr(), Abort: socket.abort, Limits: s.options.LineLimits, Trusted: client.AsTeacher,
		})
		c.conn.SetTerminal(c.terminal)
	})
	if !client.AsTeacher {
		startTerminal()
	}
	// The library would also buffer the error stream, to which no real client writes. Watching
	// it takes a goroutine, so that begins only when the client has sent enough to matter.
	defer context.AfterFunc(socket.talkative, func() {
		if n, _ := c.Stderr().Read(make([]byte, 1)); n > 0 {
			socket.abort()
		}
	})()

	for request := range requests {
		command, starts := parseStart(request)
		if !starts || c.started {
			_ = request.Reply(c.configure(request), nil) // fails only if the channel has closed, which ends the loop
			continue
		}
		_ = request.Reply(true, nil)
		c.started = true
		socket.addSessions(1)
		client.Command, client.Pass = command, c.pass
		// serveFiles refuses the old scp protocol, and anyone but a teacher, without reading input.
		serve := func() int { return s.serveFiles(ctx, c, client) }
		if socket.refusal != "" {
			serve = func() int { return c.refuse(socket.refusal) }
		} else if !asksForSFTP(request) && !oldSCP.MatchString(command) {
			startTerminal()
			serve = func() int { return c.conn.Serve(ctx, s.options.Handler, client) }
		}
		session.Go(func() {
			status := serve()
			socket.addSessions(-1)
			c.exit(status)
		})
	}
}

// showsErrorStream matches the version lines of the clients that people run in a terminal.
//
// The library cannot disconnect with a message after the key exchange, so a client that the
// reserve refuses is told when it opens a channel. These clients are told in a session, since
// they may hide why a channel was rejected, or even exit with status 0. For any other client
// the channel is rejected, which a program sees as an error.
var showsErrorStream = regexp.MustCompile(`^SSH-2\.0-(OpenSSH|dropbear|PuTTY)`)

// refuse shows a message in place of a session. It returns the exit status that ssh has when it
// cannot connect.
func (c *channel) refuse(message string) int {
	_, _ = io.WriteString(c.Stderr(), message+"\r\n") // fails only if the client has gone
	return 255
}

// parseStart reports whether a request starts the session, and returns its remote
// command, if any.
func parseStart(request *gossh.Request) (command string, starts bool) {
	var exec execRequest
	starts = request.Type == "shell" || asksForSFTP(request) || (request.Type == "exec" && gossh.Unmarshal(request.Payload, &exec) == nil)
	return exec.Command, starts
}

// configure applies a request that describes the terminal or sets NO_COLOR or
// WARREN_PASS. It returns false for any other request.
func (c *channel) configure(request *gossh.Request) bool {
	var (
		pty    ptyRequest
		change windowChange
		env    envRequest
	)
	is := func(name string, payload any) bool {
		return request.Type == name && gossh.Unmarshal(request.Payload, payload) == nil
	}
	setsVariable := !c.started && is("env", &env)
	switch {
	case !c.started && is("pty-req", &pty):
		c.terminal.Raw = true // the client has a terminal, and sends each key as it is pressed
		c.terminal.Type = strings.ToLower(pty.Term[:min(len(pty.Term), maxTermName)])
		c.terminal.Size = window(pty.Columns, pty.Rows)
	case c.terminal.Raw && is("window-change", &change):
		c.terminal.Size = window(change.Columns, change.Rows)
	case setsVariable && env.Name == "NO_COLOR":
		c.terminal.NoColour = env.Value != ""
	case setsVariable && env.Name == "WARREN_PASS" && len(env.Value) <= maxPass:
		c.pass = env.Value
	default:
		return false
	}
	if c.conn != nil {
		c.conn.SetTerminal(c.terminal)
	}
	return true
}

func window(columns, rows uint32) styled.Size {
	return styled.Size{Width: int(min(columns, math.MaxInt32)), Height: int(min(rows, math.MaxInt32))}
}

// exit sends the exit status and closes the channel. It ignores errors, which mean
// that the client has already gone. The status goes first, because dbclient may miss one
// that comes after the end of output.
func (c *channel) exit(status int) {
	_, _ = c.SendRequest("exit-status", false, gossh.Marshal(exitStatus{uint32(status)}))
	_ = c.CloseWrite()
	_ = c.Close()
}
