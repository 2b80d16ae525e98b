package sshserver

import (
	"strings"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"
)

const (
	guestUser   = "play"
	teacherUser = "teacher"
	// maxAuthTries lets a teacher's agent work through a full key ring.
	maxAuthTries = 64
)

// admit lets every player in without a question, and never offers a password.
//
// Accepting the "none" method ends the exchange before any key is offered, so
// it is for the guest user alone. Any other name proves a key if it has one,
// and otherwise comes in by a keyboard-interactive exchange that asks nothing.
// The teacher's name takes only a listed key, so that a client offers its next.
func (o Options) admit(server *ssh.Server) error {
	server.PublicKeyHandler = func(login ssh.Context, key ssh.PublicKey) bool {
		return !asksToTeach(login) || o.lists(gossh.FingerprintSHA256(key))
	}
	server.KeyboardInteractiveHandler = func(login ssh.Context, _ gossh.KeyboardInteractiveChallenge) bool {
		return !asksToTeach(login)
	}
	server.ServerConfigCallback = func(ctx ssh.Context) *gossh.ServerConfig {
		return &gossh.ServerConfig{
			AuthLogCallback: func(_ gossh.ConnMetadata, _ string, err error) {
				if err == nil {
					connectionOf(ctx).loggedIn()
				}
			},
			MaxAuthTries: maxAuthTries,
			NoClientAuth: true,
			NoClientAuthCallback: func(conn gossh.ConnMetadata) (*gossh.Permissions, error) {
				if !strings.EqualFold(conn.User(), guestUser) {
					return nil, ssh.ErrPermissionDenied
				}
				return &gossh.Permissions{}, nil
			},
		}
	}
	return nil
}

func asksToTeach(login ssh.Context) bool { return strings.EqualFold(login.User(), teacherUser) }

func (o Options) lists(fingerprint string) bool {
	return o.IsTeacher != nil && o.IsTeacher(fingerprint)
}

// clientOf trusts only the key that the library records once it is proved: the
// handler above also sees keys that were merely offered.
func (o Options) clientOf(login ssh.Context) Client {
	client := Client{Transport: "ssh", Address: login.RemoteAddr().String()}
	if !strings.EqualFold(login.User(), guestUser) && !asksToTeach(login) {
		client.User = login.User()
	}
	if key, proved := login.Value(ssh.ContextKeyPublicKey).(ssh.PublicKey); proved {
		client.Key = gossh.FingerprintSHA256(key)
		client.AsTeacher = asksToTeach(login) && o.lists(client.Key)
	}
	return client
}
