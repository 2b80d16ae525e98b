package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/chromedp"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/playtest/browser"
	"warren/internal/testkit/servicetest"
)

func TestATeacherAddsLevelsOverHTTPSAndIsOnlyAGuestOnThePlayingPage(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	certFile, keyFile := servicetest.WriteCertificate(t, folder, "localhost")
	server := startProcess(t, t.TempDir(), "--tls-cert", certFile, "--tls-key", keyFile)
	site := "https://" + server.listening["Web"]

	teacher := webPlayer{t, browser.OpenOn(t, browser.Phone, "about:blank")}
	_, err := chromedp.Call(teacher.tab, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true})
	playtest.Check(t, err)
	teacher.do(chromedp.Navigate(regexp.MustCompile(`https://\S+/teacher/invite/\S+`).FindString(server.printed.String())))
	teacher.do(chromedp.SendKeys(`[name="name"]`, "Ms Abel")).follow("Get my pass")

	upload := func(text string) webPlayer {
		file := filepath.Join(folder, "burrow.txt")
		playtest.Check(t, os.WriteFile(file, []byte(text), 0o600))
		return teacher.do(chromedp.SetUploadFiles(`[name="files"]`, []string{file})).follow("Check and save")
	}
	teacher.follow("Levels").suitsEveryone("own-levels")
	upload("XXXXXX\nXS   E\nX S  X\nXXXXXX\n").see("burrow.txt, line 3, column 3").suitsEveryone("level-mistake")
	upload("XXXXXX\nXS   E\nXXXXXX\n").see("Saved burrow.")

	assertContains(t, sendAndEnd(server.pipe(), "name Ann\npublish shed\nXXXXX\nXS  E\nXXXXX\n"), "Published by/Ann/shed")
	teacher.follow("Students' levels").suitsEveryone("published").follow("by/Ann/shed").see("XS  E").suitsEveryone("review")
	teacher.follow("Approve").see("Approved by/Ann/shed.")

	teacher.do(chromedp.Navigate(site)).see("warren>").enter("class new 7b").see("for teachers only")
	teacher.enter("play burrow", "eeee").see("won in 4 moves")
}

func TestTheTeachersPagesExplainHTTPSBehindAPlainProxy(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	visitor := webPlayer{t, browser.OpenOn(t, browser.Phone, "about:blank")}
	_, err := chromedp.Call(visitor.tab, network.SetExtraHTTPHeaders, network.SetExtraHTTPHeadersParams{Headers: network.Headers{"X-Forwarded-Proto": "http"}})
	playtest.Check(t, err)
	visitor.do(chromedp.Navigate(server.site()+"/teacher")).see("need a private connection", "--tls-cert").suitsEveryone("exposed")
}
