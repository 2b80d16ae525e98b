package grade

import (
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/crypto/ssh"
	xterm "golang.org/x/term"
)

// readKey reads a teacher's private key, and asks on the terminal for its passphrase if it has one.
func readKey(ctx context.Context, path string) (ssh.Signer, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the key: %w", err)
	}
	if _, _, _, _, err := ssh.ParseAuthorizedKey(data); err == nil {
		return nil, fmt.Errorf("%s is a public key: give the private one, which has the same name without .pub", path)
	}
	key, err := ssh.ParsePrivateKey(data)
	if _, locked := errors.AsType[*ssh.PassphraseMissingError](err); locked {
		var passphrase []byte
		if passphrase, err = askPassphrase(ctx, path); err != nil {
			return nil, err
		}
		key, err = ssh.ParsePrivateKeyWithPassphrase(data, passphrase)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use %s as a private key in OpenSSH's format: %w", path, err)
	}
	return key, nil
}

func askPassphrase(ctx context.Context, path string) ([]byte, error) {
	input := int(os.Stdin.Fd())
	before, err := xterm.GetState(input)
	if err != nil {
		return nil, fmt.Errorf("%s has a passphrase, and there is no terminal to ask for it on: "+
			"make a key for the grader with ssh-keygen -N '', and add it with warren teacher add", path)
	}
	fmt.Fprintf(os.Stderr, "Passphrase for %s: ", path)
	defer fmt.Fprintln(os.Stderr)
	typed := make(chan []byte, 1)
	go func() {
		passphrase, _ := xterm.ReadPassword(input) // after an error it is empty, and so is wrong
		typed <- passphrase
	}()
	select {
	case passphrase := <-typed:
		return passphrase, nil
	case <-ctx.Done():
		return nil, errors.Join(errors.New("interrupted"), xterm.Restore(input, before))
	}
}
