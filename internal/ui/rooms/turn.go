package rooms

import (
	"warren/internal/text/styled"
)

// A turn is what a player was last told of whose turn it is in a chase.
type turn struct {
	text     string
	searches int
	// taken is set once the target has moved in it.
	taken bool
}

// announceTurn serves those with no page to show the turn. Quick searchers can
// take theirs between two snapshots, so the same words may be news to the target.
func (v *visit) announceTurn() {
	now := turn{text: v.seat.Snapshot.Turn}
	if v.session.Paged() || (now.text == v.turn.text && !v.turn.taken) {
		return
	}
	for _, player := range v.seat.Snapshot.Players {
		now.searches += player.Moves
	}
	if now.text == v.turn.text && now.searches == v.turn.searches {
		return
	}
	if v.turn = now; now.text != "" {
		v.session.Print(styled.Text(styled.Hint, now.text))
	}
}
