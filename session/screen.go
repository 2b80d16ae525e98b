package session

import (
	"warren/internal/text/picture"
	"warren/internal/text/styled"
)

// A Screen is one state of a session, such as the main menu or a game. Every field
// is optional, and every callback runs on the session's goroutine.
//
// Each line that the player enters goes first to Answer. If Answer does not take
// it, it is run as a command. If it is not a command either, it goes to Otherwise.
// Blank lines and lines that start with # go only to Answer.
type Screen struct {
	// Prompt returns the text to show before "> ", or "" for no prompt at all. If
	// Prompt is nil, the prompt is just "> ".
	Prompt func() string
	// Show prints what the player needs to see when the screen opens.
	Show func()
	// Page returns lines that fit in the given size, such as a board. If the
	// terminal can draw, the page is redrawn in place after each event, with any
	// printed messages below it. The session retains the slice, so only
	// a later call of Page may modify it.
	Page func(Size) []Line
	// Picture returns a board to paint beside the screen's text, or nil if there is none just now.
	// It is called after each event, but only if [Session.CanTap] is true.
	Picture func() *picture.Picture
	// Choices returns the buttons that a browser shows. It is called after each event, but only
	// if [Session.CanTap] is true. If it is nil, the one button goes back, as quit does.
	Choices func() []styled.Choice
	// Help holds table rows that the help command prints after the commands.
	Help []Line
	// Expects names what the screen asks for, as a word of [Command.Args] does. Tab
	// completes that as well as commands. See [Options.Complete].
	Expects string

	// Answer receives each line first, and reports whether it handled the line.
	Answer func(input string) bool
	// Otherwise receives a line that Answer did not handle and that is not a
	// command. If it is nil, the player is told that there is no such command.
	Otherwise func(input string)
	// Arrow receives "up", "down", "left" or "right" when the player presses an
	// arrow key on an empty line.
	Arrow func(name string)
	// ShiftArrow is like Arrow, for an arrow key that is pressed with Shift. If it is
	// nil, Arrow receives those too.
	ShiftArrow func(name string)
	// Update is called after [Session.Wake].
	Update func()
	// Notice receives the messages of [Session.Notify], which are then not
	// printed. Set it on a screen whose output a program reads.
	Notice func(Line)
	// Busy reports whether input must wait. Only Ctrl-C is read while it returns
	// true.
	Busy func() bool
	// Watching reports whether the player is only watching. The idle timeout is
	// suspended while it returns true.
	Watching func() bool
	// Quit replaces what the quit command does, which is to call [Session.Home].
	Quit func()
	// Return, if set, lets [Session.Cover] open another screen over this one. It is called
	// when that screen has closed. No other callback but Leave is called in the meantime.
	Return func()
	// Leave is called once, however the screen ends.
	Leave func()
}

func (s *Screen) promptText() string {
	if s.Prompt == nil {
		return "> "
	}
	if text := s.Prompt(); text != "" {
		return text + "> "
	}
	return ""
}

// Goto leaves the current screen and opens next. A nil next ends the session.
func (s *Session) Goto(next *Screen) {
	if next == nil || next.Page == nil {
		s.drawLastPage()
	}
	s.replaced = next != nil && next != s.menu
	s.leaveScreen()
	s.replaced = false
	s.open(next)
}

func (s *Session) open(next *Screen) {
	s.conn.CloseForm()
	s.screen = next
	if next != nil && next.Show != nil {
		next.Show()
	}
}

// Cover opens next over a screen that has a Return callback, in place of any screen that covers
// it already. From any other screen, it is the same as Goto.
func (s *Session) Cover(next *Screen) {
	switch {
	case s.beneath != nil:
		s.closeTop()
	case s.screen != nil && s.screen.Return != nil:
		s.beneath = s.screen
	default:
		s.Goto(next)
		return
	}
	s.Dismiss()
	s.open(next)
}

// Uncover closes a screen that Cover has opened over another. It does nothing if there is none.
func (s *Session) Uncover() {
	if s.beneath != nil {
		s.closeTop()
		s.screen, s.beneath = s.beneath, nil
		s.Dismiss()
		s.screen.Return()
	}
}

// Home goes back to the screen that the current one covers. If there is none, it goes to
// the main menu, or ends a remote command.
func (s *Session) Home() {
	if s.beneath != nil {
		s.Uncover()
	} else {
		s.Goto(s.menu)
	}
}

// HomeBriefly is like Home, but leaves what has just been printed in view. In a window, it
// prints only offer in place of the main menu, which an empty line then shows. A player who can
// tap is given the choices instead of offer.
func (s *Session) HomeBriefly(offer Line, choices ...styled.Choice) {
	if s.Width() > 0 && s.menu != nil && s.beneath == nil {
		s.briefMenu, s.briefChoices = offer, choices
	}
	s.Home()
}

// Shows reports whether a screen is open, and no other covers it.
func (s *Session) Shows(screen *Screen) bool { return s.screen == screen }

// Replaced reports whether the screen that is closing gives way to another, other than the main
// menu. A Leave callback can use it to tell a player who has opened something else from one who
// asked to leave.
func (s *Session) Replaced() bool { return s.replaced }

// Restart leaves the current screen, clears the window and the input history,
// calls between, and then calls Home. It leaves nothing for the next person at the
// same terminal to see.
func (s *Session) Restart(between func()) {
	s.output, s.offering = output{}, nil
	s.leaveScreen()
	s.conn.Clear()
	s.ForgetHistory()
	between()
	s.Home()
}

// InGame reports whether the session is on any screen but the main menu.
func (s *Session) InGame() bool { return s.screen != nil && s.screen != s.menu }

// leaveScreen closes the current screen, and any that it covers.
func (s *Session) leaveScreen() {
	s.closeTop()
	s.screen, s.beneath = s.beneath, nil
	s.closeTop()
}

func (s *Session) closeTop() {
	left := s.screen
	s.screen = nil
	if left != nil && left.Leave != nil {
		left.Leave()
	}
}

// back returns to the main menu. At the main menu, or in a remote command, it ends
// the session.
func (s *Session) back() {
	if s.screen != s.menu {
		s.Home()
		return
	}
	s.Print(Text(Normal, "Goodbye."))
	s.Goto(nil)
}
