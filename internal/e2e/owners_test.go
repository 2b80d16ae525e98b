package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/internal/app/teachers"
	"warren/internal/testkit/playtest"
)

// limitedTeacher adds a teacher who reaches only their own classes. It returns their login, and a
// function that runs their remote commands.
func (s *testServer) limitedTeacher(name string) (login playtest.Login, run func(command string) string) {
	s.t.Helper()
	key, file := playtest.NewKey(s.t), filepath.Join(s.t.TempDir(), "key.pub")
	playtest.Check(s.t, os.WriteFile(file, ssh.MarshalAuthorizedKey(key.PublicKey()), 0o600))
	keys, err := teachers.ReadKeys(file)
	playtest.Check(s.t, err)
	_, err = teachers.Add(filepath.Join(s.data, "teachers"), nil, keys, teachers.Request{Name: name, OwnClassesOnly: true})
	playtest.Check(s.t, err)
	login = playtest.Login{User: "teacher", Keys: []ssh.Signer{key}}
	return login, func(command string) string {
		withCommand := login
		withCommand.Command = command
		p := s.connect(withCommand)
		defer p.Client.Close()
		_ = p.Stdin.Close() // fails only if the command has ended already
		return p.End()
	}
}

func TestAClassAndItsFilesAreSharedAndThenForgotten(t *testing.T) {
	s := startServer(t)
	abelLogin, abel := s.limitedTeacher("abel")
	bellLogin, bell := s.limitedTeacher("Ms Bell")
	abelFiles, err := s.sftp(abelLogin)
	playtest.Check(t, err)
	roster, err := abelFiles.Create("classes/roster.csv")
	playtest.Check(t, err)
	_, err = roster.Write([]byte("name\nAnn Lee\n"))
	playtest.Check(t, err)
	playtest.Check(t, roster.Close())
	abel("class new 7b")
	abel("class import 7b roster.csv")

	bellFiles, err := s.sftp(bellLogin)
	playtest.Check(t, err)
	_, err = bellFiles.Open("classes/7b-slips.html")
	assertEqual(t, "the slips are hidden", os.IsNotExist(err), true)
	abel("class share 7b ms bell")
	assertEqual(t, "the class is listed", strings.Contains(bell("class --json"), `"owner":"abel","shared_with":["Ms Bell"]`), true)
	slips, err := bellFiles.Open("classes/7b-slips.html")
	playtest.Check(t, err)
	abel("class unshare 7b ms bell")
	_, err = slips.Read(make([]byte, 1))
	assertEqual(t, "the download has stopped", err != nil, true)

	s.connect(abelLogin).Enter("forget --class 7b").Expect("1 player whom")
	assertEqual(t, "the reply", strings.TrimSpace(abel("forget --class 7b --yes")), `Deleted classes/7b-slips.html.
Deleted classes/roster.csv.
Deleted the class 7b, with 1 player and 2 files.
Other rosters, and renamed or other teachers' copies of its files, may remain in the classes folder.`)
}
