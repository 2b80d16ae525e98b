package page

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"

	"warren/internal/app/access"
	"warren/internal/app/school"
	"warren/internal/web"
)

// maxAuditArguments limits the characters of one action's arguments in the audit log.
const maxAuditArguments = 500

// A Request is one request for a page, with the means to answer it.
type Request struct {
	Context context.Context
	// Actor is a teacher, unless the route is public. A public route that logs someone in
	// sets it, so that the audit log has their name.
	Actor access.Actor
	// Class is set if the route's pattern has {class}.
	Class school.Class
	// HTTP and Writer are for what the methods do not cover, such as an answer in JSON.
	HTTP   *http.Request
	Writer http.ResponseWriter

	route   Route
	log     *slog.Logger
	status  int
	privacy web.Privacy
	// admitted is true once the request has passed the frame's checks.
	admitted bool
	// onlyAsked is true if the answer was a question, and so nothing was done.
	onlyAsked bool
	// subject has the IDs of what a question is about.
	subject string
	audited []string
	// auditedFailure is as given to AuditFailure.
	auditedFailure error
	// mistake is set while a form is drawn again.
	mistake *mistake
}

// Path returns the value of a wildcard in the route's pattern.
func (r *Request) Path(wildcard string) string { return r.HTTP.PathValue(wildcard) }

// URL returns the address of a teachers' page, given the parts of its path after [Prefix]. Each part is escaped.
func (r *Request) URL(parts ...string) string {
	var address strings.Builder
	address.WriteString(r.SiteURL(Prefix))
	for _, part := range parts {
		address.WriteString("/" + url.PathEscape(part))
	}
	return address.String()
}

// ClassURL is like URL, for a page of the request's class.
func (r *Request) ClassURL(parts ...string) string {
	return r.URL(append([]string{"classes", r.Class.Name}, parts...)...)
}

// SiteURL returns the address of any of the server's pages, given a path such as /room/ABCD.
func (r *Request) SiteURL(path string) string { return string(web.RootOf(r.HTTP)) + path }

// Next returns the address of the page that the teacher asked for before they logged in, from
// the field or query value "next". It is always one of the teachers' pages.
func (r *Request) Next() string {
	next, err := url.Parse(r.Value("next"))
	if err != nil {
		return r.URL()
	}
	target := url.URL{Path: path.Join(r.URL(), path.Clean("/"+next.Path)), RawQuery: next.RawQuery}
	return target.String()
}

// Audit adds arguments to the request's entry in the audit log. The entry already has the
// wildcards of the path, unless the route is public. Never give it a pass or a token.
func (r *Request) Audit(arguments ...string) { r.audited = append(r.audited, arguments...) }

// AuditFailure has the audit log say that the action was not done. It is for a handler
// that shows an error on a page of its own, and so does not return it.
func (r *Request) AuditFailure(err error) { r.auditedFailure = err }

var wildcard = regexp.MustCompile(`\{(\w+)`)

func (r *Request) auditArguments() string {
	var arguments []string
	if !r.route.Public { // an invitation's path holds its secret
		for _, match := range wildcard.FindAllStringSubmatch(r.route.Pattern, -1) {
			arguments = append(arguments, r.Path(match[1]))
		}
	}
	return shorten(strings.Join(append(arguments, r.audited...), " "), maxAuditArguments)
}

// shorten cuts text after a number of characters. Unlike a limit on width, that also limits its bytes.
func shorten(text string, most int) string {
	if characters := []rune(text); len(characters) > most {
		return string(characters[:most]) + "..."
	}
	return text
}
