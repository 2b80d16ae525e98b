package e2e

import (
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"

	"warren/internal/testkit/playtest"
)

const notATeacher = "That command is for teachers only."

// teacherCommands are the commands that only a teacher may use, apart from pull, which needs a room.
var teacherCommands = []string{
	"announce", "approve", "assign", "ban", "chat", "class", "close", "describe", "export", "extend", "forget", "grading", "heatmap", "kick", "mark", "merge", "mute",
	"observe", "open", "pause", "problems", "progress", "reject", "rename", "reset", "revise", "student", "unassign", "unban", "unmute", "unpause", "work",
}

// teacherLogin adds a new key, with the comment "staff", to the teachers file, and returns a login that
// uses it.
func (s *testServer) teacherLogin() playtest.Login {
	s.t.Helper()
	key := playtest.NewKey(s.t)
	file, err := os.OpenFile(filepath.Join(s.data, "teachers"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	playtest.Check(s.t, err)
	defer file.Close()
	entry := ssh.MarshalAuthorizedKey(key.PublicKey())
	_, err = file.Write(append(entry[:len(entry)-1], " staff\n"...))
	playtest.Check(s.t, err)
	return playtest.Login{User: "teacher", Keys: []ssh.Signer{key}}
}

// teacher connects a teacher with no terminal, and waits for the menu.
func (s *testServer) teacher() *playtest.SSHPlayer {
	s.t.Helper()
	p := s.connect(s.teacherLogin())
	p.Expect("warren> ")
	return p
}

// teach runs a teacher's remote command, and returns its output.
func (s *testServer) teach(command string) string {
	s.t.Helper()
	login := s.teacherLogin()
	login.Command = command
	p := s.connect(login)
	defer p.Client.Close()
	_ = p.Stdin.Close() // fails only if the command has ended already
	return p.End()
}
