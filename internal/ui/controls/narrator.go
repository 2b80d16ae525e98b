package controls

import (
	"cmp"
	"strings"

	"warren/games"
	"warren/internal/play/adventure"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/session"
)

// A Narrator prints how a game is going, in the way that suits both the game and
// the player's terminal. There are three cases:
//
//   - The session is paged: the screen redraws the board and the count of moves in
//     place, so the narrator prints only messages.
//   - The session is in plain mode, for a screen reader: sentences replace the board.
//   - Otherwise everything is printed, and scrolls.
type Narrator struct {
	Session *session.Session
	Style   render.Style
}

// Introduce prints what a player needs to know when a game begins.
func (n Narrator) Introduce(title string, view games.View) {
	s := n.Session
	if !s.Paged() {
		s.Print(nil, styled.Text(styled.Title, title))
	}
	switch layout := n.Style.Layout; {
	case layout == render.StoryLayout:
		PrintForTyping(s, styled.Text(styled.Quiet, storyIntro(view)))
		n.AfterAction(view, games.Outcome{})
	case layout == render.BoardLayout && s.Plain():
		s.Print(styled.Text(styled.Quiet, n.Style.PlainIntro))
		n.showMap(view)
	case layout == render.BoardLayout && s.CanTap():
		s.Print(styled.Text(styled.Quiet, cmp.Or(n.Style.PictureIntro, n.Style.Intro)))
	case layout == render.BoardLayout:
		s.Print(styled.Text(styled.Quiet, n.Style.Intro))
	case !s.Paged():
		n.showMap(view)
	}
	n.AfterLine(view, games.Outcome{})
}

func storyIntro(view games.View) string {
	tip := "map shows where you have been"
	if view.Inventory != nil {
		tip = "take, drop and examine things; i lists yours"
	} else if view.Board == nil {
		tip = "look reads the place again"
	}
	return "Move with n, e, s or w; " + tip + "; q leaves."
}

// AfterAction describes the place that an action has led to, in a story. Call it
// for every action on a line, so that a player who types "nne" reads three places.
func (n Narrator) AfterAction(view games.View, outcome games.Outcome) {
	if !n.describesArrival(outcome) {
		return
	}
	if outcome.Message != "" { // it says how the player got past an obstacle
		n.Session.Print(nil)
		n.Session.Print(styled.Prose(styled.Hint, outcome.Message, n.Session.Width())...)
	}
	n.describePlace(view)
}

// Join returns the outcome to give [Narrator.AfterLine] for a line that has had both these outcomes
// so far. It is the later one, with any message of the earlier that has not been printed.
func (n Narrator) Join(earlier, later games.Outcome) games.Outcome {
	switch {
	case earlier.Message == "" || n.describesArrival(earlier):
	case strings.Contains(earlier.Message, later.Message):
		later.Message = earlier.Message
	default:
		later.Message = earlier.Message + " " + later.Message
	}
	return later
}

// describesArrival reports whether [Narrator.AfterAction] prints anything for an outcome.
func (n Narrator) describesArrival(outcome games.Outcome) bool {
	arrived := !outcome.Refused() && outcome.Event != games.Took && outcome.Event != games.Dropped
	return arrived && n.Style.Layout == render.StoryLayout && !n.Session.Paged()
}

func (n Narrator) describePlace(view games.View) {
	n.Session.Print(styled.PlaceBreak())
	n.Session.Print(render.Place(view, n.Session.Width())...)
}

// AfterLine prints how the game stands. Call it once for each line of actions, with
// the outcome of the last one.
func (n Narrator) AfterLine(view games.View, outcome games.Outcome) {
	s, layout := n.Session, n.Style.Layout
	over := view.Status != games.Playing
	if !s.Paged() && !s.Plain() && (layout == render.BoardLayout || (layout == render.HintLayout && over)) {
		s.Print(render.Board(n.Style, view)...)
	}
	if outcome.Message != "" && !n.describesArrival(outcome) {
		role := styled.Warning
		if layout == render.StoryLayout && outcome.Event != games.Blocked {
			role = styled.Hint
		}
		s.Print(styled.Prose(role, outcome.Message, s.Width())...)
	}
	if layout == render.HintLayout && !outcome.Refused() {
		s.Print(styled.Text(styled.Hint, view.Message))
	}
	switch {
	case s.Paged():
	case s.Plain():
		s.Print(styled.Text(styled.Normal, render.Sentence(n.Style, view)+" "+render.Moves(view)))
	default:
		s.Print(countLine(view))
		if len(n.Style.Shortcuts) > 0 && !over {
			s.Print(inOneLine(shortcutMenu(n.Style)))
		}
	}
}

func countLine(view games.View) styled.Line {
	return styled.Text(styled.Quiet, render.Moves(view)).Updating("moves")
}

// Confirm says how a line was taken as moves, if it is in a story, where a person who types
// "see" or "ne" may have meant something else.
func (n Narrator) Confirm(input string, moves []games.Action) {
	if n.Style.Layout == render.StoryLayout && n.Session.Width() > 0 && len(moves) > 1 && len(moves) > len(strings.Fields(strings.ReplaceAll(input, ",", " "))) {
		var directions []games.Direction
		for _, move := range moves {
			directions = append(directions, move.Direction)
		}
		n.Session.Print(styled.Text(styled.Quiet, styled.Shorten("Taken as moves: "+render.Directions(directions)+".", n.Session.Width())))
	}
}

// Answer takes a line that is one of the game's own words, and reports whether it was. If the line
// asks for actions, it returns them to be played. A plain move is not one of these words, and
// neither is a command that makes sense here.
func (n Narrator) Answer(view games.View, input string) (actions []games.Action, answered bool) {
	if n.Look(view, strings.ToLower(input)) {
		return nil, true
	}
	if !n.Style.Items || Moves(n.Style, input) != nil || (n.Session.IsCommand(input) && !adventure.BeatsCommand(view, input)) {
		return nil, false
	}
	request, understood := adventure.Read(view, input)
	switch {
	case request.Show == adventure.Inventory:
		n.Session.Print(render.Carried(view)...)
		n.AfterLine(view, games.Outcome{})
	case request.Show != "":
		n.Look(view, string(request.Show))
	case request.Answer != "":
		n.AfterLine(view, games.Outcome{Event: games.Invalid, Message: request.Answer})
	}
	return request.Actions, understood
}

// Look answers the words that show the game without changing it: look and map.
// It reports whether word, which must be in lower case, is one of them.
func (n Narrator) Look(view games.View, word string) bool {
	s, layout := n.Session, n.Style.Layout
	switch {
	case word == "look":
		if layout == render.StoryLayout {
			n.describePlace(view)
		}
	case word == "map" || n.Style.ShortcutFor(word) == "map":
		// In the other cases, the page or AfterLine shows the board anyway.
		if s.Plain() || layout == render.StoryLayout || (layout == render.HintLayout && !s.Paged()) {
			n.showMap(view)
		}
	default:
		return false
	}
	n.AfterLine(view, games.Outcome{})
	return true
}

func (n Narrator) showMap(view games.View) {
	switch s := n.Session; {
	case view.Board == nil:
		s.Print(styled.Textf(styled.Normal, "This %s fits no map. %s", n.Style.Kind, render.Sentence(n.Style, view)))
	case s.Plain():
		s.Print(styled.Text(styled.Normal, render.Overview(view)))
	case s.CanTap(): // the map is always in sight
	default:
		s.Print(render.Board(n.Style, view)...)
		s.Print(inOneLine(render.Legend(n.Style)))
	}
}

// NotAMove answers a line that is neither a move nor a command.
func (n Narrator) NotAMove(view games.View) {
	s := n.Session
	switch {
	case len(n.Style.Shortcuts) > 0:
		s.Warn("That is not on the menu.")
		s.Print(inOneLine(shortcutMenu(n.Style)))
	case n.Style.Items:
		s.Warn("That is not a move, or a word that this world knows. Try n, e, s, w, look, examine, take or help.")
	default:
		s.Warn("That is not a move. Type n, e, s or w, or help.")
	}
	if !s.Paged() {
		s.Print(countLine(view))
	}
}
