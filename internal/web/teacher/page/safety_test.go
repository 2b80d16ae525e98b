package page_test

import (
	"crypto/tls"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httptrace"
	"strings"
	"testing"
	"time"

	"warren/internal/testkit/apptest"
	"warren/internal/web"
	"warren/internal/web/teacher/page"
)

func TestPlainHTTPFromElsewhereOnlySaysHowToSetUp(t *testing.T) {
	site := sampleSite(t)
	teacher := site.NewTeacher()
	site.NewClass(teacher, "7b")
	browser := site.As(teacher)
	browser.Header.Set("X-Forwarded-For", "192.0.2.1")
	local := strings.Replace(site.Address, "127.0.0.1", "localhost", 1)
	browser.Get("/login").Want(http.StatusForbidden, "--tls-cert", "--tls-proxy-from", local+"/teacher/login").Lacks("<form")
	browser.Get("/classes/7b").Want(http.StatusForbidden, "need a private connection").Lacks("Log out")
	browser.Post("/save").Want(http.StatusForbidden, "need a private connection")

	browser.Header.Set("X-Forwarded-Proto", "https")
	browser.Get("/classes/7b").Want(http.StatusOK, "Log out")
}

func TestCookiesAreGuarded(t *testing.T) {
	site := sampleSite(t)
	browser := site.As(site.NewTeacher())
	browser.Client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	for _, want := range []string{"; Path=/teacher; Max-Age=60; HttpOnly; SameSite=Lax", "; Path=/teacher; Max-Age=60; HttpOnly; Secure; SameSite=Lax"} {
		if cookie := browser.Post("/save").Header.Get("Set-Cookie"); !strings.HasSuffix(cookie, want) {
			t.Errorf("the cookie is %q, want it to end in %q", cookie, want)
		}
		browser.Header.Set("X-Forwarded-Proto", "https")
	}
}

func TestAFormFromAnotherSiteIsRefused(t *testing.T) {
	site := sampleSite(t)
	teacher := site.NewTeacher()
	for _, header := range [][2]string{
		{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "http://localhost:1"}, {"Origin", "null"},
	} {
		browser := site.As(teacher)
		browser.Header.Set(header[0], header[1])
		browser.Post("/save").Want(http.StatusForbidden, "came from another site")
	}
}

func TestPagesAreNotCachedAndSendFormsOnlyHere(t *testing.T) {
	site := sampleSite(t)
	browser := site.As(site.NewTeacher())
	for _, path := range []string{"/", "/login", "/broken", "/classes/none"} {
		header := browser.Get(path).Header
		policy := header.Get("Content-Security-Policy")
		if header.Get("Cache-Control") != "no-store" || !strings.Contains(policy, "form-action 'self'; frame-ancestors 'none'") {
			t.Errorf("%s has the headers %v", path, header)
		}
	}
	if policy := browser.Get("/assets/teacher.css").Want(http.StatusOK).Header.Get("Content-Security-Policy"); !strings.Contains(policy, "form-action 'none'") {
		t.Errorf("what is not a teachers' page has the policy %q", policy)
	}
}

func TestAFormThatEndsAfterItsLogInDoesNothing(t *testing.T) {
	site := sampleSite(t)
	token := site.InvitedTeacher("abel", true).Token
	client := site.WithToken(token).Client
	client.Transport = &http.Transport{DisableKeepAlives: true, ExpectContinueTimeout: time.Hour}
	// The server asks for the form once it has admitted the request.
	form, sender := io.Pipe()
	ctx := httptrace.WithClientTrace(t.Context(), &httptrace.ClientTrace{Got100Continue: func() {
		sender.CloseWithError(site.Teachers.LogOut(t.Context(), token))
	}})
	request := apptest.Must(http.NewRequestWithContext(ctx, http.MethodPost, site.Address+"/teacher/save", io.MultiReader(strings.NewReader("title=late"), form)))(t)
	request.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Expect": {"100-continue"}}
	response, err := client.Do(request)
	apptest.Check(t, err)
	defer response.Body.Close()
	apptest.Equal(t, "the form was saved", strings.Contains(site.Log.String(), "done=true"), false)
	apptest.Equal(t, "where the browser ends up", response.Request.URL.Path, "/teacher/login")
}

func TestPlainHTTPToTheHTTPSPortIsSentOn(t *testing.T) {
	lender := httptest.NewTLSServer(nil) // of a certificate, and of a transport that trusts it
	defer lender.Close()
	site := sampleSite(t, func(_ *page.Options, server *web.Server) {
		server.TLS = &tls.Config{Certificates: lender.TLS.Certificates}
	})
	browser := site.Visitor()
	browser.Client.Transport = lender.Client().Transport
	browser.Get("/classes/7b?sort=name").Want(http.StatusOK, "Next is /teacher/classes/7b?sort=name then")
}
