package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// fitsPhone checks that nothing is too wide for the screen, and that no button of a screen is too small for a finger.
func (p webPlayer) fitsPhone(name string) webPlayer {
	p.t.Helper()
	assertEqual(p.t, "the overflow of "+name, p.value(`log.parentNode.scrollWidth - log.parentNode.clientWidth`), "0")
	assertEqual(p.t, "the small buttons of "+name, p.value(`[...document.querySelectorAll("#screen button:enabled, #choices button")]
		.filter((button) => Math.min(button.offsetWidth, button.offsetHeight) < 44).map((button) => button.textContent)`), "")
	return p.screenshots("tap-" + name)
}

// seePage waits for a text in the page that is redrawn in place, and ignores what earlier screens have left.
func (p webPlayer) seePage(text string) webPlayer {
	p.t.Helper()
	return p.await(fmt.Sprintf("page.innerText.includes(%q)", text))
}

const shedStory = `The Shed

Fetch the spade.

# Lawn
The grass is long, and has not been cut since the gardener left for the
seaside. A shed stands to the north.
north: Shed
item: brass key, 2 points: It is warm from the sun.
item: gnome, 1 points: He is fishing.
scenery: grass: It tickles.

# Shed (victory)
needs: brass key: The door is locked.
The spade is here.
`

func TestAPhoneWinsEachGameByTaps(t *testing.T) {
	t.Parallel()
	p := openPhone(t, startServer(t).site()).see("Find your way").fitsPhone("menu")
	p.tap("Maze").see("Choose a maze").fitsPhone("levels").tap("maze1 ").see("Moves: 0").fitsPhone("maze")
	p.tap("Right", "Right", "Down", "Down", "Left", "Left").see("won in 6 moves").fitsPhone("maze-won").tap("Menu")

	p.tap("Manhunt").see("Place yourself").fitsPhone("manhunt-menu").tap("Choose a manhunt", "test1")
	p.tap("Right", "Right", "Right", "Right", "Up").fitsPhone("manhunt").tap("Up", "Up").see("won in 7 moves").fitsPhone("manhunt-won")

	p.tap("Menu", "World", "kite", "North", "East", "North").see("Moves: 3").fitsPhone("world")
	p.tap("Leave").see("keep playing").fitsPhone("world-leave").tap("No, keep playing", "East", "East").see("won in 5 moves").fitsPhone("world-won")
}

func TestAPhoneHandlesAStorysItemsByTaps(t *testing.T) {
	t.Parallel()
	server := startServerIn(t, withLevels(t, map[string]string{"shed.story": shedStory}))
	p := openPhone(t, server.site()).tap("World", "shed").see("left for the seaside").fitsPhone("story")
	p.tap("North").see("The door is locked.").tap("Look at").see("Grass").fitsPhone("story-things").tap("Grass").see("It tickles.")
	const lawnIsDim = `[...log.querySelectorAll(".earlier")].some((line) => line.innerText.includes("The grass is long"))`
	assertEqual(t, "whether the current place is dim", p.value(lawnIsDim), "false")
	assertEqual(t, "the counts of moves", p.value(`log.lastChild.innerText.match(/Moves:/g).length`), "1")
	p.tap("Take gnome").see("Points: 1").tap("Drop", "Gnome").see("Take gnome").tap("Take brass key").see("Points: 2").fitsPhone("story-taken")
	p.tap("North").see("won with 2 points").await(lawnIsDim)
}

func TestAPhoneJoinsRacesAndHostsByTaps(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	ann := server.terminal()
	ann.Enter("name Ann").See("You are now Ann")
	code := hostRoom(ann.Player, "hall")
	p := openPhone(t, server.site()+"/join/"+code).tap("Skip").see("Waiting for Ann").fitsPhone("room")
	ann.Enter("start")
	p.see("Moves: 0").tap("Right").see("Moves: 1").fitsPhone("race").tap("Right", "Right").see("won in 3 moves")
	ann.Enter("eee")
	p.see("You came 1st of 2").fitsPhone("podium")

	p.tap("Leave", "Lobby").see("Choose a room").fitsPhone("lobby").tap("hall").seePage("Room " + code)
	p.tap("Leave", "Join").see("Choose a room to join").fitsPhone("rooms").tap(code).seePage("Room " + code)

	p.tap("Leave", "Host", "Play as a team").see("to play as a team").fitsPhone("host").tap("hall").see("Start when").fitsPhone("hosting")
	p.tap("Settings", "Turn chat off").await(`!choices.innerText.includes("Chat")`).tap("Settings").see("Turn chat on").fitsPhone("settings").tap("Cancel", "Start")
	p.see("Moves: 0").tap("Right", "Right", "Right").see("Rematch").fitsPhone("team-won")
}

func TestListingsFitAPhoneAndTheirRowsCanBeTapped(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	server.teach("class new 7b")
	_, pass := server.namedPlayer("Annabel-Louise", "7b")
	server.teach("assign 7b maze1")
	p := openPhone(t, server.site()).tap("Log in").logIn("Annabel-Louise", pass).await("!account.open")
	p.see("Welcome back").await(`!/a guest|login/.test(log.innerText)`)
	p.tap("Tasks").see("not started").fitsPhone("tasks").tap("play maze1").see("Moves: 0").enter(maze1Solution).see("won in 6 moves")
	p.fitsPhone("task-won").tap("Watch the replay").seePage("Step ").fitsPhone("replay").tap("Leave")
	p.tap("Help").see("Show this list").fitsPhone("help")
	p.tap("Menu").await(`!choices.innerText.includes("Menu")`).tap("More", "Players").see("Doing").fitsPhone("who")
	p.tap("More", "Scores").see("to see its scores").tap("maze1 ").see("(you)").fitsPhone("scores")
	p.tap("More", "My games").await(`log.lastChild.innerText.includes("won")`).fitsPhone("games")
	p.await(`!document.querySelector(".settling")`).do(chromedp.Click(".part:last-child td")).seePage("Step ")
}

func TestButtonsWorkByKeyboardAndNotOnceTheirScreenHasGone(t *testing.T) {
	t.Parallel()
	p := openWebPlayer(t, startServer(t).listening["Web"], "/").see("Find your way")
	p.do(chromedp.Focus("#log button"), chromedp.KeyEvent(kb.Enter)).see("Choose a maze").await("document.activeElement == line")
	assertEqual(t, "the menu's working buttons", p.value(`log.firstChild.querySelectorAll("button:enabled").length`), "0")
	p.do(chromedp.Reload()).see("Choose a maze")
	assertEqual(t, "the same after a reload", p.value(`log.firstChild.querySelectorAll("button:enabled").length`), "0")

	// Both clicks are sent before the server has answered the first.
	p.enter("maze1").see("Moves: 0").value(`choices.lastChild.click(), choices.lastChild.click()`)
	p.see("thanks for playing").enter("help quit").see("Leave the game")
	p.do(chromedp.KeyEvent(strings.Repeat(kb.ArrowUp, 2))).await(`line.value == "maze1"`) // taps are not in the history
}

func TestTappingALevelChoosesItWhateverItsName(t *testing.T) {
	t.Parallel()
	server := startServerIn(t, withLevels(t, map[string]string{"1.txt": corridor(6), "0.txt": corridor(2), "logout.txt": corridor(3), "quit.txt": corridor(4)}))
	p := openPhone(t, server.site())
	// The level called 0 has the number 1 in the list.
	for _, name := range []string{"0", "logout", "quit"} {
		p.tap("Maze", name+" easy").seePage(name + "   Moves").tap("Leave").await("!page.innerText")
	}
}

func TestAPhoneGivesAnItemAndChoosesTheTargetByTaps(t *testing.T) {
	t.Parallel()
	server := startServerIn(t, withLevels(t, map[string]string{"shed.story": shedStory}))
	ann := server.terminal()
	ann.Enter("name Ann").See("You are now Ann")
	p := openPhone(t, server.site()+"/join/"+hostRoom(ann.Player, "shed --together")).tap("Skip").seePage("Waiting for Ann")
	ann.Enter("start")
	p.tap("Take gnome", "Give", "Gnome").see("Cancel").fitsPhone("give").tap("Ann")
	ann.See("gives you")
	p.enter("help").see("Show this list").tap("Back").seePage("The grass is long").tap("More", "Leave")

	p.tap("Host", "Chase").seePage("Room ")
	ann.Enter("leave", "join "+p.value(`page.querySelector(".key").textContent`))
	p.seePage("Ann joined").tap("Settings", "Choose the target", p.value("who.lastElementChild.textContent")).tap("Start")
	p.seePage("You are T").await(`choices.firstChild.textContent == "Stay"`).fitsPhone("chase")

	p.tap("Stay", "Stay", "Stay", "Stay", "More", "End the round").see("Rematch")
}

func TestAPhoneJoinsAClassAndFindsATaskAndItsScores(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	_, code, _ := strings.Cut(server.teach("class new 7b"), "enrol ")
	server.teach("assign 7b hall --fog --as misty")
	_, pass := server.namedPlayer("Ann", "")
	p := openPhone(t, server.site()).tap("Log in").logIn("Ann", pass).await("!account.open")
	p.tap("More", "Join a class").see("has a code").fitsPhone("enrol").enter("WRONG").await(`log.lastChild.querySelector(".warning") != null`)
	p.enter(strings.TrimSpace(code)).see("You are now in 7b").tap("misty: play hall, in fog").seePage("Moves: 0")
	p.tap("Right", "Right", "Right").see("won in 3 moves").tap("Scores").see("Ann (you)").fitsPhone("won-scores")
}

func TestAPhoneWatchesAPlayerAndStartsAnyOfManyLevels(t *testing.T) {
	t.Parallel()
	levels := map[string]string{}
	for n := 10; n < 50; n++ {
		levels[fmt.Sprintf("hall%d.txt", n)] = corridor(n)
	}
	server := startServerIn(t, withLevels(t, levels))
	ann, _ := server.namedPlayer("Ann", "")
	ann.Enter("play hall10").Expect("Moves: 0")
	p := openPhone(t, server.site()).tap("Watch").see("Choose a game to watch").fitsPhone("watch").tap("Ann").seePage("Ann in hall10")
	p.tap("Back", "Host", "hall10", "Other level", "hall40 to hall49", "hall49").seePage("hall49   Moves")
}

func TestPlainModesPadLeavesAGame(t *testing.T) {
	t.Parallel()
	p := openPhone(t, serveShortHall(t).site()).tap("Maze", "hall").seePage("Moves: 0")
	assertEqual(t, "whether the pad has Leave beside a picture", p.value("leave.checkVisibility()"), "false")
	p.tap("Plain mode").see("Plain mode is on").tap("Leave").see("thanks for playing")
}

func TestAPauseIsAPosterAndLeavesNothingBehindAfterTheRace(t *testing.T) {
	t.Parallel()
	server := serveShortHall(t)
	ann := server.terminal()
	ann.Enter("name Ann").See("You are now Ann")
	p := openPhone(t, server.site()+"/join/"+hostRoom(ann.Player, "hall")).tap("Skip").seePage("Waiting for Ann")
	ann.Enter("start")
	p.seePage("Moves: 0")
	server.teach("pause")
	p.await(`page.querySelector(".poster")?.innerText.includes("Paused by the teacher")`).fitsPhone("pause")
	server.teach("unpause")
	p.seePage("Play on!")
	ann.Enter("end")
	p.seePage("Stay for a rematch").await(`!page.innerText.includes("Play on!")`)
}
