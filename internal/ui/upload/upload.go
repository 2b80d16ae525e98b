// Package upload serves the level folder and the classes folder to teachers
// over SFTP.
package upload

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"strings"
	"sync"

	"github.com/pkg/sftp"

	"warren/games"
	"warren/internal/app/teachers"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/transport/term"
	"warren/mazes"
)

const (
	// Files are kept in memory until they are accepted, so each count is limited.
	maxOpen = 16
	maxHeld = 16

	errNotTeacher = safe.Error("this key is no longer a teacher's")
)

// A Server is what all SFTP sessions share.
type Server struct {
	// LevelsDir is the folder that Library reads.
	LevelsDir, ClassesDir string
	Library               *mazes.Library
	Teachers              *teachers.File
	// Changed, if set, is called after a change to the levels, and before the teacher is told of it.
	Changed func()
	Log     *slog.Logger

	changing sync.Mutex // keeps a verdict true until its files are in place
}

// A session is one client's use of the server.
type session struct {
	*Server
	client   term.Client
	teacher  string // for the log, which must name a teacher who has been removed too
	messages io.Writer
	slots    chan struct{} // one for each open file or listing
	drafts   sync.Map      // the paths that are open for writing

	// held has, by world, the files that do not yet load with the rest of it.
	// The changing lock guards it.
	held map[string][]games.File
}

// Serve speaks SFTP on stream until it ends, and returns an exit status. Reasons
// go to messages, the client's standard error, because OpenSSH does not show
// those in SFTP's replies.
func (sv *Server) Serve(stream io.ReadWriter, messages io.Writer, client term.Client) int {
	s := &session{Server: sv, client: client, messages: messages, slots: make(chan struct{}, maxOpen), held: map[string][]games.File{}}
	s.teacher, _ = sv.Teachers.Name(client.Key)
	if err := os.MkdirAll(sv.ClassesDir, 0o700); err != nil {
		sv.Log.Error("cannot make the classes folder", "cause", err)
	}
	err := sftp.NewRequestServer(unclosed{stream}, sftp.Handlers{FileGet: s, FilePut: s, FileCmd: s, FileList: s}).Serve()
	for _, files := range s.held {
		for _, file := range files {
			_ = s.record("put", "/"+file.Name, fmt.Errorf("%s was not saved, since its world does not load with it", file.Name))
		}
	}
	if len(s.held) > 0 || !errors.Is(err, io.EOF) && err != nil {
		return 1
	}
	return 0
}

// unclosed leaves the stream open for the last messages and the exit status.
type unclosed struct{ io.ReadWriter }

func (unclosed) Close() error { return nil }

func (s *session) allowed() error {
	if _, listed := s.Teachers.Name(s.client.Key); !listed || !s.client.AsTeacher {
		return errNotTeacher
	}
	return nil
}

func (s *session) tell(text string) {
	_, _ = fmt.Fprintln(s.messages, "warren:", styled.Clean(text)) // fails only if the client has gone
}

// explain shows the client a reason that an SFTP status cannot carry.
func (s *session) explain(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return sftp.ErrSSHFxNoSuchFile
	}
	if err != nil {
		s.tell(err.Error())
	}
	return err
}

// record logs an action, and explains its failure.
func (s *session) record(command, arguments string, err error) error {
	s.Log.Info("teacher's action", "teacher", s.teacher, "command", "sftp "+strings.ToLower(command), "arguments", arguments, "done", err == nil)
	return s.explain(err)
}

func (s *session) takeSlot() (release func(), err error) {
	select {
	case s.slots <- struct{}{}:
		return func() { <-s.slots }, nil
	default:
		return nil, fmt.Errorf("at most %d files may be open at once", maxOpen)
	}
}
