package sftp

import (
	"cmp"
	"io"
	"sync"

	"github.com/pkg/sftp"

	"warren/internal/app/files"
	"warren/internal/text/safe"
)

// Filewrite starts an upload.
func (s *session) Filewrite(r *sftp.Request) (io.WriterAt, error) {
	u := &upload{session: s, path: r.Filepath}
	err := s.services.Files.CheckUpload(s.actor(), u.path)
	if err == nil && r.Pflags().Append {
		err = notWhole(u.path)
	}
	if err == nil {
		u.release, err = s.reserveFile()
	}
	if err != nil {
		return nil, s.finish("put", u.path, err)
	}
	s.uploading.Store(u.path, true)
	return u, nil
}

func notWhole(path string) error {
	return safe.Errorf("%s: a file must be sent whole, not resumed or added to", path)
}

// An upload collects a file in memory. Its pieces may arrive in any order. Nothing
// is saved until the client closes the file.
type upload struct {
	session *session
	path    string
	release func()

	mu       sync.Mutex // guards the fields below
	data     []byte
	received int   // the total size of the pieces, which is less than len(data) if there are gaps
	err      error // why the file will not be saved
}

func (u *upload) WriteAt(p []byte, offset int64) (int, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if offset < 0 || offset > int64(files.MaxSize-len(p)) {
		u.err = files.TooLarge(u.path)
	}
	if u.err != nil {
		return 0, u.err
	}
	if missing := int(offset) + len(p) - len(u.data); missing > 0 {
		u.data = append(u.data, make([]byte, missing)...)
	}
	u.received += len(p)
	return copy(u.data[offset:], p), nil
}

// TransferError records that the connection was lost. The library still calls Close afterwards.
func (u *upload) TransferError(err error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.err = cmp.Or(u.err, error(safe.Errorf("%s: the upload was cut short: %v", u.path, err)))
}

// Close saves the file, if all of it has arrived.
func (u *upload) Close() error {
	u.mu.Lock()
	defer u.mu.Unlock()
	defer u.release()
	s := u.session
	s.uploading.Delete(u.path)
	if u.err == nil && u.received < len(u.data) {
		u.err = notWhole(u.path)
	}
	if u.err != nil {
		return s.finish("put", u.path, u.err)
	}
	result, err := s.uploads.Put(s.actor(), u.path, u.data)
	for _, path := range result.Saved {
		_ = s.finish("put", path, nil)
	}
	for _, note := range result.Notes {
		s.print(note)
	}
	if err != nil {
		return s.finish("put", u.path, err)
	}
	return nil
}
