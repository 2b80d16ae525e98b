package app

import "warren/internal/app/moderation"

// PauseNotice returns the message that tells a paused player which pauses hold them, or ""
// if they are not paused. It reads no database, so a screen may call it at every redraw.
func (p *Player) PauseNotice() string {
	switches := p.connection.Pauses()
	if len(switches) == 0 {
		return ""
	}
	notice := "Paused by the teacher."
	if len(p.seats) == 0 { // a room's clock runs on while any of its players is not paused
		notice += " The clock has stopped."
	}
	return notice + " The pause is for " + moderation.NamePauses(switches, p.current.Classes).String() + "."
}

// followPauses tells the player's room if they have been paused or unpaused since the last
// call. It returns a notice if that has happened, or if different pauses hold them.
func (p *Player) followPauses() (_ Notice, changed bool) {
	otherPauses := p.connection.TakePauseChange()
	text := p.PauseNotice()
	paused, wasPaused := text != "", p.wasPaused
	if paused != wasPaused {
		p.wasPaused = paused
		p.updateSeats()
	}
	if paused {
		return Notice{Paused, text}, !wasPaused || otherPauses
	}
	return Notice{Kind: Unpaused}, wasPaused
}
