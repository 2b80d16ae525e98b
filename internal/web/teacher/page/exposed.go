package page

import (
	"net"
	"net/http"
)

var exposedPage = Parse(templates, "templates/exposed.html")

// explainPrivacy answers a request that others may have read, with the ways to reach the pages safely.
func (r *Request) explainPrivacy() {
	listening := r.Context.Value(http.LocalAddrContextKey).(net.Addr)
	_, port, _ := net.SplitHostPort(listening.String()) // a TCP address always has one
	r.status = http.StatusForbidden
	// The path is kept, since it may be an invitation's.
	if err := r.Show(exposedPage, "http://localhost:"+port+r.SiteURL(r.HTTP.URL.EscapedPath())); err != nil {
		r.failOnServer(err)
	}
}
