package e2e

import (
	"errors"
	"io"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
)

// A borrowedKey offers a public key whose private half it lacks.
type borrowedKey struct{ public ssh.PublicKey }

func (k borrowedKey) PublicKey() ssh.PublicKey { return k.public }

func (borrowedKey) Sign(io.Reader, []byte) (*ssh.Signature, error) {
	return nil, errors.New("there is no private key")
}

func TestOnlyAProvedListedKeyLogsInAsTeacher(t *testing.T) {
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
		"offered but not proved":   {[]ssh.Signer{borrowedKey{listed.PublicKey()}}, false},
		"unlisted and then listed": {append(ring, listed), true},
	} {
		client, err := playtest.Login{User: "Teacher", Keys: c.keys}.Dial(s.listening["SSH"])
		equal(t, name+": admitted", err == nil, c.admitted)
		if err == nil {
			_ = client.Close()
		}
	}
}
