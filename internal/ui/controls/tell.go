package controls

import (
	"warren/games"
	"warren/internal/play/attempt"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/session"
)

// Introduce says what a player needs as a game begins.
func Introduce(s *session.Session, title string, kind games.Kind, view games.View) {
	if !s.Paged() {
		s.Print(nil, styled.Text(styled.Title, title))
	}
	switch {
	case kind == games.World:
		words := "map shows where you have been"
		if view.Inventory != nil {
			words = "take and drop items by letter, i lists yours"
		} else if view.Board == nil {
			words = "look reads the place again"
		}
		s.Print(styled.Text(styled.Quiet, "Move with n, e, s or w; "+words+"; q leaves."))
		Narrate(s, kind, view, games.Outcome{})
	case kind == games.Maze && s.Plain():
		s.Print(styled.Text(styled.Quiet, "Reach the exit by moving n, e, s or w. map says where it is, and q leaves."))
		showMap(s, kind, view)
	case kind == games.Maze:
		s.Print(styled.Text(styled.Quiet, "You are P. Reach the exit, E, by moving n, e, s or w. q leaves."))
	case !s.Paged():
		showMap(s, kind, view)
	}
	Report(s, kind, view, games.Outcome{})
}

// Narrate follows each step of a line, so that no place goes unread.
func Narrate(s *session.Session, kind games.Kind, view games.View, outcome games.Outcome) {
	if narrated(s, kind, outcome) {
		if outcome.Message != "" { // how an obstacle was passed
			s.Print(nil)
			s.Print(styled.Prose(styled.Hint, outcome.Message, s.Width())...)
		}
		describe(s, view)
	}
}

// narrated reports whether an outcome is an arrival that Narrate tells of.
func narrated(s *session.Session, kind games.Kind, outcome games.Outcome) bool {
	return kind == games.World && !s.Paged() && !outcome.Refused() && outcome.Event != games.Took && outcome.Event != games.Dropped
}

func describe(s *session.Session, view games.View) {
	s.Print(nil)
	s.Print(render.Place(view, s.Width())...)
}

// Report follows the last step of a line with how the game stands.
func Report(s *session.Session, kind games.Kind, view games.View, outcome games.Outcome) {
	over := view.Status != games.Playing
	if !s.Paged() && !s.Plain() && (kind == games.Maze || (kind == games.Manhunt && over)) {
		s.Print(render.Board(kind, view)...)
	}
	if outcome.Message != "" && !narrated(s, kind, outcome) {
		role := styled.Warning
		if kind == games.World && !outcome.Refused() {
			role = styled.Hint
		}
		s.Print(styled.Prose(role, outcome.Message, s.Width())...)
	}
	if kind == games.Manhunt && !outcome.Refused() {
		s.Print(styled.Text(styled.Hint, view.Message))
	}
	if s.Paged() {
		return
	}
	if s.Plain() {
		s.Print(styled.Text(styled.Normal, render.Sentence(kind, view)+" "+render.Moves(view)))
		return
	}
	s.Print(styled.Text(styled.Quiet, render.Moves(view)))
	if kind == games.Manhunt && !over {
		s.Print(inOneLine(searchMenuRows))
	}
}

// Look answers the words that show the game and change nothing. It reports
// whether word, in lower case, is one.
func Look(s *session.Session, kind games.Kind, view games.View, word string) bool {
	switch {
	case word == "look" && kind == games.World:
		describe(s, view)
	case (word == "i" || word == "inventory") && kind == games.World:
		s.Print(render.Carried(view)...)
	case word == "look":
	case word != "map" && (word != "5" || kind != games.Manhunt):
		return false
	case s.Plain(), kind == games.World, kind == games.Manhunt && !s.Paged():
		showMap(s, kind, view)
	}
	Report(s, kind, view, games.Outcome{})
	return true
}

func showMap(s *session.Session, kind games.Kind, view games.View) {
	if view.Board == nil {
		s.Print(styled.Text(styled.Normal, "This world fits no map. "+render.Sentence(kind, view)))
		return
	}
	if s.Plain() {
		s.Print(styled.Text(styled.Normal, render.Overview(view)))
		return
	}
	s.Print(render.Board(kind, view)...)
	s.Print(inOneLine(render.Legend(kind)))
}

// Puzzled answers a line that means nothing in a game.
func Puzzled(s *session.Session, kind games.Kind, view games.View) {
	if kind == games.Manhunt {
		s.Warn("That is not on the menu.")
		s.Print(inOneLine(searchMenuRows))
	} else {
		s.Warn("That is not a move. Type n, e, s or w, or help.")
	}
	if !s.Paged() {
		s.Print(styled.Text(styled.Quiet, render.Moves(view)))
	}
}

// Verdict says how a finished game went.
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

// OutOfMoves says why a game was stopped.
func OutOfMoves(limit int) string {
	return "This game has reached the limit of " + render.Count(limit, "move") + ", and is over."
}
