package term

import (
	"bytes"
	"io"
	"regexp"
	"sync"

	"warren/internal/text/safe"
)

// maxBacklog is the most bytes of input that may be waiting to be processed.
const maxBacklog = 2 << 20

// maxTrustedBacklog takes its place for [Options.Trusted].
const maxTrustedBacklog = 32 << 20

const (
	errFlooded        = safe.Error("More than 2 MiB of input was waiting, so the connection is closed.")
	errTrustedFlooded = safe.Error("More than 32 MiB of input was waiting, so the connection is closed.")
)

// A backlog reads input from the transport as fast as it arrives, and buffers it.
// Input left in the transport would use far more memory than its size, because the
// SSH library holds each packet separately, however small.
type backlog struct {
	ready chan struct{} // signalled while take has something to return

	// oneEvent makes take stop after each key that causes an event. All later input
	// then stays in the backlog, where drop can reach it.
	oneEvent bool
	trusted  bool

	mu      sync.Mutex // guards the fields below
	waiting bytes.Buffer
	err     error // io.EOF or a flood, once no more input will be accepted
	ended   bool  // whether the input has ended, even if some is still waiting
	// received counts the bytes that have ever been added to waiting.
	received int64
}

// fill reads input into the backlog until a read fails. It treats any error as the
// end of input.
func (b *backlog) fill(input io.Reader) {
	buffer := make([]byte, chunkSize)
	for {
		n, err := input.Read(buffer)
		b.put(buffer[:n], err != nil)
		if err != nil {
			return
		}
	}
}

func (b *backlog) put(input []byte, last bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ended = last
	switch {
	case b.err != nil:
		return
	case b.waiting.Len()+len(input) > maxTrustedBacklog:
		b.waiting, b.err = bytes.Buffer{}, errTrustedFlooded
	case b.waiting.Len()+len(input) > maxBacklog && !b.trusted:
		b.waiting, b.err = bytes.Buffer{}, errFlooded
	default:
		b.waiting.Write(input)
		b.received += int64(len(input))
		if last {
			b.err = io.EOF
		}
	}
	signal(b.ready)
}

// chunkSize is the most bytes that are read or taken at a time.
const chunkSize = 512

// eventKey matches Enter, Ctrl-C, Ctrl-L, the end of a tap or an arrow key.
var eventKey = regexp.MustCompile(`[\r\n\x03\x0c\x1d]|\x1b[\[O][ -?]*[A-D]`)

// take appends the next chunk of input to buffer. It returns b.err only when no
// input is left.
func (b *backlog) take(buffer []byte) ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	size := min(chunkSize, b.waiting.Len())
	if b.oneEvent {
		if at := eventKey.FindIndex(b.waiting.Bytes()[:size]); at != nil {
			size = at[1]
		}
	}
	chunk := b.waiting.Next(size)
	buffer = append(buffer, chunk...)
	if b.waiting.Len() > 0 || b.err != nil {
		signal(b.ready)
	}
	if b.waiting.Len() == 0 && b.waiting.Cap() > chunkSize {
		b.waiting = bytes.Buffer{}
	}
	if len(chunk) > 0 {
		return buffer, nil
	}
	return buffer, b.err
}

// drop discards the waiting input, and returns its length.
func (b *backlog) drop() int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	dropped := b.waiting.Len()
	b.waiting = bytes.Buffer{}
	return int64(dropped)
}

// end discards the waiting input, and accepts no more.
func (b *backlog) end() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.waiting, b.err = bytes.Buffer{}, io.EOF
	signal(b.ready)
}

// counts returns how many bytes have entered the backlog since the connection began,
// and how many of those have left it, whether they were taken or dropped.
func (b *backlog) counts() (received, removed int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.received, b.received - int64(b.waiting.Len())
}

func (b *backlog) hasEnded() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.ended
}

// skipPast drops the input up to and including the first target byte, and reports
// whether there was one. If there was not, it drops nothing.
func (b *backlog) skipPast(target byte) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	at := bytes.IndexByte(b.waiting.Bytes(), target)
	b.waiting.Next(at + 1)
	return at >= 0
}
