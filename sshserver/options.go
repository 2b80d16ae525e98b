package sshserver

import (
	"cmp"
	"errors"
	"time"

	"warren/internal/transport/gate"
	"warren/internal/transport/term"
)

// A Handler runs one client's session and returns its exit status. Its type is
//
//	func(ctx context.Context, conn *session.Conn, client Client) int
//
// Each session calls it on a goroutine of its own. A typical handler passes conn
// and client.Command to [warren/session.Run].
type Handler = term.Handler

// A Client describes who has logged in, and what they asked for. Its main fields are:
//   - User, the SSH user name. It is not verified, and is empty for "play" and "teacher".
//   - Key, the SHA-256 fingerprint of the client's verified public key, if any.
//     For a certificate, it is that of the key inside, and Certificate is that of the whole.
//   - Command, the remote command, as in "ssh host COMMAND", if any.
//   - Address, the client's host and port.
type Client = term.Client

// Options configure a server. Only HostKeyPath and Handler are required. The
// default limits are those of "warren serve".
type Options struct {
	// HostKeyPath is the file of the private host key. If the file does not exist,
	// an Ed25519 key is created there.
	HostKeyPath string
	Handler     Handler
	// Gate lets Warren's own transports share one limit on connections. Other
	// programs leave it nil, which allows 20,000 connections at once.
	Gate       *gate.Gate
	Limits     Limits
	LineLimits LineLimits
	// IsTeacher reports whether the key with the given SHA-256 fingerprint may log
	// in as "teacher". If it is nil, no key may. A certificate never may.
	// Teachers can log in even when the server is at its limit on connections or handshakes.
	IsTeacher func(fingerprint string) bool
	// Files serves scp and sftp to teachers. If it is nil, both are refused.
	Files FileHandler
}

// Limits bound the resources that SSH clients can use outside their sessions. A
// zero field takes its default.
type Limits struct {
	// Handshakes is how many logins may be in progress at once. The default is 4,096.
	Handshakes int
	// HandshakeTime is how long a login may take. The default is 2 minutes.
	HandshakeTime time.Duration
	// Channels is how many channels one connection may have open. A channel counts
	// until it has closed and its handler has returned. The default is 10.
	Channels int
	// SessionWait is how long a client may stay logged in with no session. The
	// default is 1 minute.
	SessionWait time.Duration
}

// LineLimits bound the input and output of each session. A zero field takes its
// default. The fields are:
//   - Line, the characters in one line. The default and the maximum are 4,096.
//   - Rate, the keys read in a second. Faster input waits. The default is 5,000.
//   - Idle, the time without input before a player is disconnected. The default is 30 minutes.
//   - Stall, the time that a client may leave its output unread. The default is 30 seconds.
type LineLimits = term.Limits

func (o Options) check() error {
	ssh, line := o.Limits, o.LineLimits
	switch {
	case o.HostKeyPath == "":
		return errors.New("sshserver: HostKeyPath is required")
	case o.Handler == nil:
		return errors.New("sshserver: Handler is required")
	case min(ssh.Handshakes, ssh.Channels, line.Line, line.Rate) < 0,
		min(ssh.HandshakeTime, ssh.SessionWait, line.Idle, line.Stall) < 0:
		return errors.New("sshserver: a limit cannot be negative")
	}
	return nil
}

func (o Options) withDefaults() Options {
	if o.Gate == nil {
		o.Gate = gate.New(gate.Options{})
	}
	o.Limits = Limits{
		Handshakes:    cmp.Or(o.Limits.Handshakes, 4096),
		HandshakeTime: cmp.Or(o.Limits.HandshakeTime, 2*time.Minute),
		Channels:      cmp.Or(o.Limits.Channels, 10),
		SessionWait:   cmp.Or(o.Limits.SessionWait, time.Minute),
	}
	o.LineLimits = LineLimits{
		Line:  cmp.Or(o.LineLimits.Line, term.MaxLine),
		Rate:  cmp.Or(o.LineLimits.Rate, 5000),
		Idle:  cmp.Or(o.LineLimits.Idle, 30*time.Minute),
		Stall: cmp.Or(o.LineLimits.Stall, 30*time.Second),
	}
	return o
}
