package web

import (
	"cmp"
	"io"
	"net/http"
	"time"
)

// streamTimeout is how long a browser has to read each part of a long response.
const streamTimeout = 30 * time.Second

// Streaming returns a writer for a response that is sent a little at a time. Each write is
// sent at once, and has its own timeout in place of the server's for the whole response.
func Streaming(w http.ResponseWriter) io.Writer { return stream{w, http.NewResponseController(w)} }

type stream struct {
	w       io.Writer
	control *http.ResponseController
}

func (s stream) Write(data []byte) (int, error) {
	if err := s.control.SetWriteDeadline(time.Now().Add(streamTimeout)); err != nil {
		return 0, err
	}
	n, err := s.w.Write(data)
	return n, cmp.Or(err, s.control.Flush())
}
