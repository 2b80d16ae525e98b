package playtest

import (
	"crypto/ed25519"
	"errors"
	"io"
	"testing"

	"golang.org/x/crypto/ssh"
)

// A Login describes how to connect over SSH. The zero Login is a guest with no terminal.
type Login struct {
	User    string
	Keys    []ssh.Signer
	Command string
	// A terminal is requested if Term is set. Its size defaults to 80 by 24.
	Term          string
	Width, Height int
	Env           map[string]string
}

// An SSHPlayer is a player on a real SSH connection.
type SSHPlayer struct {
	*Player
	Client  *ssh.Client
	Session *ssh.Session
	Stdin   io.WriteCloser
}

// NewKey makes a key for a player.
func NewKey(t testing.TB) ssh.Signer {
	t.Helper()
	_, private, err := ed25519.GenerateKey(nil)
	Check(t, err)
	signer, err := ssh.NewSignerFromKey(private)
	Check(t, err)
	return signer
}

// Check fails the test at once if err is not nil.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Dial logs in without opening a session.
func (l Login) Dial(address string) (*ssh.Client, error) {
	config := &ssh.ClientConfig{User: "play", HostKeyCallback: ssh.InsecureIgnoreHostKey()}
	if l.User != "" {
		config.User = l.User
		config.Auth = []ssh.AuthMethod{
			ssh.PublicKeys(l.Keys...),
			ssh.KeyboardInteractive(func(_, _ string, _ []string, _ []bool) ([]string, error) { return nil, nil }),
		}
	}
	return ssh.Dial("tcp", address, config)
}

// Connect logs in and opens a session. The connection is closed when the test ends.
func (l Login) Connect(t testing.TB, address string) *SSHPlayer {
	t.Helper()
	client, err := l.Dial(address)
	Check(t, err)
	t.Cleanup(func() { _ = client.Close() })
	session, err := client.NewSession()
	Check(t, err)
	stdin, err := session.StdinPipe()
	Check(t, err)
	stdout, err := session.StdoutPipe()
	Check(t, err)
	for name, value := range l.Env {
		Check(t, session.Setenv(name, value))
	}

	p := &SSHPlayer{Client: client, Session: session, Stdin: stdin}
	if l.Term == "" {
		p.Player = Piped(t, stdin, stdout)
	} else {
		if l.Width == 0 {
			l.Width, l.Height = 80, 24
		}
		Check(t, session.RequestPty(l.Term, l.Height, l.Width, nil))
		p.Player = Windowed(t, stdin, stdout, l.Width, l.Height)
	}
	if l.Command == "" {
		Check(t, session.Shell())
	} else {
		Check(t, session.Start(l.Command))
	}
	return p
}

// Resize changes the window and tells the server.
func (p *SSHPlayer) Resize(width, height int) {
	p.t.Helper()
	p.ResizeWindow(width, height)
	Check(p.t, p.Session.WindowChange(height, width))
}

// Status waits for the session to end and returns its exit status.
func (p *SSHPlayer) Status() int {
	p.t.Helper()
	p.End()
	err := p.Session.Wait()
	if exit, ok := errors.AsType[*ssh.ExitError](err); ok {
		return exit.ExitStatus()
	}
	Check(p.t, err)
	return 0
}
