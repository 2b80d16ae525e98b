package pagetest

import (
	"bytes"
	"html"
	"io"
	"maps"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"warren/internal/testkit/apptest"
	"warren/internal/web/teacher/page"
)

// A Browser keeps cookies and follows redirects. Its methods take paths after /teacher, such as
// /classes/7b, and fields as names and values by turns.
type Browser struct {
	Client *http.Client
	// Header is sent with every request.
	Header http.Header

	site *Site
}

// Visitor returns a browser in which nobody is logged in.
func (s *Site) Visitor() *Browser {
	transport := &http.Transport{DisableKeepAlives: true}
	return &Browser{Client: &http.Client{Transport: transport, Jar: apptest.Must(cookiejar.New(nil))(s.tb)}, Header: http.Header{}, site: s}
}

// WithToken returns a browser that has a token in its log-in cookie.
func (s *Site) WithToken(token string) *Browser {
	b := s.Visitor()
	b.Client.Jar.SetCookies(apptest.Must(url.Parse(s.Address))(s.tb), []*http.Cookie{{Name: page.LoginCookie, Value: token, Path: page.Prefix}})
	return b
}

// Get opens a page.
func (b *Browser) Get(path string) Page {
	b.site.tb.Helper()
	return b.send(http.MethodGet, path, "", nil)
}

// Post sends a form.
func (b *Browser) Post(path string, fields ...string) Page {
	b.site.tb.Helper()
	form := url.Values{}
	for pair := range slices.Chunk(fields, 2) {
		form.Add(pair[0], pair[1])
	}
	return b.send(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

// Upload sends a form that has files, by their names, in one field.
func (b *Browser) Upload(path, field string, files map[string]string, fields ...string) Page {
	tb := b.site.tb
	tb.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for pair := range slices.Chunk(fields, 2) {
		apptest.Check(tb, form.WriteField(pair[0], pair[1]))
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		apptest.Must(io.WriteString(apptest.Must(form.CreateFormFile(field, name))(tb), files[name]))(tb)
	}
	apptest.Check(tb, form.Close())
	return b.send(http.MethodPost, path, form.FormDataContentType(), &body)
}

func (b *Browser) send(method, path, contentType string, body io.Reader) Page {
	tb := b.site.tb
	tb.Helper()
	request := apptest.Must(http.NewRequest(method, strings.TrimSuffix(b.site.Address+page.Prefix+path, "/"), body))(tb)
	request.Header, request.Host = b.Header.Clone(), b.Header.Get("Host")
	if contentType != "" {
		request.Header.Set("Content-Type", contentType)
	}
	response, err := b.Client.Do(request)
	apptest.Check(tb, err)
	defer response.Body.Close()
	return Page{
		Status: response.StatusCode, Header: response.Header, Body: string(apptest.Must(io.ReadAll(response.Body))(tb)),
		Path: strings.TrimPrefix(response.Request.URL.Path, page.Prefix), tb: tb,
	}
}

// A Page is the answer to a request, after any redirects.
type Page struct {
	Status int
	Header http.Header
	// Path is where the browser ended up, after /teacher.
	Path, Body string

	tb testing.TB
}

var tag = regexp.MustCompile(`<[^>]*>`)

// Text returns the page without its tags, and with one space between words.
func (p Page) Text() string {
	return strings.Join(strings.Fields(html.UnescapeString(tag.ReplaceAllString(p.Body, " "))), " ")
}

// Want fails the test unless the page has a status, and each of the texts is in its text or its HTML.
func (p Page) Want(status int, texts ...string) Page {
	p.tb.Helper()
	if p.Status != status {
		p.tb.Fatalf("%s has the status %d, want %d:\n%s", p.Path, p.Status, status, p.Text())
	}
	for _, text := range texts {
		if !p.has(text) {
			p.tb.Fatalf("%s lacks %q:\n%s", p.Path, text, p.Text())
		}
	}
	return p
}

// Lacks fails the test if any of the texts is in the page's text or its HTML.
func (p Page) Lacks(texts ...string) Page {
	p.tb.Helper()
	for _, text := range texts {
		if p.has(text) {
			p.tb.Fatalf("%s has %q:\n%s", p.Path, text, p.Text())
		}
	}
	return p
}

func (p Page) has(text string) bool {
	return strings.Contains(p.Body, text) || strings.Contains(p.Text(), text)
}
