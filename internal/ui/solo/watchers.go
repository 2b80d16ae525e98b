package solo

import (
	"fmt"

	"warren/internal/text/styled"
)

// A watchable is a player whom others can watch. One who plays without a server is not.
type watchable interface{ Watchers() int }

// followWatchers tells the player when the number who are watching changes. A page has it in its title.
func (g *gameScreen) followWatchers() {
	player, ok := g.screens.player.(watchable)
	if !ok {
		return
	}
	told := g.watchers
	g.watchers = player.Watchers()
	if g.watchers != told && !g.session.Paged() {
		g.session.Print(styled.Textf(styled.Quiet, "Watching you: %d.", g.watchers))
	}
}

func (g *gameScreen) pageTitle() string {
	if g.watchers == 0 {
		return g.title
	}
	return fmt.Sprintf("%s (%d watching)", g.title, g.watchers)
}
