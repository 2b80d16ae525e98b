// Package session is the state machine that every connection runs: an event loop
// with one current [Screen], a main menu and a table of commands.
//
// It knows nothing about games or transports. The caller supplies each [Command],
// and a command may open a screen. A session starts at the main menu, unless the
// client sent a remote command, as in "ssh host COMMAND". Then it runs only that
// command and any screens that the command opens.
//
// See examples/server for a whole program.
package session

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"strings"
	"time"

	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/transport/term"
)

// Exit statuses.
const (
	statusDone   = 0
	statusFailed = 1
	statusUsage  = 2
)

// A Conn is one player's connection. A transport such as package sshserver
// makes it, and passes it to a handler that calls [Run].
type Conn = term.Conn

// Options configure one session. Every field is optional.
type Options struct {
	// Commands returns the commands to offer besides the built-in help, plain and
	// quit. It is called whenever the table is needed, so that a waiting session
	// does not have to hold one.
	Commands func() []Command
	// Command is the remote command. If set, it runs in place of the main menu,
	// and the session ends when it does.
	Command string
	// Begin runs before anything else. If it returns an error, the player is shown
	// the error and the session ends.
	Begin func(*Session) error
	// Banner returns lines to add to the main menu, each time that the menu is
	// shown.
	Banner func(*Session) []Line
	// Choices returns buttons for a browser to show at the main menu, besides the menu's own rows.
	Choices func(*Session) []styled.Choice
	// Otherwise receives a line at the main menu that is neither a number nor a command,
	// and reports whether it handled the line.
	Otherwise func(s *Session, input string) bool
	// Complete returns the words that Tab may complete for a word of [Command.Args],
	// such as "LEVEL". Any brackets around that word are left out. It is also called
	// with "MENU", for the lines that Otherwise takes.
	Complete func(s *Session, placeholder string) []string
	// Update is called after [Session.Wake] on every screen, before the screen's
	// own Update.
	Update func(*Session)
	// Paused reports whether input must wait, like [Screen.Busy] for every screen.
	// When a pause ends, the lines that waited are handled, but the arrow keys that
	// waited are not passed to [Screen.Arrow]. Call [Session.Wake] when it changes.
	Paused func() bool
	// Answered receives the time taken to handle each event during which
	// [Session.Moved] was called.
	Answered func(time.Duration)
	// Log receives panics. The default is [slog.Default].
	Log *slog.Logger
}

// A Session is the state of one connection's menus and screens. It shares nothing
// with other sessions. Only the goroutine that called [Run] may use it, except for
// [Session.Wake].
type Session struct {
	ctx     context.Context
	conn    *Conn
	options Options
	remote  bool // running a remote command, with no main menu
	ending  bool // Run is returning
	moved   bool // Moved was called during the current event
	paused  bool // what Options.Paused last returned

	screen   *Screen // the current screen; nil ends the session
	menu     *Screen // nil in a remote command
	beneath  *Screen // the screen that the current one covers, or nil
	offering *Screen // the screen whose offers the client has
	replaced bool    // the value of Replaced
	status   int     // the exit status of a remote command
	output   output

	briefMenu    Line            // if not nil, it is printed in place of the main menu until that is asked for
	briefChoices []styled.Choice // the buttons that go with briefMenu
	menuInView   bool            // nothing has been entered since the menu was printed

	question *question // nil unless a secret is being asked for
}

// Run serves a connection until the player leaves or ctx is cancelled, and
// returns the exit status. A panic is logged, and ends this session only.
func Run(ctx context.Context, conn *Conn, options Options) (status int) {
	s := &Session{
		ctx:     ctx,
		conn:    conn,
		options: options,
		remote:  strings.TrimSpace(options.Command) != "",
	}
	defer func() {
		if panicked := recover(); panicked != nil {
			cmp.Or(options.Log, slog.Default()).Error("session panicked", "panic", panicked, "stack", string(debug.Stack()))
			conn.Complain(Text(Warning, "Sorry, Warren went wrong and had to end this session. Please connect again."))
			status = statusFailed
		}
	}()
	defer func() {
		s.ending = true
		s.leaveScreen()
	}()

	conn.MaskSecrets(s.findSecret)
	if options.Begin != nil {
		if err := options.Begin(s); err != nil {
			conn.Complain(Text(Warning, err.Error()))
			return statusFailed
		}
	}
	if s.remote {
		s.runRemote(options.Command)
	} else {
		s.openMenu()
	}
	s.loop()
	if !s.remote {
		return statusDone
	}
	return s.status
}

// loop handles events until no screen is left or the connection ends.
func (s *Session) loop() {
	s.followPause()
	s.flush()
	for s.screen != nil {
		event, err := s.conn.Next(s.ctx, s.prompt())
		if err != nil {
			if reason, ok := errors.AsType[safe.Error](err); ok {
				s.Remark(string(reason))
				s.conn.Print(s.output.pending...)
			}
			return
		}
		began := time.Now()
		s.moved = false
		s.handle(event)
		s.followPause()
		s.flush()
		if s.moved && s.options.Answered != nil {
			s.options.Answered(time.Since(began))
		}
	}
}

// followPause updates s.paused. It must run before each flush, so that an arrow key is
// never dropped once the player has been shown that the pause is over.
func (s *Session) followPause() {
	paused := s.options.Paused != nil && s.options.Paused()
	switch {
	case paused && !s.paused:
		// A covered page is not redrawn, so a board that the pause hides would stay in the window.
		s.output.covered = false
	case s.paused && !paused:
		s.conn.DropArrows()
	}
	s.paused = paused
}

// Moved marks the current event as a move in a game. The session reports its
// duration to Options.Answered, and may skip the redraw if the player is sending
// moves faster than the input rate limit.
func (s *Session) Moved() { s.moved = true }

func (s *Session) prompt() term.Prompt {
	screen := s.screen
	prompt := term.Prompt{
		Text:     screen.promptText(),
		Arrows:   screen.Arrow != nil,
		Hold:     s.paused || (screen.Busy != nil && screen.Busy()),
		Watching: screen.Watching != nil && screen.Watching(),
	}
	if s.question != nil {
		prompt.Text, prompt.Arrows, prompt.Secret = s.question.promptText(), false, true
	}
	return prompt
}

func (s *Session) handle(event term.Event) {
	if event.Kind == term.Woken && s.options.Update != nil {
		s.options.Update(s)
	}
	if event.Kind == term.Woken && s.screen != nil && s.screen.Update != nil {
		s.screen.Update()
	}
	s.conn.UpdateForm(s.ctx, event)
	if event.Kind == term.Resized || event.Kind == term.Woken {
		return
	}
	if event.Kind == term.Tab {
		s.complete(event.Text)
		return
	}
	s.Dismiss()
	if s.question != nil {
		s.answerQuestion(event)
		return
	}
	switch event.Kind {
	case term.Entered:
		if event.Tapped && s.screen == s.menu {
			s.offering = nil // a listing gets the window to itself, like a new screen
		}
		s.handleLine(strings.TrimSpace(event.Text), event.Masked)
	case term.Arrow:
		if event.Shift && s.screen.ShiftArrow != nil {
			s.screen.ShiftArrow(event.Text)
		} else {
			s.screen.Arrow(event.Text)
		}
	case term.Interrupted:
		s.back()
	case term.Noticed:
		s.Notify(Text(Warning, event.Text))
	case term.TooLong:
		s.Notify(Text(Warning, event.Text))
		if s.screen.Notice != nil {
			s.handleLine("", false) // a program expects a reply to every line that it sends
		}
	}
}

// handleLine offers a line to the screen's Answer, then to the commands, and then
// to the screen's Otherwise. masked is true if some of the line was hidden.
func (s *Session) handleLine(input string, masked bool) {
	if (s.screen.Answer != nil && s.screen.Answer(input)) || input == "" || input[0] == '#' {
		return
	}
	word, rest := cutWord(input)
	switch command, found := s.lookUp(word); {
	case masked && command.Secret == "", !found && s.findSecret(input) != "": // a pipe masks nothing
		s.refuseMasked(input)
	case found:
		s.start(command, strings.Fields(rest))
	case s.screen.Otherwise == nil:
		s.Warn(s.unknownCommand(word).Error())
	default:
		s.screen.Otherwise(input)
	}
}

// runRemote runs a remote command. If it fails, runRemote shows the error and sets
// the exit status.
func (s *Session) runRemote(input string) {
	words := strings.Fields(input)
	var err error
	if command, found := s.lookUp(words[0]); found {
		err = s.run(command, words[1:])
	} else {
		err = s.unknownCommand(words[0])
	}
	if err == nil {
		return
	}
	s.status = statusFailed
	if errors.Is(err, ErrUsage) {
		s.status = statusUsage
	}
	s.flush()
	s.conn.Complain(Text(Warning, err.Error()))
}

// SetFailed sets the exit status of a remote command: 1 if failed is true, and 0
// if not. An interactive session ignores it.
func (s *Session) SetFailed(failed bool) {
	s.status = statusDone
	if failed {
		s.status = statusFailed
	}
}

// Context returns the context that was passed to [Run].
func (s *Session) Context() context.Context { return s.ctx }

// Ending reports whether the session is ending. A screen's Leave callback can use
// it to tell a lost connection from a player who chose to leave the screen.
func (s *Session) Ending() bool { return s.ending }

// Delay blocks for d, or until the session's context ends.
func (s *Session) Delay(d time.Duration) {
	select {
	case <-time.After(d):
	case <-s.ctx.Done():
	}
}

// Connected reports whether output can still reach the player. A command with a
// long output can use it to stop early.
func (s *Session) Connected() bool { return s.ctx.Err() == nil && !s.conn.Failed() }

// Wake makes the session call Options.Update and the current screen's Update soon.
// It is the only method that is safe to call from any goroutine, and it never
// blocks.
func (s *Session) Wake() { s.conn.Wake() }

// DropArrows discards the arrow keys that have been pressed but not yet handled, as they
// may be while a screen is busy.
func (s *Session) DropArrows() { s.conn.DropArrows() }

// ForgetHistory clears the lines that the up arrow recalls. Call it after the
// player has typed a secret that [Command.Secret] does not cover.
func (s *Session) ForgetHistory() { s.conn.ForgetHistory() }
