package bot

import (
	"bytes"
	"cmp"
	"context"
	"errors"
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
	// callTimeout and maxCallOutput limit one [Server.Call].
	callTimeout   = 2 * time.Minute
	maxCallOutput = 8 << 20
	passVariable  = "WARREN_PASS"
)

// A Login holds a server's address and the name to log in under, with its pass or its key.
type Login struct {
	Address, User, Pass string
	Key                 ssh.Signer
	HostKeys            HostKeys
}

// A Server is an SSH connection to a Warren server. Each game or other command uses its own channel.
type Server struct {
	client *ssh.Client
	pass   string
	// forget undoes the link to the context that was given to Dial.
	forget func() bool
}

// Dial connects to a server. The connection is closed when ctx is done.
func (l Login) Dial(ctx context.Context) (*Server, error) {
	conn, err := (&net.Dialer{Timeout: connectTimeout}).DialContext(ctx, "tcp", l.Address)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the server: %w", err)
	}
	forget := context.AfterFunc(ctx, func() { conn.Close() })
	defer time.AfterFunc(connectTimeout, func() { conn.Close() }).Stop()
	noAnswers := func(_, _ string, _ []string, _ []bool) ([]string, error) { return nil, nil }
	auth := ssh.KeyboardInteractive(noAnswers)
	if l.Key != nil {
		auth = ssh.PublicKeys(l.Key)
	}
	secured, channels, requests, err := ssh.NewClientConn(conn, l.Address, &ssh.ClientConfig{
		User:            l.User,
		Auth:            []ssh.AuthMethod{auth},
		HostKeyCallback: l.HostKeys.check,
	})
	if err != nil {
		forget()
		return nil, fmt.Errorf("cannot log in to %s over SSH: %w", l.Address, err)
	}
	return &Server{client: ssh.NewClient(secured, channels, requests), pass: l.Pass, forget: forget}, nil
}

// Close ends the connection.
func (s *Server) Close() {
	s.forget()
	s.client.Close()
}

// Start runs a bot command on the server, and returns its game.
func (s *Server) Start(command string) (Game, error) {
	channel, requests, err := s.client.OpenChannel("session", nil)
	if err != nil {
		return nil, fmt.Errorf("the server would not start a game: %w", err)
	}
	go ssh.DiscardRequests(requests)
	if s.pass != "" {
		err = request(channel, "env", ssh.Marshal(struct{ Name, Value string }{passVariable, s.pass}))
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

// A Refusal is the server's reason for not carrying out a command.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Call runs a command on the server, and returns what it printed. The error is a [Refusal] if
// the server answered. After any other error, the command may or may not have been carried out.
func (s *Server) Call(command string, input []byte) ([]byte, error) {
	defer time.AfterFunc(callTimeout, s.Close).Stop()
	output, errorText := Head{Limit: maxCallOutput}, Head{Limit: maxErrorText}
	session, err := s.client.NewSession()
	if err == nil {
		defer session.Close()
		session.Stdin, session.Stdout, session.Stderr = bytes.NewReader(input), &output, &errorText
		if s.pass != "" {
			err = session.Setenv(passVariable, s.pass)
		}
	}
	if err == nil {
		err = session.Run(command)
	}
	if _, refused := errors.AsType[*ssh.ExitError](err); refused {
		return nil, Refusal(strings.Join(strings.Fields(cmp.Or(string(errorText.Bytes), string(output.Bytes), "The server refused.")), " "))
	}
	// Run returns io.EOF for a command that succeeded without reading all its input.
	if err != nil && (!errors.Is(err, io.EOF) || len(output.Bytes) == 0) {
		return nil, fmt.Errorf("the connection to the server was lost: %w", err)
	}
	return output.Bytes, nil
}

// A Head is a writer that keeps the first Limit bytes, and drops the rest.
type Head struct {
	Limit int
	Bytes []byte
}

func (h *Head) Write(p []byte) (int, error) {
	h.Bytes = append(h.Bytes, p[:min(len(p), h.Limit-len(h.Bytes))]...)
	return len(p), nil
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
