package upload

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/pkg/sftp"

	"warren/games"
)

// change alters one of the folders. Players are offered the result by the time
// that it returns.
func (s *session) change(remote string, alter func(place) error) error {
	s.changing.Lock()
	defer s.changing.Unlock()
	return s.within(remote, func(p place) error {
		if p.name == "." {
			return fmt.Errorf("%s is the server's own folder, and stays as it is", remote)
		}
		if err := alter(p); err != nil || !p.shared {
			return err
		}
		if s.Changed != nil {
			s.Changed()
		}
		return s.Library.Refresh()
	})
}

// Filecmd does whatever neither reads nor writes a file.
func (s *session) Filecmd(r *sftp.Request) error {
	if r.Method == "Setstat" {
		return s.explain(s.setAttributes(r))
	}
	err := s.change(r.Filepath, func(p place) error {
		switch r.Method {
		case "Mkdir":
			return p.root.Mkdir(p.name, 0o777)
		case "Remove", "Rmdir":
			return p.root.Remove(p.name)
		case "Rename":
			return s.within(r.Target, func(to place) error { return s.rename(p, to) })
		}
		return errors.New("links cannot be made here")
	})
	return s.record(r.Method, strings.TrimSpace(r.Filepath+" "+r.Target), err)
}

// setAttributes ignores modes and times, so that scp -p works and yet cannot
// make a level unreadable. scp also sets the size of what it has just sent.
func (s *session) setAttributes(r *sftp.Request) error {
	if _, open := s.drafts.Load(r.Filepath); r.AttrFlags().Size && !open {
		return notWhole(r.Filepath)
	}
	return s.allowed()
}

func (s *session) rename(from, to place) error {
	if from.shared != to.shared {
		return fmt.Errorf("nothing moves between %s and the levels: download it, and upload it again", classesName)
	}
	info, err := from.root.Stat(from.name)
	if err != nil {
		return err
	}
	if to.shared && !info.IsDir() {
		if err := s.vetAs(from, to.name); err != nil {
			return err
		}
	}
	return from.root.Rename(from.name, to.name)
}

// vetAs keeps a rename from doing what an upload may not.
func (s *session) vetAs(from place, name string) error {
	file, err := from.open()
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, games.MaxFileSize+1))
	if err != nil {
		return err
	}
	if len(data) > games.MaxFileSize {
		return tooLarge(name)
	}
	return s.Library.Vet(games.File{Name: name, Data: data}).Err
}
