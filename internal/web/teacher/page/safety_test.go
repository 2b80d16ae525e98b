package page_test

import (
	"net/http"
	"strings"
	"testing"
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
