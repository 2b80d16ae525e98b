package bot

import (
	"context"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	connectTimeout = 15 * time.Second
	maxErrorText   = 4096
)

// A Login holds a server's address and the name and pass to play under.
type Login struct {
	Address, User, Pass string
	HostKeys            HostKeys
}

// A Server is an SSH connection to a Warren server. Each game uses its own channel.
type Server struct {
	client *ssh.Client
	pass   string
}

// Dial connects to a server. The connection is closed when ctx is done.
func (l Login) Dial(ctx context.Context) (*Server, error) {
	conn, err := (&net.Dialer{Timeout: connectTimeout}).DialContext(ctx, "tcp", l.Address)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the server: %w", err)
	}
	context.AfterFunc(ctx, func() { conn.Close() })
	defer time.AfterFunc(connectTimeout, func() { conn.Close() }).Stop()
	noAnswers := func(_, _ string, _ []string, _ []bool) ([]string, error) { return nil, nil }
	secured, channels, requests, err := ssh.NewClientConn(conn, l.Address, &ssh.ClientConfig{
		User:            l.User,
		Auth:            []ssh.AuthMethod{ssh.KeyboardInteractive(noAnswers)},
		HostKeyCallback: l.HostKeys.check,
	})
	if err != nil {
		return nil, fmt.Errorf("cannot log in to %s over SSH: %w", l.Address, err)
	}
	return &Server{client: ssh.NewClient(secured, channels, requests), pass: l.Pass}, nil
}

// Start runs a bot command on the server, and returns its game.
func (s *Server) Start(command string) (Game, error) {
	channel, requests, err := s.client.OpenChannel("session", nil)
	if err != nil {
		return nil, fmt.Errorf("the server would not start a game: %w", err)
	}
	go ssh.DiscardRequests(requests)
	if s.pass != "" {
		err = request(channel, "env", ssh.Marshal(struct{ Name, Value string }{"WARREN_PASS", s.pass}))
	}
	if err == nil {
		err = request(channel, "exec", ssh.Marshal(struct{ Command string }{command}))
	}
	if err != nil {
		channel.Close()
		return nil, fmt.Errorf("the server would not start a game: %w", err)
	}
	return remoteGame{channel, sync.OnceValue(func() string {
		channel.Close()
		errorText, _ := io.ReadAll(io.LimitReader(channel.Stderr(), maxErrorText)) // after a read error, partial text is still useful
		return strings.TrimSpace(string(errorText))
	})}, nil
}

func request(channel ssh.Channel, kind string, payload []byte) error {
	granted, err := channel.SendRequest(kind, true, payload)
	if err == nil && !granted {
		return fmt.Errorf("it refused the %s request", kind)
	}
	return err
}

// A remoteGame is a [Game] on an SSH channel.
type remoteGame struct {
	io.ReadWriter
	end func() string
}

func (g remoteGame) End() string { return g.end() }
