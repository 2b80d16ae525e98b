package solo

import (
	"strings"

	"warren/games"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
)

// A pausable is a player whom a teacher can pause. One who plays without a server is not.
type pausable interface {
	// PauseNotice returns a message that says which pauses hold the player, or "" if none does.
	PauseNotice() string
}

// ShowsPause reports whether the player is in a game whose page says that they are paused,
// so that they need no other notice of it.
func (sc *Screens) ShowsPause() bool {
	g := sc.current
	return g != nil && g.session.CanDraw() && g.pauseNotice() != ""
}

// pauseNotice returns the message to show in place of the game, or "" if the game may be
// seen. A game is hidden because its clock has stopped, so one that is over is not.
func (g *gameScreen) pauseNotice() string {
	if player, ok := g.screens.player.(pausable); ok && g.game.View().Status == games.Playing {
		return player.PauseNotice()
	}
	return ""
}

// followPause hides the game if a pause has begun, and shows it again if the pause has ended.
func (g *gameScreen) followPause() {
	hidden := g.pauseNotice() != ""
	if hidden == g.hidden {
		return
	}
	g.setHidden(hidden)
	switch {
	case hidden:
		g.session.Dismiss() // a manhunt's hint is below the page
	case !g.introduced:
		g.introduce()
	case g.session.CanDraw(): // the pause's page wiped a story's text, or the hint
		g.narrator.Look(g.game.View(), "look")
	}
}

// setHidden chooses the screen's page. A story has a page only while it is hidden.
func (g *gameScreen) setHidden(hidden bool) {
	g.hidden = hidden
	switch {
	case hidden:
		g.screen.Page = g.pausePage
	case g.style.Layout == render.StoryLayout:
		g.screen.Page = nil
	default:
		g.screen.Page = g.page
	}
}

func (g *gameScreen) pausePage(size styled.Size) []styled.Line {
	page := []styled.Line{styled.Text(styled.Title, g.title), nil}
	if g.session.CanTap() {
		return append(page, controls.PauseLine(g.session, g.pauseNotice()))
	}
	for sentence := range strings.SplitAfterSeq(g.pauseNotice(), ". ") {
		page = append(page, styled.Prose(styled.Warning, strings.TrimSpace(sentence), size.Width)...)
	}
	return page[max(len(page)-size.Height, 0):] // in a very small window, the title goes first
}
