package page

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"time"

	"warren/internal/app/files"
	"warren/internal/text/safe"
)

const (
	// maxPublicForm limits the bytes of a form that anyone may send, and maxForm those of a
	// teacher's form, with all its files.
	maxPublicForm = 16 << 10
	maxForm       = 16 * files.MaxSize
	// formTime is how long a teacher has to send a form, and how long any form's answer may take.
	// A log-in may wait that long behind other people's guesses.
	formTime = 2 * time.Minute
)

// readForm reads the request's query and its body, which it keeps in memory.
func (r *Request) readForm() error {
	limit := int64(maxPublicForm)
	if r.HTTP.Method == http.MethodPost {
		control, deadline := http.NewResponseController(r.Writer), time.Now().Add(formTime)
		err := control.SetWriteDeadline(deadline)
		if !r.route.Public {
			limit, err = maxForm, errors.Join(err, control.SetReadDeadline(deadline))
		}
		if err != nil {
			return err
		}
	}
	r.HTTP.Body = http.MaxBytesReader(r.Writer, r.HTTP.Body, limit)
	err := r.HTTP.ParseForm()
	if err == nil {
		err = r.HTTP.ParseMultipartForm(limit)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return safe.Errorf("That is too much to send at once. A file may have up to %d MiB, and all the files together %d MiB.",
			files.MaxSize>>20, maxForm>>20)
	}
	if errors.Is(err, multipart.ErrMessageTooLarge) {
		return safe.Error("That is too many files to send at once. A form may have 1,000 files and fields in all.")
	}
	if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return safe.Error("The form did not arrive whole. Please send it again.")
	}
	return nil
}

// Value returns a field of the form or of the query, without any spaces around it.
func (r *Request) Value(field string) string { return strings.TrimSpace(r.HTTP.Form.Get(field)) }

// Values returns all the values of a field, as they were sent.
func (r *Request) Values(field string) []string { return r.HTTP.Form[field] }

// Checked reports whether a checkbox was ticked.
func (r *Request) Checked(field string) bool { return slices.Contains(r.Values(field), "on") }

// An Upload is a file from a form.
type Upload struct {
	// Name has no folder in it.
	Name string
	Data []byte
}

// Uploads returns the files of a field. There is at least one, and none is larger than SFTP
// allows. An error names the field already.
func (r *Request) Uploads(field string) ([]Upload, error) {
	form := r.HTTP.MultipartForm
	if form == nil || len(form.File[field]) == 0 {
		return nil, InField(field, safe.Error("Choose a file first."))
	}
	var uploads []Upload
	for _, header := range form.File[field] {
		if header.Size > files.MaxSize {
			return nil, InField(field, files.TooLarge(header.Filename))
		}
		file, err := header.Open()
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(file)
		if err = errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
		uploads = append(uploads, Upload{Name: header.Filename, Data: data})
	}
	return uploads, nil
}
