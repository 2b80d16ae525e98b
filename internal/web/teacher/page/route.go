// Package page is the frame of the teachers' pages. It checks who is asking, reads their form,
// writes the audit log, and draws the layout and any error. So a handler only calls a service
// and shows the result:
//
//	var classesPage = page.Parse(templates, "templates/classes.html")
//
//	routes := []page.Route{
//		{Pattern: "GET /", Handle: p.list},
//		{Pattern: "POST /classes", Action: "class new", Handle: p.create, Form: p.list},
//	}
//
//	func (p *pages) create(r *page.Request) error {
//		r.Audit(r.Value("name"))
//		class, err := p.School.NewClass(r.Context, r.Actor, r.Value("name"))
//		if err != nil {
//			return page.InField("name", err)
//		}
//		return r.Done(r.URL("classes", class.Name), "The class is ready for its students.")
//	}
//
// [Parse] describes the templates, and assets/teacher.css the classes that they can use.
package page

import (
	"io/fs"
	"log/slog"
	"net/netip"

	"warren/internal/app"
	"warren/internal/play/catalog"
	"warren/internal/play/render"
)

// Prefix is the path of the teachers' pages.
const Prefix = "/teacher"

// Options are what the frame and every area are built from.
type Options struct {
	*app.Services
	Games  catalog.Games
	Styles render.Styles
	// SSHCommand and WebAddress are how students connect. SSHCommand is empty if SSH is off.
	SSHCommand, WebAddress string
	// TLSProxies are the networks, besides loopback, whose proxies are believed about HTTPS.
	TLSProxies []netip.Prefix
	Log        *slog.Logger
}

// An Area is a group of pages about one subject.
type Area struct {
	// Name is needed only with Assets.
	Name string
	// Assets, if set, has a folder called assets. A template finds a file in it with
	// {{asset "NAME/FILE"}}. Anyone may fetch these files.
	Assets fs.FS
	Routes []Route
}

// A Handler answers a request, or returns an error for the frame to show.
type Handler func(*Request) error

// A Route is one method on one path.
type Route struct {
	// Pattern is that of an [http.ServeMux], without [Prefix], such as "GET /classes/{class}/marks".
	// The home page is "GET /". If it has {class}, the frame finds [Request.Class] by that name,
	// and refuses a teacher who does not reach it.
	Pattern string
	Handle  Handler
	// Action is the route's name in the audit log, which should be that of the matching command.
	// Every POST needs one, and so does a GET that exports students' data.
	Action string
	// Form, if set, draws the page that has the route's form. When Handle returns an error that
	// may be shown, the frame calls Form, and the page then has the error and what was typed.
	Form Handler
	// Public is true for a route that needs no log-in.
	Public bool
}
