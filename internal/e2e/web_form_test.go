package e2e

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"warren/internal/testkit/playtest"
)

// saved writes a file in a new folder, and returns its path.
func saved(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	playtest.Check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// chooseFiles answers the open form's file picker.
func (p webPlayer) chooseFiles(paths ...string) webPlayer {
	p.t.Helper()
	return p.await(`!!document.querySelector("#file")`).do(chromedp.SetUploadFiles("#file-choice", paths))
}

func (p webPlayer) awaitDraft(text string) webPlayer {
	p.t.Helper()
	return p.await(fmt.Sprintf(`document.querySelector("#file-text")?.value === %q`, text))
}

func (p webPlayer) awaitNoForm() {
	p.t.Helper()
	p.await(`!document.querySelector("#file")`)
}

func TestAStoryIsCheckedAsItIsWritten(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	const start, end = "# Porch\nIt is raining.\nnorth: Hal", "l\n# Hall (victory)\nIt is <b>dry</b>.\n"
	keys := strings.NewReplacer("\n", kb.Enter)
	bo := openPhone(t, server.site()).see("Maze").enter("publish").see("You are a guest")
	bo.enter("name Bo").see("You are Bo.").tap("More", "Make a level").see("Its name").screenshots("form-empty")
	bo.do(chromedp.Focus("#file-name"), chromedp.KeyEvent("shed"+kb.Tab+keys.Replace(start+end[1:])))
	bo.see("Line 3:").screenshots("form-mistake").tap("Publish").see("Line 3:").tap("Line 3:")
	bo.do(chromedp.KeyEvent("l")).see("It works", "1 move")

	// The draft outlasts a reload, and closing the form.
	bo.do(chromedp.Reload()).awaitDraft(start + end).do(chromedp.KeyEvent(kb.Escape)).awaitNoForm()
	bo.enter("publish").awaitDraft(start + end)
	server.teach("announce Five minutes left")
	bo.see("Five minutes left").screenshots("form-news").tap("Publish").see("Published by/Bo/shed").awaitNoForm()

	bo.screenshots("form-published").tap("Change it").awaitDraft(strings.TrimSpace(start + end)).tap("Close").awaitNoForm()

	// The form does not hide a race.
	host := server.pipe().Player
	code := hostRoom(host, "maze1")
	bo.enter("join "+code, "publish").awaitDraft(start + end)
	server.teach("announce Get ready")
	bo.see("Get ready").screenshots("form-room")
	host.Enter("start")
	bo.awaitNoForm()
	bo.enter("logout").await(`!JSON.stringify(sessionStorage).includes("raining")`)
}

func TestALevelIsPublishedByChoosingItsFile(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	bo := openPhone(t, server.site()).see("Maze").enter("name Bo", "publish")
	bo.tap("Start from an example").see("It works").screenshots("form-example")
	bo.chooseFiles(saved(t, "old.story", "# Jetty\r\nA caf\xe9.\r\n")).see("Line 2:", "encoding")
	bo.chooseFiles(saved(t, "huge.txt", strings.Repeat("quit\n", 700_000))).see("checked only when you publish it")
	bo.tap("Publish").see("The limit is 1024 KiB")

	asNotepadSavesIt := "\xff\xfe" + strings.Join(strings.Split(strings.ReplaceAll(lockedStory, "\n", "\r\n"), ""), "\x00") + "\x00"
	bo.chooseFiles(saved(t, "my boat.story", asNotepadSavesIt)).awaitDraft(lockedStory).see("It works")
	bo.tap("Publish").see("Published by/Bo/my-boat").enter("published my-boat").see("# Boathouse (victory)")
}

func TestAProgramIsHandedInByChoosingItsFiles(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	server.teach("class new 7b")
	server.teach("assign 7b maze:9x9 --as lab --program 1")
	bo := openPhone(t, server.site()).see("Maze").enter("name Bo", "submit lab").see("Nothing was handed in.")
	server.teach("class add 7b Bo")

	// As keys, these bytes would end the file and the session. They need several messages.
	program, data := "\xef\xbb\xbf\tpass\r\n", strings.Repeat("\x00\xff\x04\x03\nquit\n", 10_000)
	draft := saved(t, "bot.py", "pass\n")
	bo.enter("tasks").tap("Hand it in here").chooseFiles(draft, saved(t, "Bot.java", "class Bot {}"), saved(t, "data.bin", data))
	bo.tap("Hand in").see("Nothing was handed in. ").await(`document.querySelector("#file-notes").innerText.includes("To mix them, use warren submit")`).screenshots("form-files")
	playtest.Check(t, os.Remove(draft))
	bo.tap("Remove Bot.java", "Hand in").see("bot.py cannot be read")
	bo.chooseFiles(saved(t, "bot.py", program)).tap("Hand in")
	bo.see("Handed in version 1", fmt.Sprintf("%x", sha256.Sum256([]byte(program+data)))[:8]).awaitNoForm()

	// A program can also be pasted, and a pause does not stop it.
	bo.enter("submit lab bot.py").awaitDraft("").do(chromedp.Focus("#file-text"), chromedp.KeyEvent("pass")).screenshots("form-paste")
	server.teach("pause")
	bo.tap("Hand in").see("Handed in version 2", "4 bytes")
}

func TestAHandInThatIsLostWithTheLinkCanBeSentAgain(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	server.teach("class new 7b")
	server.teach("assign 7b maze:9x9 --as lab --program 1")
	_, pass := server.namedPlayer("Ann", "7b")
	link := startFlakyLink(t, server)
	ann := openWebPlayer(t, link.address, "/").enter("login Ann " + pass).see("Welcome back")
	ann.enter("submit lab").chooseFiles(saved(t, "bot.py", "pass\n")).see("5 bytes")
	link.silence(toServer)
	ann.tap("Hand in").see("Reconnecting")
	link.cut(server)
	link.restore()
	ann.await(`/try again|nothing was sent/.test(document.querySelector("#file-notes").innerText)`).tap("Hand in").see("Handed in version 1")
}
