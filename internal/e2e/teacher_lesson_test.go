package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/playtest/browser"
)

// dropFile is a step that drops a file on the page, as from a file manager.
func dropFile(name, text string) chromedp.Action[chromedp.Void] {
	return chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%q], %q));
		document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
	}`, text, name))
}

func TestATeacherDropsInARosterAndRunsALessonOnAPhone(t *testing.T) {
	t.Parallel()
	server := startProcess(t, t.TempDir())
	teacher := webPlayer{t, browser.OpenOn(t, browser.Phone, server.site()+invitationPath.FindString(server.printed.String()))}
	teacher.do(chromedp.SendKeys(`[name="name"]`, "Ms Abel")).follow("Get my pass", "Go to my classes").suitsEveryone("home")
	teacher.do(chromedp.SendKeys(`[name="name"]`, "7b")).follow("Make the class").suitsEveryone("roster")
	teacher.load(dropFile("7b.csv", "Name,ID\nAnn Lee,1\nBo Papadopoulos-Featherstonehaugh,2\n")).see("2 new").suitsEveryone("preview")
	teacher.follow("Import").suitsEveryone("slips")
	slip := teacher.value(`document.body.innerText.match(/login Ann \S+/)[0]`)
	assertEqual(t, "the page that a reload would get", teacher.value("location.pathname"), "/teacher/classes/7b/slips")
	teacher.follow("Go to the class").suitsEveryone("students")
	teacher.follow("Bo Papadopoulos").suitsEveryone("student")
	teacher.follow("Settings").suitsEveryone("settings")

	// A student who arrives appears without a reload, and what the teacher is typing stays.
	teacher.follow("Lesson").see("Nobody is here yet").do(chromedp.SendKeys(`[name="text"]`, "Good morning."))
	ann := server.pipe().Enter(slip)
	teacher.see("Not in a game").follow("Announce")
	ann.Expect("Good morning.")

	teacher.follow("Open a room").see("1 player is in the room").suitsEveryone("lesson")
	ann.Expect("Waiting for Teacher to start")
	teacher.follow("Read chat").see("Nobody has said anything")
	ann.Enter("say <b>hello</b>")
	teacher.see("Ann: <b>hello</b>").suitsEveryone("chat").follow("Mute").see("Ann is muted")
	ann.Enter("say again").Expect("muted")
	teacher.follow("Back to the lesson", "Close the room")
	ann.Expect("The room has closed")
}

func TestALessonsPageRunsARoomFromAnyNode(t *testing.T) {
	t.Parallel()
	c := startCluster(t)
	var sites []string
	for _, node := range c.nodes {
		sites = append(sites, "http://"+balance(t, node)["Web"])
	}
	jar, err := cookiejar.New(nil)
	playtest.Check(t, err)
	post := func(node int, path string, form url.Values) string {
		t.Helper()
		response, err := (&http.Client{Jar: jar}).PostForm(sites[node]+path, form)
		playtest.Check(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		playtest.Check(t, err)
		assertEqual(t, "the status of "+path, response.StatusCode, http.StatusOK)
		return string(body)
	}
	post(0, invitationPath.FindString(c.teacherSubcommand(slices.Concat([]string{"invite", "abel"}, databaseFlag(c.flags))...)), nil)
	enrol := regexp.MustCompile(`enrol \w+-\w+`).FindString(post(0, "/teacher/classes", url.Values{"name": {"7b"}}))
	ann := c.on(2, c.pipe)
	claimName(ann.Player, "Ann")
	ann.Enter(enrol).Expect("7b")

	const rooms = "/teacher/classes/7b/lesson/rooms"
	opened := post(0, rooms, url.Values{"level": {"maze:random"}})
	assertContains(t, opened, "Students brought in: 1")
	room := rooms + "/" + strings.TrimPrefix(regexp.MustCompile(`/room/\w+`).FindString(opened), "/room/")
	assertContains(t, post(1, room+"/start", url.Values{"next-level": {"maze1"}}), "End the race")
	ann.Expect("maze1 starts")
	assertContains(t, post(2, room+"/end", nil), "The host ended the race")
	assertContains(t, post(1, room+"/close", nil), "Play as a class")
	ann.Expect("The room has closed")
}
