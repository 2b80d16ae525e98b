// Package sshserver accepts SSH connections and passes each session to a
// [Handler]. Anyone may log in, with no password. The server offers no system
// shell, port forwarding or agent forwarding.
//
// See examples/server for a whole program.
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
)

// shutdownGrace is how long clients have to read their last output and disconnect
// when the server stops.
const shutdownGrace = 2 * time.Second

// A Server serves SSH on one listener.
type Server struct {
	options    Options
	wish       *ssh.Server
	handshakes *semaphore.Weighted
	reserve    *reserve
}

// New checks the options, loads or creates the host key, and returns a server.
func New(options Options) (*Server, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	options = options.withDefaults()
	server, err := newLibraryServer(options.HostKeyPath, wish.WithVersion(version), options.configureAuth)
	if err != nil {
		return nil, err
	}
	server.HandshakeTimeout = options.Limits.HandshakeTime
	server.ConnCallback = storeConnection
	forTeachers := &reserve{gate: options.Gate}
	if options.IsTeacher != nil {
		forTeachers.size = reserveSize
	}
	return &Server{options: options, wish: server, handshakes: semaphore.NewWeighted(int64(options.Limits.Handshakes)), reserve: forTeachers}, nil
}

// newLibraryServer returns the SSH library's server, with the host key at path. It
// creates the key if the file does not exist.
func newLibraryServer(path string, options ...ssh.Option) (*ssh.Server, error) {
	server, err := wish.NewServer(append(options, wish.WithHostKeyPath(path))...)
	if err != nil {
		return nil, fmt.Errorf("cannot use the host key %s: %w", path, err)
	}
	return server, nil
}

// HostSecret derives a secret from the host key at path, and creates the key if it
// does not exist. The secret stays the same as long as the key does, and no client
// can work it out.
func HostSecret(path string) ([]byte, error) {
	if _, err := newLibraryServer(path); err != nil {
		return nil, err
	}
	key, err := os.ReadFile(path)
	sum := sha256.Sum256(key)
	return sum[:], err
}

// Fingerprint returns the SHA-256 fingerprint of the host key, as ssh shows it.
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
	err := s.wish.Serve(limitedListener{listener, s, ctx})
	if ctx.Err() != nil && errors.Is(err, net.ErrClosed) {
		err = nil
	}

	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	_ = s.wish.Shutdown(grace) // if this times out, Close disconnects the remaining clients
	return errors.Join(err, s.wish.Close())
}
