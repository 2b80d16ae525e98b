package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"warren/internal/testkit/playtest"
)

// A sharedHost is a school's web server, which passes some paths on to Warrens. A request for any
// other path fails the test.
type sharedHost struct {
	*httptest.Server
	t     *testing.T
	paths *http.ServeMux
}

func startSharedHost(t *testing.T) sharedHost {
	paths := http.NewServeMux()
	paths.Handle("/favicon.ico", http.NotFoundHandler()) // a browser asks for this by itself
	paths.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s is outside Warren's path", r.URL) })
	host := sharedHost{httptest.NewServer(paths), t, paths}
	t.Cleanup(host.Close)
	return host
}

// serve starts a Warren under a path. The host takes the path off each request if strips is true.
func (h sharedHost) serve(root string, strips bool) *testServer {
	server := startServer(h.t, "--public-host", h.URL+root)
	inner, err := url.Parse(server.site())
	playtest.Check(h.t, err)
	var proxy http.Handler = &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(inner) }}
	if strips {
		proxy = http.StripPrefix(root, proxy)
	}
	h.paths.Handle(root+"/", proxy)
	return server
}

func TestEveryPageWorksUnderAPath(t *testing.T) {
	t.Parallel()
	for name, strips := range map[string]bool{"stripped": true, "passed on": false} {
		t.Run(name, func(t *testing.T) {
			host := startSharedHost(t)
			server, site := host.serve("/games/warren", strips), host.URL+"/games/warren"
			p := openPhone(t, site).see("Maze").enter("play maze1", maze1Solution).see("won in 6 moves").screenshots("path")
			p.tap("Plain mode").await(`document.querySelector("#plain").ariaPressed === "true"`)

			p.do(chromedp.Navigate(site + winAsAnn(server, "maze1", maze1Solution))).see("Ann in maze1")

			teacher := server.pipe().Enter("host maze1")
			teacher.Expect(site + "/room/")
			code := teacher.Expect("\n")[:4]
			p.do(chromedp.Navigate(site + "/room/" + code + "/")).see(strings.TrimPrefix(site, "http://"))
			p.await(`document.querySelector("#qr").naturalWidth > 0`)

			p.do(chromedp.Navigate(site + "/nowhere")).see("/games/warren/room/CODE")
			assertEqual(t, "the link to the play page", p.value(`document.querySelector("a").href`), site+"/")
		})
	}
}

func TestTwoWarrensUnderOneHostKeepTheirLogInsApart(t *testing.T) {
	t.Parallel()
	host := startSharedHost(t)
	host.serve("/a", true)
	host.serve("/b", false)
	p := openPhone(t, host.URL+"/a/").see("Guest").enter("name Ann").tap("Playing as").do(chromedp.Click("#remember")).tap("Done")
	p.do(chromedp.Navigate(host.URL+"/b/")).see("Guest").enter("name Bo").tap("Log out").see("You are logged out.", "Guest")
	p.do(chromedp.Navigate(host.URL+"/a/")).see("Playing as", "Ann")
}
