package school

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"warren/internal/app/access"
	"warren/internal/app/classfiles"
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

type slipsData struct {
	Class string
	Addresses
	Slips []Slip
}

// DrawSlips returns the slips as they are on their page, for a front end to put in a page of its own.
func DrawSlips(class Class, addresses Addresses, slips []Slip) (template.HTML, error) {
	var drawn strings.Builder
	err := slipsTemplate.ExecuteTemplate(&drawn, "sections", slipsData{class.Name, addresses, slips})
	return template.HTML(drawn.String()), err
}

// SlipsPages describes the pages of slips that have been written for a class, newest first.
// They are at the top of the classes folder.
func (s *Service) SlipsPages(ctx context.Context, actor access.Actor, class Class) ([]fs.FileInfo, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return nil, err
	}
	folder, err := s.openFolder()
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	files, err := classfiles.Of(folder, class.Name)
	files = slices.DeleteFunc(files, func(file fs.FileInfo) bool { return path.Ext(file.Name()) != ".html" })
	slices.SortStableFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return files, err
}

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
		return name, errors.Join(slipsTemplate.Execute(file, slipsData{className, addresses, slips}), file.Close())
	}
}
