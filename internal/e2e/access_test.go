package e2e

import (
	"errors"
	"io"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
)

// A publicOnlyKey offers a public key, but has no private key to sign with.
type publicOnlyKey struct{ public ssh.PublicKey }

func (k publicOnlyKey) PublicKey() ssh.PublicKey { return k.public }

func (publicOnlyKey) Sign(io.Reader, []byte) (*ssh.Signature, error) {
	return nil, errors.New("there is no private key")
}

func TestOnlyTheHolderOfAListedKeyLogsInAsTeacher(t *testing.T) {
	s := startServer(t)
	listed := s.teacherLogin().Keys[0]
	var ring []ssh.Signer
	for range 12 {
		ring = append(ring, playtest.NewKey(t))
	}
	for name, c := range map[string]struct {
		keys     []ssh.Signer
		admitted bool
	}{
		"no key":                   {nil, false},
		"unlisted keys":            {ring, false},
		"offered but not proved":   {[]ssh.Signer{publicOnlyKey{listed.PublicKey()}}, false},
		"unlisted and then listed": {append(ring, listed), true},
	} {
		client, err := playtest.Login{User: "Teacher", Keys: c.keys}.Dial(s.listening["SSH"])
		assertEqual(t, name+": admitted", err == nil, c.admitted)
		if err == nil {
			_ = client.Close()
		}
	}
}
