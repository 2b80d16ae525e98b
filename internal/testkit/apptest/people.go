package apptest

import (
	"crypto/ed25519"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"warren/internal/app"
	"warren/internal/app/school"
	"warren/internal/app/teachers"
)

// Guest connects a guest.
func (s *Server) Guest() *Client { return s.Connect(app.Client{}) }

// Student connects a guest, who registers a name and enrols in any classes that are given.
func (s *Server) Student(name string, classes ...school.Class) *Client {
	s.tb.Helper()
	c := s.Guest()
	c.Pass = Must(c.Register(c.Context, name))(s.tb).NewPass
	for _, class := range classes {
		Must(c.Enrol(c.Context, class.Code))(s.tb)
	}
	return c
}

// LogIn connects a guest, who logs in with a name and its pass.
func (s *Server) LogIn(name, pass string) *Client {
	s.tb.Helper()
	c := s.Guest()
	Must(c.LoginByPass(c.Context, name, pass))(s.tb)
	c.Pass = pass
	return c
}

// NewTeacher adds a new key to the teachers file, with the name "staff", and connects with it.
func (s *Server) NewTeacher() *Client {
	s.tb.Helper()
	return s.addTeacher("", "staff")
}

// NewLimitedTeacher is like NewTeacher, for one who reaches only their own and shared classes.
func (s *Server) NewLimitedTeacher(name string) *Client {
	s.tb.Helper()
	return s.addTeacher("own-classes ", name)
}

func (s *Server) addTeacher(options, name string) *Client {
	s.tb.Helper()
	publicKey, fingerprint := NewKey(s.tb)
	s.teacherKeys[fingerprint] = options + publicKey + " " + name
	s.writeTeachersFile()
	return s.Connect(app.Client{TeacherKey: fingerprint})
}

// RemoveTeacher deletes a teacher's key from the teachers file. Their connection stays open.
func (s *Server) RemoveTeacher(teacher *Client) {
	s.tb.Helper()
	delete(s.teacherKeys, teacher.TeacherKey)
	s.writeTeachersFile()
}

func (s *Server) writeTeachersFile() {
	s.tb.Helper()
	s.WriteFile("teachers", strings.Join(slices.Sorted(maps.Values(s.teacherKeys)), "\n"))
}

// InvitedTeacher invites a teacher, who accepts. It returns their browser's log-in, with their pass.
func (s *Server) InvitedTeacher(name string, administrator bool) teachers.Login {
	s.tb.Helper()
	invitation := Must(s.Staff.Invite(s.tb.Context(), name, administrator))(s.tb)
	return Must(s.Teachers.Accept(s.tb.Context(), invitation.Token, ""))(s.tb)
}

// NewClass has a teacher make a class.
func (s *Server) NewClass(teacher *Client, name string) school.Class {
	s.tb.Helper()
	return Must(s.School.NewClass(teacher.Context, teacher.Actor(), name))(s.tb)
}

// Assign has a teacher set an assignment.
func (s *Server) Assign(teacher *Client, class school.Class, request school.AssignRequest) school.Assigned {
	s.tb.Helper()
	return Must(s.School.Assign(teacher.Context, teacher.Actor(), class, request))(s.tb)
}

// NewKey returns a new SSH public key, as the line of a .pub file, and its fingerprint.
func NewKey(tb testing.TB) (publicKey, fingerprint string) {
	tb.Helper()
	public, _, err := ed25519.GenerateKey(nil)
	Check(tb, err)
	key := Must(ssh.NewPublicKey(public))(tb)
	return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key))), ssh.FingerprintSHA256(key)
}
