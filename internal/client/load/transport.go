package load

import (
	"cmp"
	"context"
	"io"
	"net"

	"golang.org/x/crypto/ssh"
)

// A Transport is a way in to the server.
type Transport string

// The transports.
const (
	SSH    Transport = "ssh"
	Telnet Transport = "telnet"
	Web    Transport = "web"
)

// A link takes keys, and brings output.
type link interface {
	io.Writer
	// show waits for output, puts it in the window if there is one, and returns its size in bytes.
	show(*window) (int, error)
}

// dial gives a link that is cut when ctx ends.
func (r *run) dial(ctx context.Context) (link, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", r.address)
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	switch r.Transport {
	case Telnet:
		return r.openTelnet(conn)
	case Web:
		return r.openWeb(ctx, conn)
	}
	return r.openSSH(conn)
}

// A stream is a link that carries a terminal's bytes.
type stream struct {
	io.ReadWriter
	buffer [2048]byte
}

func (s *stream) show(w *window) (int, error) {
	n, err := s.Read(s.buffer[:])
	if w != nil {
		w.write(s.buffer[:n])
	}
	return n, err
}

func (r *run) openSSH(conn net.Conn) (link, error) {
	// Any host key will do, since a client tells the server no secret of anyone's.
	config := &ssh.ClientConfig{User: cmp.Or(r.User, "play"), HostKeyCallback: ssh.InsecureIgnoreHostKey()}
	if r.Key != nil {
		config.Auth = []ssh.AuthMethod{ssh.PublicKeys(r.Key)}
	}
	secured, channels, requests, err := ssh.NewClientConn(conn, r.Server, config)
	if err != nil {
		return nil, err
	}
	session, err := ssh.NewClient(secured, channels, requests).NewSession()
	if err != nil {
		return nil, err
	}
	keys, _ := session.StdinPipe() // these fail only on a session that has started
	output, _ := session.StdoutPipe()
	if r.PTY {
		if err := session.RequestPty("xterm-256color", rows, columns, nil); err != nil {
			return nil, err
		}
	}
	return &stream{ReadWriter: duplex{output, keys}}, session.Shell()
}

type duplex struct {
	io.Reader
	io.Writer
}

// telnetTerminal accepts Warren's offer unread: DO ECHO, DO SUPPRESS-GO-AHEAD,
// and WILL NAWS and TERMINAL-TYPE, each with its value.
const telnetTerminal = "\xff\xfd\x01\xff\xfd\x03" +
	"\xff\xfb\x1f\xff\xfa\x1f\x00" + string(rune(columns)) + "\x00" + string(rune(rows)) + "\xff\xf0" +
	"\xff\xfb\x18\xff\xfa\x18\x00xterm\xff\xf0"

func (r *run) openTelnet(conn net.Conn) (_ link, err error) {
	if r.PTY {
		_, err = io.WriteString(conn, telnetTerminal)
	}
	return &stream{ReadWriter: duplex{&telnetText{conn: conn}, conn}}, err
}

// telnetText drops the server's commands, which are all three bytes long
// but for SB TERMINAL-TYPE SEND IAC SE.
type telnetText struct {
	conn net.Conn
	last byte
	skip int
}

func (t *telnetText) Read(p []byte) (int, error) {
	const iac, subnegotiation = 0xff, 0xfa
	n, err := t.conn.Read(p)
	text := p[:0]
	for _, b := range p[:n] {
		switch {
		case t.last == iac && b == subnegotiation:
			t.skip = 4
		case t.skip > 0:
			t.skip--
		case b == iac:
			t.skip = 2
		default:
			text = append(text, b)
		}
		t.last = b
	}
	return len(text), err
}
