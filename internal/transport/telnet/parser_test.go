package telnet

import (
	"bytes"
	"slices"
	"testing"

	"warren/internal/transport/term"
)

// An outcome is everything that results from parsing a client's bytes.
type outcome struct {
	Text, Replies string
	Terminal      term.Terminal
}

func parse(reads ...[]byte) outcome {
	var p parser
	var text []byte
	n := newNegotiation()
	for _, read := range reads {
		text = append(text, p.strip(bytes.Clone(read), n)...)
	}
	return outcome{string(text), string(n.takeReplies()), n.terminal()}
}

func FuzzParser(f *testing.F) {
	f.Add([]byte("help\r\n"), uint8(0))
	f.Add([]byte("he\xff\xfd\x01\xff\xfd\x03l\xff\xff\xff\xf4p\r\x00"), uint8(1))
	f.Add([]byte("\xff\xfb\x1f\xff\xfa\x1f\x00\xff\xff\x00\x18\xff\xf0"), uint8(2))
	f.Add([]byte("\xff\xfb\x18\xff\xfa\x18\x00XTERM\xff\xf0\xff\xfa\x18\xff\xfe\x03"), uint8(3))
	f.Fuzz(func(t *testing.T, input []byte, size uint8) {
		whole := parse(input)
		if split := parse(slices.Collect(slices.Chunk(input, int(size)+1))...); split != whole {
			t.Errorf("in reads of %d: %#v, but whole: %#v", int(size)+1, split, whole)
		}
		if !bytes.Contains(input, []byte{iac}) && (whole.Text != string(input) || whole.Replies != "") {
			t.Errorf("text with no command became %#v", whole)
		}
		if len(whole.Replies) > 3*len(input) {
			t.Errorf("%d bytes drew a reply of %d", len(input), len(whole.Replies))
		}
		if echoed := parse([]byte(whole.Replies)); echoed.Text != "" {
			t.Errorf("the replies hold the text %q", echoed.Text)
		}
	})
}
