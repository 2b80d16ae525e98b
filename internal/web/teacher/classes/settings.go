package classes

import (
	"context"
	"slices"

	"warren/internal/app/access"
	"warren/internal/app/school"
	"warren/internal/web/teacher/page"
)

var settingsPage = parse("settings")

func (p *pages) settings(r *page.Request) error {
	summary, err := p.summary(r)
	if err != nil {
		return err
	}
	return r.Show(settingsPage, struct {
		school.ClassSummary
		MayOwn     bool
		WebAddress string
	}{summary, r.Actor.MayOwnClass(r.Class.ID, r.Class.OwnerID) == nil, p.WebAddress})
}

func (p *pages) summary(r *page.Request) (school.ClassSummary, error) {
	all, err := p.School.Classes(r.Context, r.Actor)
	if err != nil {
		return school.ClassSummary{}, err
	}
	at := slices.IndexFunc(all, func(c school.ClassSummary) bool { return c.ID == r.Class.ID })
	if at < 0 {
		return school.ClassSummary{}, page.NotFound("The class has just been deleted.")
	}
	return all[at], nil
}

func (p *pages) saveSettings(r *page.Request) error {
	for _, setting := range []struct {
		name string
		set  func(context.Context, access.Actor, school.Class, bool) error
	}{{"enrol", p.School.SetEnrolment}, {"chat", p.School.SetChat}, {"rankings", p.School.SetRankings}} {
		if !r.Changed(setting.name) {
			continue
		}
		on := r.Checked(setting.name)
		r.Audit(setting.name, map[bool]string{true: "on", false: "off"}[on])
		if err := setting.set(r.Context, r.Actor, r.Class, on); err != nil {
			return page.InField(setting.name, err)
		}
	}
	return r.Done(r.ClassURL("settings"), "Saved the settings.")
}

func (p *pages) replaceCode(r *page.Request) error {
	code, err := p.School.ReplaceCode(r.Context, r.Actor, r.Class)
	if err != nil {
		return err
	}
	return r.Done(r.ClassURL("settings"), "The old code no longer works. The new one is "+code+".")
}

func (p *pages) share(r *page.Request) error {
	r.Audit(r.Value("teacher"))
	teacher, err := p.School.Share(r.Context, r.Actor, r.Class, r.Value("teacher"))
	if err != nil {
		return page.InField("teacher", err)
	}
	return r.Done(r.ClassURL("settings"), school.DescribeShare(r.Class, teacher))
}

func (p *pages) unshare(r *page.Request) error {
	r.Audit(r.Value("shared-with"))
	teacher, err := p.School.Unshare(r.Context, r.Actor, r.Class, r.Value("shared-with"))
	if err != nil {
		return err
	}
	return r.Done(r.ClassURL("settings"), school.DescribeUnshare(r.Class, teacher).Text)
}

func (p *pages) copy(r *page.Request) error {
	r.Audit(r.Value("name"))
	copied, err := p.School.CopyClass(r.Context, r.Actor, r.Class, r.Value("name"))
	if err != nil {
		return page.InField("name", err)
	}
	return r.Done(r.URL("classes", copied.Class.Name), page.WithRemarks(copied.Summary(r.Class), copied.Remarks()))
}
