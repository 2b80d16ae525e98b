package controls

import (
	"cmp"

	"warren/games"
	"warren/internal/app/records"
	"warren/internal/play/attempt"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/session"
)

// Verdict says how a game that was won or lost went.
func Verdict(record attempt.Record) styled.Line {
	moves, shortest := render.Count(record.Moves, "move"), record.Entry.Shortest
	switch {
	case record.Status == games.Won && record.Entry.HasItems():
		return styled.Textf(styled.Good, "Congratulations, you won with %s, in %s! The shortest is %d.", render.Count(record.Points, "point"), moves, shortest)
	case record.Status == games.Lost:
		return styled.Textf(styled.Warning, "Game over: you lost after %s.", moves)
	case record.Moves == shortest:
		return styled.Textf(styled.Good, "Congratulations, you won in %s! The shortest is %d: perfect.", moves, shortest)
	}
	return styled.Textf(styled.Good, "Congratulations, you won in %s! The shortest is %d.", moves, shortest)
}

// GuestGamesDoNotCount is for someone who has played as a guest, and then logged in.
var GuestGamesDoNotCount = styled.Text(styled.Warning, "A game in which a guest has moved never counts for an assignment. If it is one, play it again from the start.")

// Receipt says whether a win was recorded, or that a game could not be saved. It
// returns no lines for any other receipt.
func Receipt(s *session.Session, r records.Receipt) []styled.Line {
	var line styled.Line
	switch {
	case r.Deferred:
		line = styled.Text(styled.Warning, "This game was not saved yet: the server cannot write its records. It will keep trying. Tell your teacher.")
	case r.Failed:
		line = styled.Text(styled.Warning, "This game was not saved: the server cannot write its records. Tell your teacher.")
	case r.Game.Status != games.Won:
		return nil
	case !r.Owner.Named:
		line = styled.Text(styled.Quiet, "Not recorded, as you are a guest. "+Wording(s, "Type name NAME", "Take a name")+" now to keep it.")
	case r.Game.Unranked:
		line = ReplayOffer(s, "Recorded for "+r.Owner.Name+", but not ranked. ", r.Game.ID)
	default:
		line = ReplayOffer(s, "Recorded for "+r.Owner.Name+". ", r.Game.ID)
	}
	if r.Owner.Named && r.Game.AsGuest {
		return []styled.Line{line, GuestGamesDoNotCount}
	}
	lines := []styled.Line{line}
	for _, short := range r.Shortfalls {
		a := short.Assignment
		lines = append(lines, styled.Textf(styled.Warning, "%s for %s is not yet done: %s. To try again: %s",
			cmp.Or(a.Task, a.Name), short.ClassName, short.Cause, a.Command()).Offering(a.Command()))
	}
	return lines
}

// ReplayOffer returns a line that says how to watch a recorded game, after some other text.
func ReplayOffer(s *session.Session, before, id string) styled.Line {
	return styled.Text(styled.Quiet, before+Wording(s, "To watch it: replay "+id, "Watch the replay.")).Offering("replay " + id)
}

// PrintReceipt prints [Receipt], and links to the replay of a game that was recorded as won or lost.
// A player who can tap finds the link on the replay's screen.
func PrintReceipt(s *session.Session, r records.Receipt) {
	s.Print(Receipt(s, r)...)
	if ended := r.Game.Status == games.Won || r.Game.Status == games.Lost; ended && r.Owner.Named && !r.Failed {
		PrintForTyping(s, ReplayLink(s, r.Game.ID)...)
	}
}

// OutOfMoves says that a game was stopped at the limit on moves.
func OutOfMoves(limit int) string {
	return "This game has reached the limit of " + render.Count(limit, "move") + ", and is over."
}
