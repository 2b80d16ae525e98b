package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
)

// teacherLogin lists a new key, with the comment "staff", in the teachers file.
func (s *testServer) teacherLogin() playtest.Login {
	s.t.Helper()
	key := playtest.NewKey(s.t)
	file, err := os.OpenFile(filepath.Join(s.data, "teachers"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	playtest.Check(s.t, err)
	defer file.Close()
	entry := ssh.MarshalAuthorizedKey(key.PublicKey())
	_, err = file.Write(append(entry[:len(entry)-1], " staff\n"...))
	playtest.Check(s.t, err)
	return playtest.Login{User: "teacher", Keys: []ssh.Signer{key}}
}

// teacher connects a teacher with no terminal, and waits for the menu.
func (s *testServer) teacher() *playtest.SSHPlayer {
	s.t.Helper()
	p := s.connect(s.teacherLogin())
	p.Expect("warren> ")
	return p
}

// teach gives the output of a teacher's remote command.
func (s *testServer) teach(command string) string {
	s.t.Helper()
	login := s.teacherLogin()
	login.Command = command
	p := s.connect(login)
	defer p.Client.Close()
	_ = p.Stdin.Close() // fails only if the command has ended already
	return p.End()
}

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
