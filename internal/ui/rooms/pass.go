package rooms

import (
	"time"

	"warren/internal/app/room"
	"warren/internal/text/styled"
)

// A pass is shown only once, and a room redraws the whole screen when a round starts. So a
// room keeps a new pass in view until the next round has been played.

// passReadingTime is how long a player may still be copying a new pass down, when a teacher pulls them into a room.
const passReadingTime = 2 * time.Minute

type newPass struct {
	name, pass string
	given      time.Time
	// played is true once a round has finished since the pass was given.
	played bool
}

// ShowPass has a new pass kept in view in the room that the player is in, or is soon pulled into.
func (sc *Screens) ShowPass(name, pass string) {
	sc.pass = &newPass{name: name, pass: pass, given: time.Now()}
}

// lines returns the reminder of the pass, or nothing if p is nil.
func (p *newPass) lines() []styled.Line {
	if p == nil {
		return nil
	}
	return []styled.Line{styled.Text(styled.Warning, "Write this down: ").And(styled.Key, "login "+p.name+" "+p.pass)}
}

// followPass takes the pass off the screen when a second round begins.
func (r *roomScreen) followPass(now stage) {
	switch pass := r.screens.pass; {
	case pass == nil:
	case pass.played && now.round != r.shown.round:
		r.screens.pass = nil
	case now.phase == room.Finished && r.shown.phase.Underway():
		pass.played = true
	}
}
