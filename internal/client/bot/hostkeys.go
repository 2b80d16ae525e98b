package bot

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"
)

// HostKeys verifies servers' SSH host keys. It trusts a server's key on first use, and
// rejects any different key after that.
type HostKeys struct {
	// UserFile is the path of the user's OpenSSH known_hosts file, which is only read. OwnFile is
	// the path of the file in which new keys are saved.
	UserFile, OwnFile string
	// Notices receives a message when a new key is saved.
	Notices io.Writer
}

// UserHostKeys returns the host keys of whoever is running this program.
func UserHostKeys() HostKeys {
	return HostKeys{
		UserFile: filepath.Join(xdg.Home, ".ssh", "known_hosts"),
		OwnFile:  filepath.Join(xdg.StateHome, "warren", "known_hosts"),
		Notices:  os.Stderr,
	}
}

func (h HostKeys) check(host string, remote net.Addr, key ssh.PublicKey) error {
	for _, path := range []string{h.UserFile, h.OwnFile} {
		known, err := knownhosts.New(path)
		if errors.Is(err, os.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		err = known(host, remote, key)
		mismatch, ok := errors.AsType[*knownhosts.KeyError](err)
		if !ok {
			return err
		}
		if len(mismatch.Want) > 0 {
			return fmt.Errorf("the host key has changed to %s; if your teacher confirms that, delete line %d of %s",
				ssh.FingerprintSHA256(key), mismatch.Want[0].Line, path)
		}
	}
	return h.remember(host, key)
}

func (h HostKeys) remember(host string, key ssh.PublicKey) error {
	if err := os.MkdirAll(filepath.Dir(h.OwnFile), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(h.OwnFile, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	fmt.Fprintf(h.Notices, "Remembering the host key of %s, %s, in %s\n", host, ssh.FingerprintSHA256(key), h.OwnFile)
	// Start with a newline, in case an editor left the last line without one.
	_, err = fmt.Fprintf(file, "\n%s\n", knownhosts.Line([]string{host}, key))
	return errors.Join(err, file.Close())
}
