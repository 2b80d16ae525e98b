package e2e

import (
	"strings"
	"testing"

	"warren/internal/testkit/playtest/browser"
)

func TestALevelIsWrittenAndWonInFirefox(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	f := browser.OpenFirefox(t, browser.Chromebook, server.site())
	f.See("Maze")
	f.Click("Log in")
	f.Click("I am new")
	f.Type("Ann" + browser.FirefoxEnter)
	f.Click("I have written it down")

	f.Type("publish shed" + browser.FirefoxEnter)
	f.See("Make a level")
	maze := strings.ReplaceAll("XXXXX\nXS  X\nXXX X\nXE  X\nXXXXX", "\n", browser.FirefoxEnter)
	f.Type(strings.Repeat(browser.FirefoxTab, 4) + maze) // past two buttons and the name
	f.See("shortest win is 6 moves")
	saveScreenshot(t, "firefox-form", f.Screenshot)
	f.Click("Publish")
	f.See("Published by/Ann/shed")

	f.Type("play by/Ann/shed" + browser.FirefoxEnter)
	f.See("Moves: 0")
	f.Type(browser.FirefoxRight + browser.FirefoxRight + browser.FirefoxDown)
	f.See("Moves: 3")
	assertEqual(t, "whether the board is drawn", f.Value(`document.querySelector("#stage canvas, #stage svg").checkVisibility()`), "true")
	saveScreenshot(t, "firefox-maze", f.Screenshot)
	f.Navigate(server.site()) // the game outlasts a reload
	f.See("Moves: 3")
	f.Type(browser.FirefoxDown + browser.FirefoxLeft + browser.FirefoxLeft)
	f.See("won in 6 moves")
	f.Click("Log out")
	f.See("You are logged out.")
}
