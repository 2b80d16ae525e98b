package teachers

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"warren/internal/text/styled"
)

// maxKiB is the largest that a file of keys may be.
const maxKiB = 256

// A Key is one line of a file of public keys.
type Key struct {
	public  ssh.PublicKey
	comment string
}

// Fingerprint returns the key's SHA-256 fingerprint, in the form that ssh prints.
func (k Key) Fingerprint() string { return ssh.FingerprintSHA256(k.public) }

// Name returns the key's comment, or its fingerprint if it has no comment.
func (k Key) Name() string { return cmp.Or(k.comment, k.Fingerprint()) }

// read returns a file as UTF-8 with no byte order mark. It accepts UTF-16 too,
// because PowerShell saves files that way.
func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxKiB<<10+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxKiB<<10 {
		return nil, fmt.Errorf("%s is larger than %d KiB, the most that a file of keys may be", path, maxKiB)
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func parse(path string, data []byte) (keys []Key, problems []error) {
	for i, text := range strings.Split(lineEnds.Replace(string(data)), "\n") {
		text = strings.Join(strings.Fields(text), " ")
		if text == "" || text[0] == '#' {
			continue
		}
		public, comment, options, _, err := ssh.ParseAuthorizedKey([]byte(text))
		switch {
		case err != nil:
			problems = append(problems, fmt.Errorf("%s:%d: not an OpenSSH public key, which is one line such as \"ssh-ed25519 AAAA... name\"", path, i+1))
		case isCertificate(public):
			// Warren would check neither its dates nor its signer.
			problems = append(problems, fmt.Errorf("%s:%d: this is a certificate, which is not supported: give the key's own .pub file, without -cert in its name", path, i+1))
		case len(options) > 0:
			// To admit the key without its restriction would grant more than was meant.
			problems = append(problems, fmt.Errorf("%s:%d: options such as from= are not supported: remove what precedes %s", path, i+1, public.Type()))
		default:
			keys = append(keys, Key{public, styled.Clean(comment)})
		}
	}
	return keys, problems
}

func isCertificate(key ssh.PublicKey) bool {
	_, is := key.(*ssh.Certificate)
	return is
}

// ReadKeys reads a file that holds public keys and nothing else.
func ReadKeys(path string) ([]Key, error) {
	data, err := read(path)
	switch {
	case err != nil:
		return nil, err
	case bytes.Contains(data, []byte("PRIVATE KEY-----")), bytes.HasPrefix(data, []byte("PuTTY-User-Key-File")):
		return nil, fmt.Errorf("%s is a private key, which should stay with its owner: give the public one, whose name ends in .pub", path)
	case bytes.Contains(data, []byte("BEGIN SSH2 PUBLIC KEY")):
		return nil, fmt.Errorf("%s is in PuTTY's format: convert it with ssh-keygen -i -f %[1]s", path)
	}
	keys, problems := parse(path, data)
	if len(problems) > 0 {
		return nil, problems[0]
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("%s holds no key", path)
	}
	return keys, nil
}

// Add appends a key to the file at path, unless the file has it already.
func Add(path string, key Key) (added bool, err error) {
	data, err := read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	listed, _ := parse(path, data)
	if slices.ContainsFunc(listed, func(k Key) bool { return k.Fingerprint() == key.Fingerprint() }) {
		return false, nil
	}
	if len(data) > 0 && !bytes.HasSuffix(data, []byte("\n")) {
		data = append(data, '\n')
	}
	entry := strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key.public))) + " " + key.comment
	data = append(data, strings.TrimSpace(entry)+"\n"...)
	if len(data) > maxKiB<<10 {
		return false, fmt.Errorf("%s would be larger than its limit of %d KiB", path, maxKiB)
	}

	// Write a new file and rename it, so that a running server never reads half of one.
	draft, err := os.CreateTemp(filepath.Dir(path), ".teachers-")
	if err != nil {
		return false, err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(data)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return false, err
	}
	return true, os.Rename(draft.Name(), path)
}
