package play

import (
	"encoding/json"

	"github.com/coder/websocket"

	"warren/internal/transport/term"
)

// An uploadPiece is one message of an upload, which may be too large for a single message. Its
// fields apply in the order in which they are declared.
type uploadPiece struct {
	// File begins a file with this name.
	File *string `json:"file"`
	// Data is added to the file that was begun last. In JSON, it is in base 64.
	Data []byte `json:"data"`
	// End finishes the upload.
	End *struct {
		Form   int  `json:"form"`
		Number int  `json:"number"`
		Draft  bool `json:"draft"`
		Cancel bool `json:"cancel"`
	} `json:"end"`
}

const (
	// maxUpload bounds what one socket's upload holds in memory. Every form has a lower limit of its own.
	maxUpload = 2 << 20
	// fileOverhead is what a file counts as beyond its name and data, so that empty files are bounded too.
	fileOverhead = 1 << 10
)

// An uploader puts one socket's pieces together. The session sees nothing of an upload until
// its end has come, so one that is cut short is lost whole with its socket.
type uploader struct {
	files []term.File
	size  int
	// broken is true once a piece could not be read. The files are dropped, so that none is taken with a gap in it.
	broken bool
}

// take adds the piece that a text message has, if any, and returns the upload if the piece finishes it.
func (u *uploader) take(message []byte) (upload term.Upload, finished bool) {
	var fields struct {
		Piece uploadPiece `json:"upload"`
	}
	if json.Unmarshal(message, &fields) != nil {
		u.files, u.broken = nil, true
	}
	piece := fields.Piece
	if piece.File != nil && !u.broken {
		u.files = append(u.files, term.File{Name: *piece.File})
		u.size += len(*piece.File) + fileOverhead
	}
	if last := len(u.files) - 1; last >= 0 {
		u.files[last].Data = append(u.files[last].Data, piece.Data...)
		u.size += len(piece.Data)
	}
	if u.size > maxUpload {
		u.files, u.size = nil, maxUpload+1
	}
	if piece.End == nil {
		return term.Upload{}, false
	}
	upload = term.Upload{
		Form: piece.End.Form, Number: piece.End.Number, Draft: piece.End.Draft, Cancel: piece.End.Cancel,
		Files: u.files, TooLarge: u.size > maxUpload,
	}
	*u = uploader{}
	return upload, true
}

// feedUpload queues an upload from a socket, unless it has been replaced.
func (t *tab) feedUpload(from *websocket.Conn, upload term.Upload) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.socket == from {
		t.conn.FeedUpload(upload)
	}
}
