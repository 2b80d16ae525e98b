package web

import (
	"context"
	"fmt"
	"html/template"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// A Root is the path under which browsers find the pages, such as /warren. It is empty
// if the pages have a host to themselves.
type Root string

// rootForm allows only characters that need no escaping in an address, and no part that is . or ..
var rootForm = regexp.MustCompile(`^(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*$`)

// routeNames holds the first part of every route.
var routeNames = []string{"assets", "join", "projector", "replay", "replays", "room", "shared", "socket", "teacher"}

// ParseRoot checks a path that has no slash at its end. The path may not begin as a route does,
// because nobody could then tell whether a proxy had taken it off a request.
func ParseRoot(path string) (Root, error) {
	if !rootForm.MatchString(path) {
		return "", fmt.Errorf("the path %q is not like /warren: use only letters, digits and - . _ ~ between its slashes", path)
	}
	if first, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/"); slices.Contains(routeNames, first) {
		return "", fmt.Errorf("the path cannot begin with /%s, which Warren's own pages use", first)
	}
	return Root(path), nil
}

type rootKey struct{}

// enter returns the request as the routes expect it: without the root, whether or not a proxy
// has taken that off already. The root moves to its context, for [RootOf].
func (root Root) enter(r *http.Request) *http.Request {
	r = r.Clone(context.WithValue(r.Context(), rootKey{}, root))
	if r.URL.Path == string(root) {
		r.URL.Path, r.URL.RawPath = "/", ""
	} else if strings.HasPrefix(r.URL.Path, string(root)+"/") {
		r.URL.Path, r.URL.RawPath = strings.TrimPrefix(r.URL.Path, string(root)), strings.TrimPrefix(r.URL.RawPath, string(root))
	}
	return r
}

// RootOf returns the root of the server that is answering a request.
func RootOf(r *http.Request) Root {
	root, _ := r.Context().Value(rootKey{}).(Root)
	return root
}

// ServePage answers with a page, whose template must put {{.Root}} before each address in it.
func ServePage(w http.ResponseWriter, r *http.Request, page *template.Template) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_ = page.Execute(w, struct{ Root Root }{RootOf(r)}) // fails only if the browser has gone
}
