package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
)

const (
	loopback = "127.0.0.1"
	// promptEnd ends every prompt of a session that has no terminal.
	promptEnd  = "> "
	menuPrompt = "warren>"
)

// A port is a TCP port on 127.0.0.1. The clients of the mischief measure are given only
// ports, so they cannot connect to any other address.
type port uint16

// ports are where a Warren server listens.
type ports struct{ SSH, Telnet, Web port }

// ports returns a Warren server's ports, or an error if one of them is not on 127.0.0.1.
func (s *server) ports() (found ports, err error) {
	for name, p := range map[string]*port{"SSH": &found.SSH, "Telnet": &found.Telnet, "Web": &found.Web} {
		address, err := netip.ParseAddrPort(s.listening[name])
		if err != nil || address.Addr().String() != loopback {
			return ports{}, fmt.Errorf("the server's %s address is %q, which is not on %s", name, s.listening[name], loopback)
		}
		*p = port(address.Port())
	}
	return found, nil
}

func (p port) String() string { return fmt.Sprintf("%s:%d", loopback, uint16(p)) }

// dial opens a connection, which is closed when ctx is done.
func (p port) dial(ctx context.Context) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", p.String())
	if err == nil {
		context.AfterFunc(ctx, func() { _ = conn.Close() })
	}
	return conn, err
}

// An sshClient is one SSH connection.
type sshClient struct{ *ssh.Client }

// dialGuest connects over SSH as a guest. The connection is closed when ctx is done.
func (p port) dialGuest(ctx context.Context) (sshClient, error) { return p.dialSSH(ctx, "play") }

// dialSSH connects over SSH. The connection is closed when ctx is done.
func (p port) dialSSH(ctx context.Context, user string, keys ...ssh.Signer) (sshClient, error) {
	conn, err := p.dial(ctx)
	if err != nil {
		return sshClient{}, err
	}
	// Any host key is accepted, because the server is this program's own child.
	config := &ssh.ClientConfig{User: user, Auth: []ssh.AuthMethod{ssh.PublicKeys(keys...)}, HostKeyCallback: ssh.InsecureIgnoreHostKey()}
	secured, channels, requests, err := ssh.NewClientConn(conn, p.String(), config)
	if err != nil {
		return sshClient{}, err
	}
	return sshClient{ssh.NewClient(secured, channels, requests)}, nil
}

// run runs a remote command on a new channel, and returns its standard output.
func (c sshClient) run(command, input string) (string, error) {
	session, err := c.NewSession()
	if err != nil {
		return "", err
	}
	defer session.Close()
	var complaint bytes.Buffer
	session.Stdin, session.Stderr = strings.NewReader(input), &complaint
	output, err := session.Output(command)
	if err != nil {
		err = fmt.Errorf("%s: %w: %s", command, err, excerpt(complaint.String()))
	}
	return string(output), err
}

// openMenu opens a session on a new channel, with an 80 by 24 terminal or with none, and
// waits for the menu.
func (c sshClient) openMenu(terminal bool) (*dialogue, error) {
	session, err := c.NewSession()
	if err != nil {
		return nil, err
	}
	keys, _ := session.StdinPipe() // these fail only on a session that has started
	output, _ := session.StdoutPipe()
	d := &dialogue{keys: keys, output: output, enter: "\n"}
	if terminal {
		d.enter = "\r"
		if err := session.RequestPty("xterm-256color", 24, 80, nil); err != nil {
			return nil, err
		}
	}
	if err := session.Shell(); err != nil {
		return nil, err
	}
	_, err = d.readUntil(menuPrompt)
	return d, err
}

// A dialogue types lines into a session, and reads the answers.
type dialogue struct {
	keys   io.Writer
	output io.Reader
	enter  string // what the Enter key sends
	buffer [4096]byte
}

// ask types a line, and returns the output once it contains one of ends.
func (d *dialogue) ask(line string, ends ...string) (string, error) {
	if _, err := io.WriteString(d.keys, line+d.enter); err != nil {
		return "", err
	}
	return d.readUntil(ends...)
}

// require types a line into a session that has no terminal, and waits for the next prompt. It
// returns an error if the answer does not contain want.
func (d *dialogue) require(line, want string) error {
	answer, err := d.ask(line, promptEnd)
	if err == nil && !strings.Contains(answer, want) {
		return fmt.Errorf("%s: %s", line, excerpt(answer))
	}
	return err
}

// readUntil returns the output once it contains one of ends.
func (d *dialogue) readUntil(ends ...string) (string, error) {
	var text strings.Builder
	for !slices.ContainsFunc(ends, func(end string) bool { return strings.Contains(text.String(), end) }) {
		n, err := d.output.Read(d.buffer[:])
		if n == 0 && err != nil {
			return "", fmt.Errorf("waiting for %q: %w, after %q", ends, err, excerpt(text.String()))
		}
		text.Write(d.buffer[:n])
	}
	return text.String(), nil
}

// excerpt returns the start of a server's answer on one line, for an error message.
func excerpt(answer string) string {
	return fmt.Sprintf("%.100s", strings.Join(strings.Fields(answer), " "))
}
