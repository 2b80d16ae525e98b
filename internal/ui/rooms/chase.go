package rooms

import (
	"warren/internal/app/room"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
)

// An announcedTurn is the turn of a chase that the player was last told about.
type announcedTurn struct {
	text string
	// searches is how many searches all the searchers had made by then.
	searches int
	// targetMoved is true if this player is the target, and has moved in that turn.
	targetMoved bool
}

func (r *roomScreen) isTarget() bool {
	standing, _ := r.seat.Standing()
	return standing.Target
}

// pageHasHint reports whether the page shows a searcher's hint, which is then not printed. Printed
// text would go with the next key, and in a chase that key often comes out of turn.
func (r *roomScreen) pageHasHint() bool {
	return r.session.Paged() && r.seat.Course().IsChase() && !r.isTarget()
}

// announceTurn prints whose turn it is, for a player who has no page to show it.
//
// Quick searchers can take their whole turn between two snapshots. The target then
// sees "The target's turn." twice in a row, and only the number of searches shows
// that the second is a new turn.
func (r *roomScreen) announceTurn() {
	now := announcedTurn{text: r.seat.Snapshot.Turn}
	if r.session.Paged() || (now.text == r.turn.text && !r.turn.targetMoved) {
		return
	}
	for _, player := range r.seat.Snapshot.Players {
		now.searches += player.Moves
	}
	if now.text == r.turn.text && now.searches == r.turn.searches {
		return
	}
	r.turn = now
	if now.text != "" {
		r.session.Print(styled.Text(styled.Hint, now.text))
	}
}

// warnTarget tells the target where the nearest searcher is, when their turn begins.
func (r *roomScreen) warnTarget() {
	view, playing := r.seat.View()
	targetsTurn := r.seat.Snapshot.Turn == room.TargetsTurn
	if playing && r.isTarget() && targetsTurn && !r.targetWarned {
		r.session.Print(styled.Text(styled.Hint, view.Message+controls.Wording(r.session, " Move, or type stay.", " Move, or stay.")))
	}
	r.targetWarned = targetsTurn
}

// announceFollowedHint prints each hint of the searcher whom a watcher follows, if they have no page to show it.
func (r *roomScreen) announceFollowedHint() {
	view, following := r.seat.View()
	if following && r.seat.IsWatcher() && !r.session.Paged() && view.Moves != r.followedMoves {
		r.session.Print(styled.Text(styled.Hint, view.Message))
	}
	r.followedMoves = view.Moves
}
