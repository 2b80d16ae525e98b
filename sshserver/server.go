// Package sshserver lets players in over SSH and hands each session to a
// handler. It offers no shell, forwarding or agent.
package sshserver

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"
	"golang.org/x/sync/semaphore"

	"warren/internal/transport/gate"
)

// stopGrace is how long clients have to take their goodbye and hang up.
const stopGrace = 2 * time.Second

// A Server serves SSH on one listener.
type Server struct {
	options    Options
	wish       *ssh.Server
	handshakes *semaphore.Weighted
}

// New loads the host key and returns a server.
func New(options Options) (*Server, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	options = options.withDefaults()
	server, err := withHostKey(options.HostKeyPath, wish.WithVersion(version), options.admit)
	if err != nil {
		return nil, err
	}
	server.HandshakeTimeout = options.Limits.HandshakeTime
	server.ConnCallback = rememberConnection
	return &Server{options: options, wish: server, handshakes: semaphore.NewWeighted(int64(options.Limits.Handshakes))}, nil
}

func withHostKey(path string, options ...ssh.Option) (*ssh.Server, error) {
	server, err := wish.NewServer(append(options, wish.WithHostKeyPath(path))...)
	if err != nil {
		return nil, fmt.Errorf("cannot use the host key %s: %w", path, err)
	}
	return server, nil
}

// HostSecret derives from a host key, which it makes if need be, bytes that last
// as long as the key and that no client can know.
func HostSecret(path string) ([]byte, error) {
	if _, err := withHostKey(path); err != nil {
		return nil, err
	}
	key, err := os.ReadFile(path)
	sum := sha256.Sum256(key)
	return sum[:], err
}

// Fingerprint is the host key's, as ssh shows it.
func (s *Server) Fingerprint() string {
	return gossh.FingerprintSHA256(s.wish.HostSigners[0].PublicKey())
}

// Serve accepts players until ctx is cancelled, which cancels every session
// with the same cause. It returns when all connections are closed.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	s.wish.ChannelHandlers = map[string]ssh.ChannelHandler{
		"session": func(_ *ssh.Server, _ *gossh.ServerConn, request gossh.NewChannel, login ssh.Context) {
			s.serveChannel(ctx, login, request)
		},
	}
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	err := s.wish.Serve(handshakeListener{s.options.Gate.Guard(listener, "ssh", refusal(gate.Full)), s, ctx})
	if ctx.Err() != nil && errors.Is(err, net.ErrClosed) {
		err = nil
	}

	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopGrace)
	defer cancel()
	_ = s.wish.Shutdown(grace) // whoever outstays it is cut off next
	return errors.Join(err, s.wish.Close())
}
