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
	connectTime  = 15 * time.Second
	maxComplaint = 4096
)

// A Login says where to play, and as whom.
type Login struct {
	Address, User, Pass string
	HostKeys            HostKeys
}

// A Server is one SSH connection, on which each game takes a channel.
type Server struct {
	client *ssh.Client
	pass   string
}

// Dial connects to a server. The connection is cut when ctx ends.
func (l Login) Dial(ctx context.Context) (*Server, error) {
	conn, err := (&net.Dialer{Timeout: connectTime}).DialContext(ctx, "tcp", l.Address)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the server: %w", err)
	}
	context.AfterFunc(ctx, func() { conn.Close() })
	defer time.AfterFunc(connectTime, func() { conn.Close() }).Stop()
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

// Start runs a remote command.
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
		complaint, _ := io.ReadAll(io.LimitReader(channel.Stderr(), maxComplaint)) // any part will do
		return strings.TrimSpace(string(complaint))
	})}, nil
}

func request(channel ssh.Channel, kind string, payload []byte) error {
	granted, err := channel.SendRequest(kind, true, payload)
	if err == nil && !granted {
		return fmt.Errorf("it refused the %s request", kind)
	}
	return err
}

type remoteGame struct {
	io.ReadWriter
	end func() string
}

func (g remoteGame) End() string { return g.end() }
