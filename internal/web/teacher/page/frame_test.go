package page_test

import (
	"errors"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"warren/internal/app/files"
	"warren/internal/testkit/pagetest"
	"warren/internal/text/safe"
	"warren/internal/web"
	"warren/internal/web/teacher/page"
)

const hostile = `"><script>alert(1)</script>`

// sampleArea uses each part of the frame.
func sampleArea() page.Area {
	sample := page.Parse(os.DirFS("testdata"), "sample.html")
	show := func(r *page.Request) error { return r.Show(sample, r.Class.Name) }
	save := func(r *page.Request) error {
		r.Audit(r.Value("title"))
		if r.Value("size") == "l" {
			return page.InField("size", safe.Error("That is too large."))
		}
		return r.Done(r.URL(), "Saved "+r.Value("title"))
	}
	remove := func(r *page.Request) error {
		if !r.Confirmed() {
			return r.Ask(page.Question{Title: "Delete it?", Button: "Delete", Effects: []string{"All of it will go."}, Back: r.ClassURL()})
		}
		return r.Done(r.ClassURL(), "Deleted.")
	}
	upload := func(r *page.Request) error {
		uploads, err := r.Uploads("file")
		if err != nil {
			return err
		}
		return r.Download(uploads[0].Name, "text/plain", uploads[0].Data)
	}
	return page.Area{Routes: []page.Route{
		{Pattern: "GET /", Handle: show},
		{Pattern: "GET /classes/{class}", Handle: show},
		{Pattern: "GET /login", Public: true, Handle: func(r *page.Request) error { return r.Show(sample, "Next is "+r.Next()+" then") }},
		{Pattern: "GET /broken", Handle: func(*page.Request) error { return errors.New("a secret path") }},
		{Pattern: "POST /save", Action: "save", Handle: save, Form: show},
		{Pattern: "POST /upload", Action: "upload", Handle: upload, Form: show},
		{Pattern: "POST /classes/{class}/delete", Action: "delete", Handle: remove},
	}}
}

func sampleSite(t *testing.T, changes ...func(*page.Options, *web.Server)) *pagetest.Site {
	return pagetest.NewWith(t, func(o page.Options, server *web.Server) {
		for _, change := range changes {
			change(&o, server)
		}
		server.Pages = []web.Pages{page.NewFrame(o, sampleArea())}
	})
}

func TestABadFormKeepsWhatWasTypedAndNamesTheField(t *testing.T) {
	site := sampleSite(t)
	browser := site.As(site.NewTeacher())
	browser.Get("/").Want(http.StatusOK, `value="First"`, `name="chat" checked`, `value="s" selected`)
	browser.Post("/save", "title", hostile, "pass", "four-secret-words", "notes", "two\nlines", "chat", "", "size", "l", "side", "e").
		Want(http.StatusUnprocessableEntity, "Size : That is too large.", `name="size" aria-describedby="field-with-mistake-notes" aria-invalid="true"`,
			`value="&#34;&gt;&lt;script&gt;`, "two\nlines", `value="l" selected`, `value="e" checked`).
		Lacks(`value=""><script>`, "four-secret-words", `name="chat" checked`)
}

func TestAMessageIsShownOnceAndAsText(t *testing.T) {
	site := sampleSite(t)
	browser := site.As(site.NewTeacher())
	shown := browser.Post("/save", "title", hostile).Want(http.StatusOK, "Saved "+hostile)
	if strings.Contains(shown.Body, hostile) {
		t.Error("the message is not escaped")
	}
	browser.Get("/").Lacks("Saved")
	if long := browser.Post("/save", "title", "e"+strings.Repeat("\u0301", 9000)).Want(http.StatusOK, "Saved"); len(long.Body) > 9000 {
		t.Error("a long message is not cut to fit in a cookie")
	}
}

func TestOnlyWhatIsDoneOrTriedIsAudited(t *testing.T) {
	site := sampleSite(t)
	teacher := site.NewTeacher()
	site.NewClass(teacher, "7b")
	browser := site.As(teacher)
	browser.Post("/classes/7b/delete", "why", "old").Want(http.StatusOK, "All of it will go.", `name="why" value="old"`, `name="confirmed" value="yes"`)
	if log := site.Log.String(); strings.Contains(log, "web delete") {
		t.Errorf("a question was audited:\n%s", log)
	}
	browser.Post("/classes/7b/delete", "confirmed", "yes").Want(http.StatusOK, "Deleted.")
	browser.Post("/save", "title", "big", "size", "l")
	site.As(site.NewLimitedTeacher("other")).Post("/classes/7b/delete", "confirmed", "yes").Want(http.StatusForbidden)
	for _, entry := range []string{
		`teacher=staff command="web delete" arguments=7b done=true`,
		`teacher=staff command="web save" arguments=big done=false`,
		`teacher=other command="web delete" arguments=7b done=false`,
	} {
		if log := site.Log.String(); !strings.Contains(log, entry) {
			t.Errorf("the log lacks %s:\n%s", entry, log)
		}
	}
}

func TestUploadsHaveLimits(t *testing.T) {
	site := sampleSite(t)
	browser := site.As(site.NewTeacher())
	largest := strings.Repeat("x", files.MaxSize)
	sent := browser.Upload("/upload", "file", map[string]string{"../é;.txt": largest})
	if name := sent.Header.Get("Content-Disposition"); sent.Body != largest || name != "attachment; filename*=utf-8''%C3%A9%3B.txt" {
		t.Errorf("got %d bytes as %s", len(sent.Body), name)
	}
	browser.Upload("/upload", "file", map[string]string{"a.txt": largest + "x"}).Want(http.StatusUnprocessableEntity, "File : a.txt: the file is larger than 1 MiB")
	browser.Upload("/upload", "file", map[string]string{"a.txt": strings.Repeat(largest, 16)}).Want(http.StatusUnprocessableEntity, "too much to send")
	many := map[string]string{}
	for i := range 1001 {
		many[strconv.Itoa(i)] = "x"
	}
	browser.Upload("/upload", "file", many).Want(http.StatusUnprocessableEntity, "too many files")
	browser.Upload("/upload", "file", nil).Want(http.StatusUnprocessableEntity, "File : Choose a file first.")
}

func TestErrorsHaveTheirOwnPages(t *testing.T) {
	site := sampleSite(t)
	browser := site.As(site.NewTeacher())
	browser.Get("/classes/none").Want(http.StatusNotFound, "There is no class with that name.")
	browser.Get("/broken").Want(http.StatusServiceUnavailable).Lacks("a secret path")
}

func TestLoggingInLeadsBackOnlyToATeachersPage(t *testing.T) {
	site := sampleSite(t, func(_ *page.Options, server *web.Server) { server.Root = "/warren" })
	site.Visitor().Get("/classes/7b?sort=name").Want(http.StatusOK, "Next is /warren/teacher/classes/7b?sort=name then", `href="/warren/teacher/assets/teacher.css"`)
	for _, next := range []string{"//example.org", "https://example.org", "/../..", "%25"} {
		site.Visitor().Get("/login?next="+next).Want(http.StatusOK, "Next is /warren/teacher then")
	}
}
