package staff

import (
	"strings"

	"warren/internal/app/teachers"
	"warren/internal/web/teacher/page"
)

var accountPage = page.Parse(templates, "templates/account.html")

func (p *pages) showAccount(r *page.Request) error {
	own, err := p.Teachers.OwnSummary(r.Context, r.Actor)
	if err != nil {
		return err
	}
	return r.Show(accountPage, struct {
		teachers.Summary
		SSHCommand string
	}{own, strings.Replace(p.SSHCommand, "play@", "teacher@", 1)})
}

func (p *pages) replacePass(r *page.Request) error {
	if !r.Confirmed() {
		return r.Ask(page.Question{
			Title: "Replace your pass?", Button: "Replace my pass", Back: r.URL("account"),
			Effects: []string{"Your old pass will stop working.", "Your other browsers will be logged out.", "Your SSH keys will still work."},
		})
	}
	login, err := p.Teachers.ReplacePass(r.Context, r.Actor)
	if err != nil {
		return err
	}
	p.begin(r, login)
	return r.Show(passPage, login)
}

func (p *pages) addKey(r *page.Request) error {
	key, err := p.Teachers.AddKey(r.Context, r.Actor, r.Value("key"))
	if err != nil {
		return page.InField("key", err)
	}
	r.Audit(key.Fingerprint())
	return r.Done(r.URL("account"), "You can now log in by SSH with that key.")
}

func (p *pages) removeKey(r *page.Request) error {
	fingerprint := r.Value("fingerprint")
	r.Audit(fingerprint)
	if !r.Confirmed() {
		key, err := p.Teachers.CheckRemoveKey(r.Context, r.Actor, fingerprint)
		if err != nil {
			return err
		}
		return r.Ask(page.Question{
			Title: "Remove this key?", Button: "Remove the key", Back: r.URL("account"),
			Effects: []string{
				"The key " + strings.TrimSpace(key.Comment()+" "+fingerprint) + " will stop working, even in a session that is open.",
				"Your pass, your other keys and your classes will stay.",
			},
		})
	}
	if err := p.Teachers.RemoveKey(r.Context, r.Actor, fingerprint); err != nil {
		return err
	}
	return r.Done(r.URL("account"), "The key is removed.")
}
