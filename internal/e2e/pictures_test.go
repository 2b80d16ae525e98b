package e2e

import (
	"context"
	"flag"
	"fmt"
	"html"
	"image/color"
	"math/rand/v2"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/chromedp/chromedp"

	"warren/games"
	"warren/internal/testkit/playtest"
	"warren/internal/testkit/playtest/browser"
	"warren/mazes"
)

var makePictures = flag.Bool("pictures", false, "make the README's pictures again")

func TestPictures(t *testing.T) {
	if !*makePictures {
		t.Skip("only with -pictures")
	}
	const columns, rows = 96, 26
	entry, err := mazes.Shipped().Find("maze6", games.Maze)
	playtest.Check(t, err)
	server := startServer(t)
	host := server.connect(playtest.Login{Term: "xterm-256color", Width: columns, Height: rows})
	host.See("warren>")
	code := hostRoom(host.Player, entry.Name)
	racers := joinGuests(server, code, 8)
	page := browser.Open(t, "about:blank", 1600, 900)
	student := webPlayer{t, browser.OpenOn(t, browser.Chromebook, server.site())}.see("Maze").enter("join " + code).see("10 players")
	host.Enter("start").See("Moves: 0")

	way := entry.Level.Solve()
	host.Enter(formatMoves(way[:len(way)/2]))
	raceUnevenly(entry, racers)
	host.See(" 2. ")
	student.enter(formatMoves(way[:len(way)*2/3])).see(fmt.Sprint("Moves: ", len(way)*2/3)).await("!document.getAnimations().length")
	savePicture(student.tab, t, "../../docs/images/browser.png")
	playtest.Check(t, chromedp.Do(page, chromedp.Navigate(projectorAddress(server, code))))
	awaitProjector(page, t, "2 of 10 finished")
	host.See(fmt.Sprint("Moves: ", len(way)/2))
	savePicture(page, t, "../../docs/images/projector.png")

	screen := "data:text/html;charset=utf-8," + url.PathEscape(terminalAsHTML(t, host.Received(), columns, rows))
	savePicture(browser.Open(t, screen, columns*12+48, rows*24+48), t, "../../docs/images/terminal.png")
}

func joinGuests(server *testServer, code string, count int) []*playtest.Player {
	guests := make([]*playtest.Player, count)
	for i := range guests {
		guests[i] = server.pipe().Player
		guests[i].Enter("join " + code).Expect("If you drop")
	}
	return guests
}

// raceUnevenly has two racers win. The rest go part of the way, and then wander.
func raceUnevenly(entry mazes.Entry, racers []*playtest.Player) {
	random, way := rand.New(rand.NewPCG(1, 2)), entry.Level.Solve()
	moves := make([]int, len(racers))
	for i, racer := range racers {
		route := way
		if i >= 2 {
			known := len(way) * (i - 1) / len(racers)
			route = way[:known:known]
			for range len(way) / 4 {
				view := games.Play(entry.Level, route).View(games.ViewOptions{})
				for _, n := range random.Perm(len(view.Exits)) {
					if view.Board.At(view.Position.Toward(view.Exits[n])) == games.Floor {
						route = append(route, games.Move(view.Exits[n]))
						break
					}
				}
			}
		}
		racer.Expect("Get ready")
		racer.Enter(formatMoves(route))
		moves[i] = len(route)
	}
	for i := 2; i < len(racers); i++ {
		racers[i].Expect(fmt.Sprint("Moves: ", moves[i]))
	}
}

func formatMoves(actions []games.Action) string {
	var letters strings.Builder
	for _, action := range actions {
		letters.WriteString(string(action.Direction))
	}
	return letters.String()
}

func savePicture(page context.Context, t *testing.T, path string) {
	t.Helper()
	picture, err := chromedp.Run(page, chromedp.CaptureScreenshot())
	playtest.Check(t, err)
	if len(picture) > 200_000 {
		t.Errorf("%s has %d bytes, which is too many for a README", path, len(picture))
	}
	playtest.Check(t, os.WriteFile(path, picture, 0o644))
}

// terminalAsHTML draws what a terminal would show, in a dark theme.
func terminalAsHTML(t *testing.T, output string, columns, rows int) string {
	t.Helper()
	theme := map[color.Color]string{
		ansi.Black: "#10151c", ansi.Green: "#56d68a", ansi.Yellow: "#ffc24b",
		ansi.Blue: "#35507a", ansi.Magenta: "#e59bff", ansi.Cyan: "#6fd3e8",
	}
	emulator := vt.NewEmulator(columns, rows)
	_, err := emulator.WriteString(output)
	playtest.Check(t, err)
	var page strings.Builder
	page.WriteString(`<body style="margin:24px;background:#10151c;color:#e6edf3;font:20px/24px monospace;display:grid;`)
	fmt.Fprintf(&page, `grid:repeat(%d,24px)/repeat(%d,12px)">`, rows, columns)
	for i := range rows * columns {
		cell := emulator.CellAt(i%columns, i/columns)
		fmt.Fprintf(&page, `<span style="color:%s;background:%s">%s</span>`, theme[cell.Style.Fg], theme[cell.Style.Bg], html.EscapeString(cell.Content))
	}
	return page.String()
}
