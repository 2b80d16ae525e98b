// Package session is the state machine that every connection runs: an event
// loop over one current [Screen], the main menu and the command table.
//
// It knows no game and no transport. Features hand it commands, and commands
// open screens.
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

// Options configure one session.
type Options struct {
	// Commands gives those that join help and quit in the table. It is called
	// whenever the table is needed, so that a waiting session holds none.
	Commands func() []Command
	// Command, if set, runs in place of the main menu, and the session ends
	// with it.
	Command string
	// Begin, if set, runs before all else. Its error is shown, and ends the session.
	Begin func(*Session) error
	// Banner, if set, adds lines to the main menu each time that it is shown.
	Banner func(*Session) []Line
	// Update, if set, follows [Session.Wake], whatever the screen.
	Update func(*Session)
	// Paused, if set, reports whether all input must wait.
	Paused func() bool
	// Answered, if set, is told how long each answer took that [Session.Moved] marked.
	Answered func(time.Duration)
	Log      *slog.Logger
}

// A Session is one connection's place in the menus. It shares nothing with any
// other, and belongs to the goroutine that called [Run].
type Session struct {
	ctx     context.Context
	conn    *Conn
	options Options
	remote  bool
	ending  bool
	moved   bool

	screen *Screen // nil where the session is to end
	menu   *Screen
	status int
	output output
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
		if fault := recover(); fault != nil {
			cmp.Or(options.Log, slog.Default()).Error("session panicked", "panic", fault, "stack", string(debug.Stack()))
			conn.Complain(Text(Warning, "Sorry, Warren went wrong and had to end this session. Please connect again."))
			status = statusFailed
		}
	}()
	defer func() {
		s.ending = true
		s.leaveScreen()
	}()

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

func (s *Session) loop() {
	for s.present(); s.screen != nil; {
		event, err := s.conn.Next(s.ctx, s.prompt())
		if err != nil {
			if reason, ok := errors.AsType[safe.Error](err); ok {
				s.Remark(string(reason))
				s.conn.Print(s.output.said...)
			}
			return
		}
		began := time.Now()
		s.moved = false
		s.handle(event)
		s.present()
		if s.moved && s.options.Answered != nil {
			s.options.Answered(time.Since(began))
		}
	}
}

// Moved marks what is being answered as a move in a game.
func (s *Session) Moved() { s.moved = true }

func (s *Session) prompt() term.Prompt {
	screen := s.screen
	return term.Prompt{
		Text:     screen.promptText(),
		Arrows:   screen.Arrow != nil,
		Hold:     (screen.Busy != nil && screen.Busy()) || (s.options.Paused != nil && s.options.Paused()),
		Watching: screen.Watching != nil && screen.Watching(),
	}
}

func (s *Session) handle(event term.Event) {
	if event.Kind == term.Woken && s.options.Update != nil {
		s.options.Update(s)
	}
	if event.Kind == term.Woken && s.screen != nil && s.screen.Update != nil {
		s.screen.Update()
	}
	if event.Kind == term.Resized || event.Kind == term.Woken {
		return
	}
	s.Dismiss()
	switch event.Kind {
	case term.Entered:
		s.enter(strings.TrimSpace(event.Text))
	case term.Arrow:
		s.screen.Arrow(event.Text)
	case term.Interrupted:
		s.back()
	case term.Noticed:
		s.Notify(Text(Warning, event.Text))
	case term.TooLong:
		if s.Notify(Text(Warning, event.Text)); s.screen.Notice != nil {
			s.enter("") // a program counts on an answer to every line
		}
	}
}

// enter tries a line as the screen's own, then as a command, and then gives
// the screen the last word.
func (s *Session) enter(input string) {
	if (s.screen.Answer != nil && s.screen.Answer(input)) || input == "" || input[0] == '#' {
		return
	}
	words := strings.Fields(input)
	if command, ok := s.lookUp(words[0]); ok {
		if err := s.run(command, words[1:]); err != nil {
			s.Warn(err.Error())
		}
		return
	}
	if s.screen.Otherwise == nil {
		s.Warn(s.unknown(words[0]).Error())
		return
	}
	s.screen.Otherwise(input)
}

func (s *Session) runRemote(input string) {
	words := strings.Fields(input)
	command, ok := s.lookUp(words[0])
	err := s.unknown(words[0])
	if ok {
		err = s.run(command, words[1:])
	}
	if err == nil {
		return
	}
	s.status = statusFailed
	if errors.Is(err, ErrUsage) {
		s.status = statusUsage
	}
	s.present()
	s.conn.Complain(Text(Warning, err.Error()))
}

// SetFailed decides whether a remote command exits as failed.
func (s *Session) SetFailed(failed bool) {
	s.status = statusDone
	if failed {
		s.status = statusFailed
	}
}

// Context ends with the session.
func (s *Session) Context() context.Context { return s.ctx }

// Ending reports whether a screen is being left because the connection has gone.
func (s *Session) Ending() bool { return s.ending }

// Delay waits, unless the session ends first.
func (s *Session) Delay(d time.Duration) {
	select {
	case <-time.After(d):
	case <-s.ctx.Done():
	}
}

// Connected reports whether it is still worth saying more.
func (s *Session) Connected() bool { return s.ctx.Err() == nil && !s.conn.Failed() }

// Wake has the current screen's Update called soon. Unlike all else here, it
// may be called from any goroutine, and never blocks.
func (s *Session) Wake() { s.conn.Wake() }

// ForgetHistory drops the lines typed so far, where one may hold a secret.
func (s *Session) ForgetHistory() { s.conn.ForgetHistory() }
