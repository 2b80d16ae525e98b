// Package staff has the pages on which teachers join, log in and look after their accounts, and
// on which administrators invite them, change their roles and remove them.
package staff

import (
	"embed"

	"warren/internal/web/teacher/page"
)

//go:embed templates
var templates embed.FS

type pages struct{ page.Options }

// Area returns the pages. A teacher's name is always a field of a form, because not every name can be part of a path.
func Area(o page.Options) page.Area {
	p := &pages{o}
	return page.Area{Routes: []page.Route{
		{Pattern: "GET /login", Handle: p.showLogin, Public: true},
		{Pattern: "POST /login", Action: "login", Handle: p.logIn, Form: p.loginForm, Public: true},
		{Pattern: "POST /logout", Action: "logout", Handle: p.logOut},
		{Pattern: "GET /invite/{token}", Handle: p.showInvitation, Public: true},
		{Pattern: "POST /invite/{token}", Action: "invitation accept", Handle: p.accept, Form: p.showInvitation, Public: true},

		{Pattern: "GET /account", Handle: p.showAccount},
		{Pattern: "POST /account/pass", Action: "pass new", Handle: p.replacePass},
		{Pattern: "POST /account/keys", Action: "key add", Handle: p.addKey, Form: p.showAccount},
		{Pattern: "POST /account/keys/remove", Action: "key remove", Handle: p.removeKey, Form: p.showAccount},

		{Pattern: "GET /teachers", Handle: p.showTeachers},
		{Pattern: "POST /teachers/invite", Action: "teacher invite", Handle: p.invite, Form: p.showTeachers},
		{Pattern: "POST /teachers/invite-again", Action: "teacher invite again", Handle: p.inviteAgain, Form: p.showTeachers},
		{Pattern: "POST /teachers/withdraw", Action: "invitation withdraw", Handle: p.withdraw, Form: p.showTeachers},
		{Pattern: "POST /teachers/promote", Action: "teacher promote", Handle: p.promote, Form: p.showTeachers},
		{Pattern: "POST /teachers/limit", Action: "teacher limit", Handle: p.limit, Form: p.showTeachers},
		{Pattern: "POST /teachers/remove", Action: "teacher remove", Handle: p.remove, Form: p.showTeachers},
	}}
}
