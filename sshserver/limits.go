package sshserver

import (
	"context"
	"encoding/binary"
	"net"

	"warren/internal/transport/gate"

	gossh "golang.org/x/crypto/ssh"
)

const (
	// version is the software name in the SSH version line.
	version = "Warren"
	// transport names SSH in the metrics and in Client.Transport.
	transport = "ssh"
)

// A limit is one that a new connection can be over.
type limit struct {
	name    string // in the metrics and the log
	message string // for the client
}

var (
	connectionLimit = limit{"connections", gate.FullMessage}
	handshakeLimit  = limit{"handshakes", "Too many people are logging in at once. Please try again."}
)

// refusal returns all the bytes that a refused client is sent: the version line,
// then a disconnect message (RFC 4253, sections 6 and 11.1). This needs no key
// exchange, and clients show the message's text.
func (l limit) refusal() []byte {
	const tooManyConnections = 12
	payload := gossh.Marshal(struct {
		Reason         uint32 `sshtype:"1"`
		Text, Language string
	}{Reason: tooManyConnections, Text: l.message})
	padding := 16 - (4+1+len(payload))%8

	packet := binary.BigEndian.AppendUint32([]byte("SSH-2.0-"+version+"\r\n"), uint32(1+len(payload)+padding))
	packet = append(append(packet, byte(padding)), payload...)
	return append(packet, make([]byte, padding)...)
}

// A limitedListener limits how many clients may be connected, and how many may be
// logging in, at once. A client that is over either limit goes to the reserve.
type limitedListener struct {
	net.Listener
	server *Server
	// When serving ends, clients that are still logging in are disconnected. The
	// library cannot do that, because it tracks only connections that have logged
	// in.
	serving context.Context
}

func (l limitedListener) Accept() (net.Conn, error) {
	s := l.server
	for {
		conn, err := s.options.Gate.Accept(l.Listener)
		if err != nil {
			return nil, err
		}
		over := connectionLimit
		conn, admitted := s.options.Gate.Admit(conn, transport)
		if admitted {
			if s.handshakes.TryAcquire(1) {
				return newConnection(l.serving, conn, &s.options.Limits, func() { s.handshakes.Release(1) }), nil
			}
			over = handshakeLimit
		}
		if place := s.reserve.enter(conn, over); place != nil {
			c := newConnection(l.serving, conn, &s.options.Limits, func() {})
			c.reserved = place
			return c, nil
		}
		s.options.Gate.Refuse(conn, over.name, over.refusal())
	}
}
