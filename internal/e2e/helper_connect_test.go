package e2e

import (
	"io"
	"net"
	"os"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
)

// The bytes that a terminal sends for the arrow keys.
const up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"

func (s *testServer) connect(login playtest.Login) *playtest.SSHPlayer {
	s.t.Helper()
	return login.Connect(s.t, s.listening["SSH"])
}

// pipe connects a guest with no terminal, and waits for the menu.
func (s *testServer) pipe() *playtest.SSHPlayer {
	s.t.Helper()
	p := s.connect(playtest.Login{})
	p.Expect("warren> ")
	return p
}

// terminal connects a guest with an 80 by 24 terminal, and waits for the menu.
func (s *testServer) terminal() *playtest.SSHPlayer {
	s.t.Helper()
	p := s.connect(playtest.Login{Term: "xterm"})
	p.See("warren>")
	return p
}

// run runs a guest's remote command, and returns its output.
func (s *testServer) run(command string) string {
	s.t.Helper()
	p := s.connect(playtest.Login{Command: command})
	defer p.Client.Close()
	_ = p.Stdin.Close() // fails only if the command has ended already
	return p.End()
}

// telnet connects a guest who negotiates no options, and waits for the menu.
func (s *testServer) telnet() *playtest.TelnetPlayer {
	s.t.Helper()
	p := playtest.Telnet(s.t, s.listening["Telnet"])
	p.Expect("warren> ")
	return p
}

// keyLogin returns the login of ssh NAME@host with a new key.
func keyLogin(t testing.TB, name string) playtest.Login {
	t.Helper()
	return playtest.Login{User: name, Keys: []ssh.Signer{playtest.NewKey(t)}}
}

// dialTCP opens a connection and sends nothing. The connection is closed when the test ends.
func dialTCP(t testing.TB, address string) *net.TCPConn {
	t.Helper()
	conn, err := net.Dial("tcp", address)
	playtest.Check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn.(*net.TCPConn)
}

// tcpPlayer returns a player on a plain TCP connection, without waiting for the menu.
func tcpPlayer(t testing.TB, address string) *playtest.Player {
	t.Helper()
	conn := dialTCP(t, address)
	return playtest.Piped(t, conn, conn)
}

// unreadShell starts a shell session. Nothing reads its output unless the caller does.
func unreadShell(t *testing.T, client *ssh.Client) (io.Writer, io.Reader) {
	t.Helper()
	t.Cleanup(func() { _ = client.Close() })
	session, err := client.NewSession()
	playtest.Check(t, err)
	input, err := session.StdinPipe()
	playtest.Check(t, err)
	output, err := session.StdoutPipe()
	playtest.Check(t, err)
	playtest.Check(t, session.Shell())
	return input, output
}

// onBothTransports runs a test twice from the main menu: over SSH and over telnet.
func onBothTransports(t *testing.T, server *testServer, test func(*testing.T, *playtest.Player)) {
	t.Run("ssh", func(t *testing.T) {
		p := playtest.Login{}.Connect(t, server.listening["SSH"])
		p.Expect("warren> ")
		test(t, p.Player)
	})
	t.Run("telnet", func(t *testing.T) {
		p := tcpPlayer(t, server.listening["Telnet"])
		p.Expect("warren> ")
		test(t, p)
	})
}

// dialAsProxy connects to one of a node's listeners, and sends a PROXY header as a balancer would.
func (s *testServer) dialAsProxy(listener string) *playtest.Player {
	s.t.Helper()
	conn, err := net.Dial("tcp", s.listening[listener])
	playtest.Check(s.t, err)
	s.t.Cleanup(func() { _ = conn.Close() })
	return playtest.Piped(s.t, conn, conn).Enter("PROXY TCP4 127.0.0.1 127.0.0.1 1 2")
}

// openSSHOptions returns options that stop OpenSSH from using the user's own keys and settings. The alias
// makes it expect the same host key from every server of a script, whatever the port.
func openSSHOptions(folder, port string) []string {
	return []string{
		"-F", os.DevNull, "-o", "Port=" + port, "-o", "BatchMode=yes", "-o", "LogLevel=ERROR",
		"-o", "IdentityFile=none", "-o", "IdentityAgent=none", "-o", "HostKeyAlias=warren",
		"-o", "StrictHostKeyChecking=accept-new", "-o", "UserKnownHostsFile=" + folder + "/known_hosts",
	}
}

// offeredFingerprint returns the fingerprint of the host key that the server presents.
func offeredFingerprint(t *testing.T, server *testServer) (fingerprint string) {
	t.Helper()
	client, err := ssh.Dial("tcp", server.listening["SSH"], &ssh.ClientConfig{
		User: "play",
		HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
			fingerprint = ssh.FingerprintSHA256(key)
			return nil
		},
	})
	playtest.Check(t, err)
	playtest.Check(t, client.Close())
	return fingerprint
}
