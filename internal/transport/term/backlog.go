package term

import (
	"bytes"
	"io"
	"sync"

	"warren/internal/text/safe"
)

// maxBacklog bounds the input that has arrived but not had its turn.
const maxBacklog = 2 << 20

const errFlooded = safe.Error("More than 2 MiB of input was waiting, so the connection is closed.")

// A backlog takes input off the transport as fast as it comes. Left there, it
// would cost far more than its size: SSH keeps each packet, however small.
type backlog struct {
	ready chan struct{} // signalled while take has something to return

	mu      sync.Mutex
	waiting bytes.Buffer
	err     error
}

// fill runs until the input ends.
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
	switch {
	case b.err != nil:
		return
	case b.waiting.Len()+len(input) > maxBacklog:
		b.waiting, b.err = bytes.Buffer{}, errFlooded
	default:
		b.waiting.Write(input)
		if last {
			b.err = io.EOF
		}
	}
	signal(b.ready)
}

const chunkSize = 512

// take appends the next chunk to a buffer. The error comes after the last.
func (b *backlog) take(buffer []byte) ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	chunk := b.waiting.Next(chunkSize)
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

// skipPast drops all up to and with the first such byte, if there is one.
func (b *backlog) skipPast(mark byte) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	at := bytes.IndexByte(b.waiting.Bytes(), mark)
	b.waiting.Next(at + 1)
	return at >= 0
}
