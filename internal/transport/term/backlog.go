package term

import (
	"bytes"
	"io"
	"sync"

	"warren/internal/text/safe"
)

// maxBacklog is the most bytes of input that may be waiting to be processed.
const maxBacklog = 2 << 20

const errFlooded = safe.Error("More than 2 MiB of input was waiting, so the connection is closed.")

// A backlog reads input from the transport as fast as it arrives, and buffers it.
// Input left in the transport would use far more memory than its size, because the
// SSH library holds each packet separately, however small.
type backlog struct {
	ready chan struct{} // signalled while take has something to return

	mu      sync.Mutex // guards waiting and err
	waiting bytes.Buffer
	err     error // io.EOF or errFlooded, once no more input will be accepted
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

// chunkSize is the most bytes that are read or taken at a time.
const chunkSize = 512

// take appends the next chunk of input to buffer. It returns b.err only when no
// input is left.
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

// skipPast drops the input up to and including the first target byte, and reports
// whether there was one. If there was not, it drops nothing.
func (b *backlog) skipPast(target byte) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	at := bytes.IndexByte(b.waiting.Bytes(), target)
	b.waiting.Next(at + 1)
	return at >= 0
}
