package session

// A Screen is one state of a session. It needs a Prompt, and unless Answer takes
// every line, an Otherwise.
type Screen struct {
	// Prompt gives what stands before "> ", or nothing for no prompt at all.
	Prompt func() string
	// Show says what the player needs on arriving.
	Show func()
	// Page fills at most the given size. Where the terminal can draw, it is
	// redrawn in place after each event, with what was printed below it. The
	// session keeps the slice.
	Page func(Size) []Line
	// Help is added to the list of commands.
	Help []Line

	// Answer has the first claim on a line, and reports whether it took it.
	Answer func(input string) bool
	// Otherwise takes a line that was neither an answer nor a command.
	Otherwise func(input string)
	// Arrow takes "up", "down", "left" or "right".
	Arrow func(name string)
	// Update follows [Session.Wake].
	Update func()
	// Notice is set by a screen that a program reads. It takes, in place of the
	// output, whatever comes unasked.
	Notice func(Line)
	// Busy reports whether further input must wait.
	Busy func() bool
	// Watching reports whether the player has nothing to type, and so is not idle.
	Watching func() bool
	// Quit takes the quit command, which otherwise goes home at once.
	Quit func()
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

// Goto leaves the current screen for another.
func (s *Session) Goto(next *Screen) {
	if next == nil || next.Page == nil {
		s.drawLastPage()
	}
	s.leaveScreen()
	s.screen = next
	if next != nil && next.Show != nil {
		next.Show()
	}
}

// Home goes to the main menu, or ends a remote command.
func (s *Session) Home() { s.Goto(s.menu) }

// Restart leaves the current screen, wipes the window and the history, calls
// between, and goes home.
func (s *Session) Restart(between func()) {
	s.output = output{}
	s.leaveScreen()
	s.conn.Clear()
	s.ForgetHistory()
	between()
	s.Home()
}

// InGame reports whether the session is on any screen but the main menu.
func (s *Session) InGame() bool { return s.screen != nil && s.screen != s.menu }

func (s *Session) leaveScreen() {
	left := s.screen
	s.screen = nil
	if left != nil && left.Leave != nil {
		left.Leave()
	}
}

// back leaves the game, and from the main menu the server.
func (s *Session) back() {
	if s.screen != s.menu {
		s.Home()
		return
	}
	s.Print(Text(Normal, "Goodbye."))
	s.Goto(nil)
}
