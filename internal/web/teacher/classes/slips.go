package classes

import (
	"errors"
	"html/template"
	"io"
	"io/fs"
	"slices"

	"warren/internal/app/school"
	"warren/internal/web/teacher/page"
)

var (
	handoutPage = parse("handout")
	slipsPage   = parse("slips")
)

// showSlips answers with new passes, to be printed. It cannot redirect, since only their hashes are stored.
func (p *pages) showSlips(r *page.Request, handout school.Handout, summary string) error {
	drawn, err := school.DrawSlips(r.Class, school.Addresses{SSHCommand: p.SSHCommand, Web: p.WebAddress}, handout.Slips)
	if err != nil {
		return err
	}
	return r.Show(handoutPage, struct {
		school.Handout
		Summary string
		Drawn   template.HTML
	}{handout, summary, drawn})
}

func (p *pages) slipsPages(r *page.Request) error {
	files, err := p.School.SlipsPages(r.Context, r.Actor, r.Class)
	if err != nil {
		return err
	}
	type row struct{ Name, Made string }
	rows := make([]row, len(files))
	for i, file := range files {
		rows[i] = row{file.Name(), school.FormatTime(file.ModTime())}
	}
	return r.Show(slipsPage, rows)
}

// downloadSlips sends a page as a file to save. Any teacher of the class could have replaced it by
// SFTP, so it must not be shown as one of this site's pages.
func (p *pages) downloadSlips(r *page.Request) error {
	files, err := p.School.SlipsPages(r.Context, r.Actor, r.Class)
	if err != nil {
		return err
	}
	name := r.Path("file")
	if !slices.ContainsFunc(files, func(file fs.FileInfo) bool { return file.Name() == name }) {
		return page.NotFound("Those slips are no longer on the server.")
	}
	file, err := p.Files.Open(r.Actor, "/classes/"+name)
	if err != nil {
		return err
	}
	data, err := io.ReadAll(file)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	return r.Download(name, "text/html; charset=utf-8", data)
}

func (p *pages) resetPasses(r *page.Request) error {
	if !r.Confirmed() {
		return r.Ask(page.Question{
			Title: "Replace every pass in " + r.Class.Name + "?", Button: "Replace every pass", Back: r.ClassURL("slips"),
			Effects: []string{
				"Every student's old pass stops working, in their other classes too. Their SSH keys are removed.",
				"Anyone who is connected is disconnected, and needs their new slip to log in.",
				"Their games and marks stay.",
			},
		})
	}
	handout, err := p.School.ResetPasses(r.Context, r.Actor, r.Class)
	if err != nil {
		return err
	}
	if len(handout.Slips) == 0 {
		return r.Done(r.ClassURL(), "The class has no students yet, so there were no passes to replace.")
	}
	return p.showSlips(r, handout, "Replaced "+page.Count(len(handout.Slips), "pass", "passes")+".")
}

func (p *pages) resetPass(r *page.Request, student school.Record) error {
	if err := r.Actor.MayModerate(student.PlayerID); err != nil {
		return err
	}
	if !r.Confirmed(student.PlayerID) {
		return r.Ask(page.Question{
			Title: "Give " + student.Label() + " a new pass?", Button: "Make a new pass", Back: studentURL(r, student.Player),
			Effects: []string{"The old pass stops working, their SSH keys are removed, and their connections are closed.", "Their games and marks stay."},
		})
	}
	who, pass, err := p.Moderation.ResetPass(r.Context, r.Actor, student.Player)
	if err != nil {
		return err
	}
	slip := school.Slip{Name: student.RealName, ID: student.StudentID, Player: who.Name, Pass: pass}
	return p.showSlips(r, school.Handout{Slips: []school.Slip{slip}}, who.Name+" has a new pass.")
}
