package upload

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/pkg/sftp"

	"warren/games"
	"warren/mazes"
)

// Filewrite opens an upload.
func (s *session) Filewrite(r *sftp.Request) (io.WriterAt, error) {
	d := &draft{session: s, remote: r.Filepath}
	err := s.within(r.Filepath, func(p place) error {
		if r.Pflags().Append {
			return notWhole(r.Filepath)
		}
		if info, err := p.root.Stat(p.name); err == nil && info.IsDir() {
			return fmt.Errorf("%s is a folder", r.Filepath)
		}
		_, err := p.root.Stat(path.Dir(p.name))
		if err == nil {
			d.release, err = s.takeSlot()
		}
		return err
	})
	if err != nil {
		return nil, s.record("put", r.Filepath, err)
	}
	s.drafts.Store(d.remote, true)
	return d, nil
}

func notWhole(remote string) error {
	return fmt.Errorf("%s: a file must be sent whole, not resumed or added to", remote)
}

func tooLarge(remote string) error {
	return fmt.Errorf("%s: the file is larger than %d MiB, the most that an upload may be", remote, games.MaxFileSize>>20)
}

// A draft collects an upload, whose pieces come in any order.
type draft struct {
	session *session
	remote  string
	release func()

	mu       sync.Mutex // guards the rest
	data     []byte
	received int
	err      error // why it will not be saved
}

func (d *draft) WriteAt(p []byte, offset int64) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if offset < 0 || offset > int64(games.MaxFileSize-len(p)) {
		d.err = tooLarge(d.remote)
	}
	if d.err != nil {
		return 0, d.err
	}
	if short := int(offset) + len(p) - len(d.data); short > 0 {
		d.data = append(d.data, make([]byte, short)...)
	}
	d.received += len(p)
	return copy(d.data[offset:], p), nil
}

// TransferError hears of a dropped connection, after which Close is still called.
func (d *draft) TransferError(err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.err = cmp.Or(d.err, fmt.Errorf("%s: the upload was cut short: %w", d.remote, err))
}

func (d *draft) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	defer d.release()
	s := d.session
	s.drafts.Delete(d.remote)
	if d.err == nil && d.received < len(d.data) {
		d.err = notWhole(d.remote)
	}
	if d.err != nil {
		return s.record("put", d.remote, d.err)
	}
	var result outcome
	err := s.change(d.remote, func(p place) (err error) {
		result, err = s.put(p, d.data)
		return err
	})
	for _, name := range result.saved {
		_ = s.record("put", name, nil)
	}
	for _, note := range result.notes {
		s.tell(note)
	}
	if err != nil {
		return s.record("put", d.remote, err)
	}
	return nil
}

// An outcome is told after the lock is released, since a client may not be reading.
type outcome struct{ saved, notes []string }

func (s *session) put(p place, data []byte) (result outcome, err error) {
	if !p.shared {
		if err = p.save(p.name, data); err == nil {
			result.saved = []string{path.Join("/", classesName, p.name)}
		}
		return result, err
	}
	world, inWorld := mazes.WorldOf(p.name)
	files := []games.File{{Name: p.name, Data: data}}
	if inWorld {
		files = append(files, slices.DeleteFunc(s.held[world], func(f games.File) bool { return f.Name == p.name })...)
		delete(s.held, world)
	}

	report := s.Library.Vet(files...)
	switch {
	case report.Err == nil:
	case inWorld && s.countHeld()+len(files) <= maxHeld:
		// A new map may fit only the new text that is about to follow it.
		s.held[world] = files
		result.notes = []string{report.Err.Error(), p.name + " waits for the rest of its world, and is saved only if that then loads"}
		return result, nil
	case strings.EqualFold(path.Ext(p.name), ".csv"):
		return result, fmt.Errorf("%w (a roster belongs in %s/)", report.Err, classesName)
	default:
		return result, report.Err
	}

	for _, file := range files {
		if err := p.save(file.Name, file.Data); err != nil {
			return result, err
		}
		result.saved = append(result.saved, "/"+file.Name)
	}
	for _, warning := range report.Warnings {
		result.notes = append(result.notes, "warning: "+warning.Error())
	}
	if len(files) > 1 {
		result.notes = append(result.notes, "the world now loads, and the files that waited are saved")
	}
	return result, nil
}

func (s *session) countHeld() (n int) {
	for _, files := range s.held {
		n += len(files)
	}
	return n
}
