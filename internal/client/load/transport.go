package load

import (
	"cmp"
	"context"
	"io"
	"net"

	"golang.org/x/crypto/ssh"
)

// A Transport is a protocol for connecting to the server.
type Transport string

// The transports.
const (
	SSH    Transport = "ssh"
	Telnet Transport = "telnet"
	Web    Transport = "web"
)

// A link is a client's connection. Writing to it sends keystrokes.
type link interface {
	io.Writer
	// receive waits for output, writes it to the window unless that is nil, and returns its
	// size in bytes.
	receive(*window) (int, error)
}

// dial connects to the server. The link is closed when ctx is done.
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

func (s *stream) receive(w *window) (int, error) {
	n, err := s.Read(s.buffer[:])
	if w != nil {
		w.write(s.buffer[:n])
	}
	return n, err
}

func (r *run) openSSH(conn net.Conn) (link, error) {
	// Any host key is accepted, because a test client sends no real secrets.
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

// telnetTerminal is the reply to Warren's telnet negotiation, sent without reading it first:
// DO ECHO, DO SUPPRESS-GO-AHEAD, WILL NAWS with the window size, and WILL TERMINAL-TYPE with
// the type.
const telnetTerminal = "\xff\xfd\x01\xff\xfd\x03" +
	"\xff\xfb\x1f\xff\xfa\x1f\x00" + string(rune(columns)) + "\x00" + string(rune(rows)) + "\xff\xf0" +
	"\xff\xfb\x18\xff\xfa\x18\x00xterm\xff\xf0"

func (r *run) openTelnet(conn net.Conn) (_ link, err error) {
	if r.PTY {
		_, err = io.WriteString(conn, telnetTerminal)
	}
	return &stream{ReadWriter: duplex{&telnetFilter{conn: conn}, conn}}, err
}

// A telnetFilter removes telnet commands from the server's output. Warren's commands are all
// three bytes long, except for IAC SB TERMINAL-TYPE SEND IAC SE.
type telnetFilter struct {
	conn net.Conn
	last byte
	skip int
}

func (t *telnetFilter) Read(p []byte) (int, error) {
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
