package school

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"os"

	"warren/internal/app/access"
	"warren/internal/text/safe"
)

// A Slip holds what one student needs to log in. Teachers print slips and hand them out.
type Slip struct {
	// Name and ID are the student's real name and student ID.
	Name   string `json:"name"`
	ID     string `json:"id"`
	Player string `json:"player"`
	Pass   string `json:"pass"`
}

// Addresses tell a student how to reach the server. One whose listener is off is empty.
type Addresses struct {
	SSHCommand, Web string
	// SSH is the listener's HOST:PORT.
	SSH string
}

// A Handout is a set of new passes. Only their hashes are stored, so the front end
// must show the slips to the teacher, even if the page could not be written.
type Handout struct {
	Slips []Slip
	// Page names the printable page in the classes folder. It is empty if there
	// are no slips, or if PageErr says why the page could not be written.
	Page    string
	PageErr error
}

// ResetPasses gives every student in a class a new pass. See [account.Service.Reset].
func (s *Service) ResetPasses(ctx context.Context, actor access.Actor, class Class) (Handout, error) {
	students, err := s.Students(ctx, actor, class)
	if err != nil {
		return Handout{}, err
	}
	folder, err := s.openFolder()
	if err != nil {
		return Handout{}, err
	}
	defer folder.Close()
	ids := make([]string, len(students))
	for i, each := range students {
		ids[i] = each.PlayerID
	}
	passes, err := s.accounts.Reset(ctx, actor, ids...)
	if err != nil {
		return Handout{}, err
	}
	slips := make([]Slip, len(students))
	for i, each := range students {
		slips[i] = Slip{each.RealName, each.StudentID, each.Player, passes[i]}
	}
	return s.newHandout(folder, class, slips), nil
}

func (s *Service) newHandout(folder *os.Root, class Class, slips []Slip) Handout {
	if len(slips) == 0 {
		return Handout{}
	}
	page, err := writeSlipsPage(folder, class.Name, s.addresses, slips)
	if err != nil {
		s.log.Error("cannot write slips", "cause", err)
		return Handout{Slips: slips, PageErr: safe.Error("The passes above are in force, but their slips could not be written. The server's log says why.")}
	}
	return Handout{Slips: slips, Page: page}
}

//go:embed slips.html
var slipsHTML string

var slipsTemplate = template.Must(template.New("slips").Parse(slipsHTML))

// writeSlipsPage writes a page to print, and returns its name. It never replaces
// an earlier page, which may hold the only copy of some passes.
func writeSlipsPage(folder *os.Root, className string, addresses Addresses, slips []Slip) (string, error) {
	name := className + "-slips.html"
	for number := 2; ; number++ {
		file, err := folder.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			name = fmt.Sprintf("%s-slips-%d.html", className, number)
			continue
		} else if err != nil {
			return "", err
		}
		page := struct {
			Class string
			Addresses
			Slips []Slip
		}{className, addresses, slips}
		return name, errors.Join(slipsTemplate.Execute(file, page), file.Close())
	}
}
