package sshserver_test

import (
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
	"warren/sshserver"
)

func TestEveryoneGetsInWithoutAPassword(t *testing.T) {
	address := listen(t, sshserver.Options{})
	key := ssh.PublicKeys(playtest.NewKey(t))
	keyless := ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
		if len(questions) > 0 {
			t.Errorf("the server asked %q", questions)
		}
		return nil, nil
	})
	password := ssh.PasswordCallback(func() (string, error) {
		t.Error("the server offered to take a password")
		return "", nil
	})
	for _, c := range []struct {
		name, user string
		methods    []ssh.AuthMethod
		admitted   bool
	}{
		{"the guest with nothing", "play", nil, true},
		{"the guest with a key", "play", []ssh.AuthMethod{password, key}, true},
		{"a name with a key", "ann", []ssh.AuthMethod{password, key}, true},
		{"a name with no key", "ann", []ssh.AuthMethod{password, keyless}, true},
		{"a name with only a password", "ann", []ssh.AuthMethod{password}, false},
	} {
		client, err := ssh.Dial("tcp", address, &ssh.ClientConfig{User: c.user, Auth: c.methods, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
		if (err == nil) != c.admitted {
			t.Errorf("%s: the error is %v, want admitted to be %t", c.name, err, c.admitted)
		}
		if err == nil {
			_ = client.Close()
		}
	}
}
