package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"warren/internal/testkit/playtest/browser"
)

// These are expressions for the rectangles of parts of the play page.
const (
	stageBox  = `stage.getBoundingClientRect()`
	boardBox  = `document.querySelector("#board").getBoundingClientRect()`
	rabbitBox = `document.querySelector("#markers .main").getBoundingClientRect()`
)

// awaitInside waits until one rectangle lies within another, to the nearest pixel.
func (p webPlayer) awaitInside(inner, outer string) {
	p.t.Helper()
	p.await(fmt.Sprintf(
		`((a, b) => a.width > 0 && a.left > b.left - 1 && a.top > b.top - 1 && a.right < b.right + 1 && a.bottom < b.bottom + 1)(%s, %s)`, inner, outer))
}

func (p webPlayer) awaitLabel(text string) webPlayer {
	p.t.Helper()
	return p.await(fmt.Sprintf(`!stage.hidden && stage.querySelector("[role=img]").ariaLabel.includes(%q)`, text))
}

func TestABoardFillsEachScreenAndMovesByPadSwipeAndKey(t *testing.T) {
	t.Parallel()
	p := webPlayer{t, browser.OpenOn(t, browser.Phone, startServer(t).site())}.see("Maze")
	p.enter("play maze8").see("Moves: 0")
	for device, leastSide := range map[browser.Device]int{browser.Phone: 350, browser.PhoneSideways: 300, browser.Chromebook: 560} {
		p.do(device.Emulate()).await(fmt.Sprintf("innerWidth == %d && %s.width >= %d", device.Width, boardBox, leastSide))
		p.awaitInside(boardBox, stageBox)
		for _, part := range []string{"stage", "pad", "entry"} {
			p.awaitInside(part+".getBoundingClientRect()", "new DOMRect(0, 0, innerWidth, innerHeight)")
		}
	}

	p.do(browser.Phone.Emulate()).enter("play maze1").awaitLabel("You are at row 1, column 1. Open: east.")
	p.do(browser.Tap("Right")).see("Moves: 1")
	// One stroke goes a long way east, and then turns south.
	p.do(browser.Swipe([2]float64{60, 120}, [2]float64{160, 120}, [2]float64{260, 120}, [2]float64{260, 220})).see("Moves: 3")
	p.do(chromedp.KeyEvent(kb.ArrowDown)).awaitLabel("row 3, column 3")
	p.do(browser.Tap("Left"), browser.Tap("Left")).see("won in 6 moves").await(`!stage.hidden && !pad.checkVisibility()`)

	// A manhunt's screen closes as it is won, but its last picture stays until the next input.
	p.enter("no", "play test1", "eeeennn").see("won in 7 moves").await(`!stage.hidden && markers.textContent == "T"`)
	p.enter("help").await("stage.hidden")
}

func TestALargeMazeFollowsThePlayerWhoGlidesUnlessMotionIsReduced(t *testing.T) {
	t.Parallel()
	server := startServerIn(t, withLevels(t, map[string]string{"hall.txt": corridor(150)}))
	p := webPlayer{t, browser.OpenOn(t, browser.Phone, server.site())}.see("Maze")
	p.enter("play hall").awaitLabel("column 1.").await(boardBox+".width > 2 * innerWidth").awaitInside(rabbitBox, stageBox)
	p.value(`stage.addEventListener("transitionrun", () => (window.glided = true))`)
	for range 12 {
		p.enter("eeeeeeeeee")
	}
	p.awaitLabel("column 121.").await("window.glided === true && !document.getAnimations().length").awaitInside(rabbitBox, stageBox)

	p.do(browser.ReduceMotion()).value("window.glided = false")
	p.enter("e").awaitLabel("column 122.").enter("e").awaitLabel("column 123.")
	assertEqual(t, "the motion", p.value("window.glided || document.getAnimations().length > 0"), "false")
}

func TestAPictureShowsRivalsButNotInFogOrDuringAPause(t *testing.T) {
	t.Parallel()
	const rivals = `[...document.querySelectorAll("#markers span:not(.main)")].map((marker) => marker.textContent).join()`
	server := serveLongHall(t)
	ann := server.pipe().Player
	claimName(ann, "Ann")
	p := webPlayer{t, browser.OpenOn(t, browser.Chromebook, server.site())}.see("Maze")
	p.enter("join " + hostRoom(ann, "hall")).see("Ann")
	ann.Enter("start", "ee")
	p.await(rivals + ` == "A"`)
	assertEqual(t, "the exits shown", p.value("exits.childElementCount"), "1")

	server.teach("pause")
	p.await("stage.hidden")
	server.teach("unpause")
	p.awaitLabel("column 1.").do(chromedp.Reload()).awaitLabel("column 1.").await(rivals + ` == "A"`)

	ann.Enter("end", "set fog on", "rematch").Expect("Get ready")
	p.await("stage.hidden").awaitLabel("column 1.")
	assertEqual(t, "the rivals in fog", p.value(rivals), "")
	assertEqual(t, "the exits shown in fog", p.value("exits.childElementCount"), "0")
}

func TestARunOfMovesGlidesRoundTheWalls(t *testing.T) {
	t.Parallel()
	p := openPhone(t, startServer(t).site()).see("Maze").enter("play maze1").awaitLabel("row 1, column 1.").settle()
	p.value(`markers.firstChild.animate = (cells) => (window.route = cells.map(({ top, left }) =>
		[Math.floor(parseFloat(top) * 5 / 100), Math.floor(parseFloat(left) * 7 / 100)]).join(" "))`)
	p.enter("eessw").awaitLabel("row 3, column 2.")
	assertEqual(t, "the rabbit's route", p.value("window.route"), "1,1 1,2 1,3 2,3 3,3 3,2")
}

func TestEachPlayerOfATeamKeepsTheirFigureInItsReplay(t *testing.T) {
	t.Parallel()
	const figures = `[...markers.children].sort((a, b) => parseFloat(a.style.left) - parseFloat(b.style.left)).map((marker) => marker.textContent).join()`
	server := serveShortHall(t)
	ann, _ := server.namedPlayer("Ann", "")
	bob, _ := server.namedPlayer("Bob", "")
	bob.Enter("join " + hostRoom(ann.Player, "hall --together")).Expect("If you drop")
	ann.Enter("start", "eee").Expect("Ann has reached")
	bob.Enter("eee")
	id := awaitTeamReplay(bob.Player)

	p := openPhone(t, server.site()).see("Maze").enter("replay " + id).seePage("The end").seePage("/replay/" + id)
	p.tap("Step back", "Step back").await(figures + ` == "B,A"`)
	p.do(chromedp.Navigate(server.site() + "/replay/" + id)).see("The team of")
	p.do(chromedp.SendKeys("#step", kb.End+kb.ArrowLeft+kb.ArrowLeft)).await(figures + ` == "B,A"`)
}
