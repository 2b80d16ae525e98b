package browser

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"warren/internal/testkit/playtest"
)

// A Firefox is one tab of a real, headless Firefox, driven by WebDriver BiDi. Any error fails the test.
type Firefox struct {
	t        testing.TB
	ctx      context.Context
	socket   *websocket.Conn
	tab      string
	commands int
}

// An object is part of a command, as https://www.w3.org/TR/webdriver-bidi/ defines them.
type object map[string]any

// With no names to look up, Firefox can reach only a page that is given by its IP address.
const firefoxPreferences = `user_pref("network.dns.disabled", true);`

// OpenFirefox loads a page in a new Firefox, which is closed when the test ends. Without firefox-esr the
// test is skipped, or fails in CI.
func OpenFirefox(t testing.TB, device Device, url string) *Firefox {
	t.Helper()
	ctx, giveUp := context.WithTimeout(context.Background(), timeout)
	t.Cleanup(giveUp)
	socket, _, err := websocket.Dial(ctx, startFirefox(ctx, t)+"/session", nil)
	playtest.Check(t, err)
	socket.SetReadLimit(-1) // a screenshot is one message
	t.Cleanup(func() {
		_ = wsjson.Write(ctx, socket, object{"id": 0, "method": "browser.close", "params": object{}})
		_ = socket.CloseNow()
	})

	f := &Firefox{t: t, ctx: ctx, socket: socket}
	call[struct{}](f, "session.new", object{"capabilities": object{}})
	f.tab = call[struct{ Context string }](f, "browsingContext.create", object{"type": "tab"}).Context
	call[struct{}](f, "browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": device.Width, "height": device.Height}})
	f.Navigate(url)
	return f
}

// startFirefox returns the address at which the new browser takes commands.
func startFirefox(ctx context.Context, t testing.TB) string {
	t.Helper()
	path, err := exec.LookPath("firefox-esr")
	playtest.Require(t, err)
	profile := t.TempDir()
	playtest.Check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600))
	command := exec.CommandContext(ctx, path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	command.Env = append(os.Environ(), "HOME="+profile)
	output, err := command.StderrPipe()
	playtest.Check(t, err)
	playtest.Check(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() }) // ctx kills it if it does not close when asked

	var said strings.Builder
	for lines := bufio.NewScanner(io.TeeReader(output, &said)); lines.Scan(); {
		if address, found := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); found {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return address
		}
	}
	t.Fatalf("Firefox did not start:\n%s", &said)
	return ""
}

// call runs a command, and returns its result. No events are asked for, so the next message is the answer.
func call[Result any](f *Firefox, method string, params object) Result {
	f.t.Helper()
	f.commands++
	playtest.Check(f.t, wsjson.Write(f.ctx, f.socket, object{"id": f.commands, "method": method, "params": params}))
	var answer struct {
		Result         Result
		Error, Message string
	}
	playtest.Check(f.t, wsjson.Read(f.ctx, f.socket, &answer))
	if answer.Error != "" {
		f.t.Fatalf("%s: %s: %s", method, answer.Error, answer.Message)
	}
	return answer.Result
}

// Navigate loads a page.
func (f *Firefox) Navigate(url string) {
	f.t.Helper()
	call[struct{}](f, "browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"})
}

// Value returns the value of a JavaScript expression, as a string.
func (f *Firefox) Value(expression string) string {
	f.t.Helper()
	outcome := call[struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}](f, "script.evaluate", object{"expression": "String(" + expression + ")", "target": object{"context": f.tab}, "awaitPromise": false})
	if outcome.ExceptionDetails != nil {
		f.t.Fatalf("%s: %s", expression, outcome.ExceptionDetails.Text)
	}
	return outcome.Result.Value
}

// See waits until the page shows a text.
func (f *Firefox) See(text string) {
	f.t.Helper()
	playtest.Eventually(f.t, "Firefox shows "+text, func() bool { return strings.Contains(f.Value("document.body.innerText"), text) })
}

// These keys are given to [Firefox.Type] by WebDriver's codes for them.
const (
	FirefoxTab   = "\ue004"
	FirefoxEnter = "\ue007"
	FirefoxLeft  = "\ue012"
	FirefoxUp    = "\ue013"
	FirefoxRight = "\ue014"
	FirefoxDown  = "\ue015"
)

// Type presses keys, one after another.
func (f *Firefox) Type(keys string) {
	f.t.Helper()
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	f.perform("key", actions...)
}

// Click finds a button as [Tap] does, and clicks it with the mouse.
func (f *Firefox) Click(label string) {
	f.t.Helper()
	quoted, err := json.Marshal(label)
	playtest.Check(f.t, err)
	var middle *struct{ X, Y float64 }
	playtest.Eventually(f.t, "Firefox shows the button "+label, func() bool {
		playtest.Check(f.t, json.Unmarshal([]byte(f.Value("JSON.stringify(("+findButton+")("+string(quoted)+"))")), &middle))
		return middle != nil
	})
	f.perform("pointer", object{"type": "pointerMove", "x": int(middle.X), "y": int(middle.Y)},
		object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

func (f *Firefox) perform(source string, actions ...object) {
	f.t.Helper()
	call[struct{}](f, "input.performActions", object{"context": f.tab, "actions": []object{{"type": source, "id": source, "actions": actions}}})
}

// Screenshot returns a picture of the page, as a PNG file.
func (f *Firefox) Screenshot() []byte {
	f.t.Helper()
	return call[struct{ Data []byte }](f, "browsingContext.captureScreenshot", object{"context": f.tab}).Data
}
