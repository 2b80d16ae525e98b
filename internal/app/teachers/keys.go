package teachers

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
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
	public      ssh.PublicKey
	comment     string
	fingerprint string
	// line counts from 1. The other fields are from the options that the teachers file allows.
	line           int
	name, id       string
	ownClassesOnly bool
}

// Fingerprint returns the key's SHA-256 fingerprint, in the form that ssh prints.
func (k Key) Fingerprint() string { return k.fingerprint }

// Comment returns the text that follows the key on its line.
func (k Key) Comment() string { return k.comment }

// Name returns the key's name option, or else its comment, or else its fingerprint.
func (k Key) Name() string { return cmp.Or(k.name, cleanName(k.comment), k.Fingerprint()) }

const ownClassesOption = "own-classes"

// setOptions reads a line's options, and reports whether it knows them all.
func (k *Key) setOptions(options []string) bool {
	for _, option := range options {
		word, value, _ := strings.Cut(option, "=")
		switch value = cleanName(value); {
		case strings.EqualFold(option, ownClassesOption):
			k.ownClassesOnly = true
		case strings.EqualFold(word, "name") && value != "":
			k.name = value
		case strings.EqualFold(word, "id") && value != "":
			k.id = value
		default:
			return false
		}
	}
	return true
}

// options returns the options as a line has them.
func (k Key) options() string {
	var options []string
	if k.ownClassesOnly {
		options = append(options, ownClassesOption)
	}
	if k.name != "" {
		options = append(options, `name="`+k.name+`"`)
	}
	if k.id != "" {
		options = append(options, `id="`+k.id+`"`)
	}
	return strings.Join(options, ",")
}

// heldBy returns the key with the options that make it a teacher's.
func (k Key) heldBy(teacher Teacher) Key {
	k.name, k.id, k.ownClassesOnly = teacher.Name, teacher.ID, teacher.OwnClassesOnly
	return k
}

// entry returns the key's line in the teachers file.
func (k Key) entry() string {
	return strings.TrimSpace(k.options() + " " + strings.TrimSpace(string(ssh.MarshalAuthorizedKey(k.public))) + " " + k.comment)
}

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
		key := Key{public: public, comment: styled.Clean(comment), line: i + 1}
		switch {
		case err != nil:
			problems = append(problems, fmt.Errorf("%s:%d: not an OpenSSH public key, which is one line such as \"ssh-ed25519 AAAA... name\"", path, i+1))
		case isCertificate(public):
			// Warren would check neither its dates nor its signer.
			problems = append(problems, fmt.Errorf("%s:%d: this is a certificate, which is not supported: give the key's own .pub file, without -cert in its name", path, i+1))
		case !key.setOptions(options):
			// To admit the key without its restriction would grant more than was meant.
			problems = append(problems, fmt.Errorf("%s:%d: options such as from= are not supported: remove what precedes %s", path, i+1, public.Type()))
		default:
			key.fingerprint = ssh.FingerprintSHA256(public)
			keys = append(keys, key)
		}
	}
	return keys, problems
}

func isCertificate(key ssh.PublicKey) bool {
	_, is := key.(*ssh.Certificate)
	return is
}

func isPrivateKey(data []byte) bool {
	return bytes.Contains(data, []byte("PRIVATE KEY-----")) || bytes.HasPrefix(data, []byte("PuTTY-User-Key-File"))
}

// ReadKeys reads a file that holds public keys and nothing else.
func ReadKeys(path string) ([]Key, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	return parsePublicKeys(path, data)
}

// parsePublicKeys parses text that holds public keys and nothing else. Its errors call the text path.
func parsePublicKeys(path string, data []byte) ([]Key, error) {
	switch {
	case isPrivateKey(data):
		return nil, fmt.Errorf("%s is a private key, which should stay with its owner: give the public one, whose name ends in .pub", path)
	case bytes.Contains(data, []byte("BEGIN SSH2 PUBLIC KEY")):
		return nil, fmt.Errorf("%s is in PuTTY's format: convert it with ssh-keygen -i -f %[1]s", path)
	}
	keys, problems := parse(path, data)
	if len(problems) > 0 {
		return nil, problems[0]
	}
	for _, key := range keys {
		if key.options() != "" { // whoever sends a key must not choose whose it is
			return nil, fmt.Errorf("%s:%d: options belong only in the teachers file: remove what precedes %s", path, key.line, key.public.Type())
		}
	}
	if len(keys) == 0 {
		return nil, fmt.Errorf("%s holds no key", path)
	}
	return keys, nil
}
