package sshserver

import (
	"context"
	"encoding/binary"
	"net"

	gossh "golang.org/x/crypto/ssh"
)

// version is the software name in the SSH version line.
const version = "Warren"

// refusal returns all the bytes that a refused client is sent: the version line,
// then a disconnect message (RFC 4253, sections 6 and 11.1). This needs no key
// exchange, and clients show the message's text.
func refusal(text string) []byte {
	const tooManyConnections = 12
	payload := gossh.Marshal(struct {
		Reason         uint32 `sshtype:"1"`
		Text, Language string
	}{Reason: tooManyConnections, Text: text})
	padding := 16 - (4+1+len(payload))%8

	packet := binary.BigEndian.AppendUint32([]byte("SSH-2.0-"+version+"\r\n"), uint32(1+len(payload)+padding))
	packet = append(append(packet, byte(padding)), payload...)
	return append(packet, make([]byte, padding)...)
}

// A handshakeListener limits how many clients may be logging in at once.
type handshakeListener struct {
	net.Listener
	server *Server
	// When serving ends, clients that are still logging in are disconnected. The
	// library cannot do that, because it tracks only connections that have logged
	// in.
	serving context.Context
}

func (l handshakeListener) Accept() (net.Conn, error) {
	s := l.server
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		if s.handshakes.TryAcquire(1) {
			return newConnection(l.serving, conn, &s.options.Limits, func() { s.handshakes.Release(1) }), nil
		}
		s.options.Gate.Refuse(conn, "handshakes", refusal("Too many people are logging in at once. Please try again."))
	}
}
