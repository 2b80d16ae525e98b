package page

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"net/http"
	"net/url"
	"strings"

	"warren/internal/app/teachers"
	"warren/internal/text/safe"
	"warren/internal/web"
)

//go:embed assets
var assets embed.FS

// A Frame serves the routes of some areas.
type Frame struct {
	options Options
	areas   []Area
	origins http.CrossOriginProtection
}

// NewFrame returns the frame around some areas.
func NewFrame(o Options, areas ...Area) *Frame { return &Frame{options: o, areas: areas} }

// Routes adds the pages.
func (f *Frame) Routes(mux *http.ServeMux) {
	serveAssets(mux, Prefix+"/assets/", assets)
	for _, area := range f.areas {
		if area.Assets != nil {
			serveAssets(mux, Prefix+"/assets/"+area.Name+"/", area.Assets)
		}
		for _, route := range area.Routes {
			method, path, _ := strings.Cut(route.Pattern, " ")
			if method != http.MethodGet && route.Action == "" {
				panic("the route " + route.Pattern + " has no name for the audit log")
			}
			mux.HandleFunc(method+" "+strings.TrimSuffix(Prefix+path, "/"), func(w http.ResponseWriter, r *http.Request) {
				f.serve(route, w, r)
			})
		}
	}
}

func serveAssets(mux *http.ServeMux, folder string, files fs.FS) {
	mux.HandleFunc("GET "+folder+"{file}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, files, "assets/"+r.PathValue("file"))
	})
}

func (f *Frame) serve(route Route, w http.ResponseWriter, httpRequest *http.Request) {
	web.AllowForms(w)
	w.Header().Set("Cache-Control", "no-store")
	r := &Request{
		Context: httpRequest.Context(), HTTP: httpRequest, Writer: w,
		route: route, status: http.StatusOK, privacy: web.PrivacyOf(httpRequest, f.options.TLSProxies), log: f.options.Log,
	}

	err := f.admit(r)
	if err == nil {
		err = r.readForm()
		if r.HTTP.ContentLength != 0 { // a body may take minutes, in which its sender may lose their rights
			err = cmp.Or(f.admit(r), err)
		}
	}
	if err == nil {
		err = route.Handle(r)
	}
	if route.Action != "" && r.Actor.IsTeacher() && !r.onlyAsked {
		f.options.Audit.Record(r.Actor.Teacher, "web "+route.Action, r.auditArguments(), cmp.Or(err, r.auditedFailure))
	}
	if err != nil {
		r.fail(err)
	}
}

// admit decides whether a request may reach its handler, and fills in its actor and its class.
func (f *Frame) admit(r *Request) (err error) {
	if f.origins.Check(r.HTTP) != nil {
		return errCrossSite
	}
	if r.privacy == web.Exposed {
		return errExposed
	}
	if token := r.Token(); token != "" {
		if r.Actor, err = f.options.Teachers.Actor(r.Context, token); err != nil && !errors.Is(err, teachers.ErrLoggedOut) {
			return err
		}
	}
	if !r.Actor.IsTeacher() && !r.route.Public {
		return errNotLoggedIn
	}
	if name := r.HTTP.PathValue("class"); name != "" {
		r.Class, err = f.options.School.Class(r.Context, r.Actor, name)
		if _, isSafe := safe.As(err); isSafe && !isRefusal(err) {
			return NotFound("There is no class with that name. It may have been deleted.")
		}
	}
	r.admitted = err == nil
	return err
}

// sendToLogIn redirects to the log-in page. After a GET, its query's "next" is the path to come
// back to, which [Request.Next] reads.
func (r *Request) sendToLogIn() {
	target := r.URL("login")
	if path := strings.TrimPrefix(r.HTTP.URL.RequestURI(), Prefix); r.HTTP.Method == http.MethodGet && strings.HasPrefix(path, "/") {
		target += "?next=" + url.QueryEscape(path)
	}
	http.Redirect(r.Writer, r.HTTP, target, http.StatusSeeOther)
}
