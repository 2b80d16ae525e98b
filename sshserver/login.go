package sshserver

import (
	"strings"

	"charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"warren/internal/line"
)

const guestUser = "play"

// admit lets everyone in without a question, and never offers a password.
//
// Accepting the "none" method ends the exchange before any key is offered, so
// it is for the guest user alone. Any other name proves a key if it has one,
// and otherwise comes in by a keyboard-interactive exchange that asks nothing.
func admit(server *ssh.Server) error {
	server.PublicKeyHandler = func(ssh.Context, ssh.PublicKey) bool { return true }
	server.KeyboardInteractiveHandler = func(ssh.Context, gossh.KeyboardInteractiveChallenge) bool { return true }
	server.ServerConfigCallback = func(ctx ssh.Context) *gossh.ServerConfig {
		return &gossh.ServerConfig{
			AuthLogCallback: func(_ gossh.ConnMetadata, _ string, err error) {
				if err == nil {
					connectionOf(ctx).loggedIn()
				}
			},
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

// clientOf trusts only the key that the library records once it is proved: the
// handler above also sees keys that were merely offered.
func clientOf(login ssh.Context) line.Client {
	client := line.Client{Transport: "ssh", Address: login.RemoteAddr().String()}
	if !strings.EqualFold(login.User(), guestUser) {
		client.User = login.User()
	}
	if key, proved := login.Value(ssh.ContextKeyPublicKey).(ssh.PublicKey); proved {
		client.Key = gossh.FingerprintSHA256(key)
	}
	return client
}
