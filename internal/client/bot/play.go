// Package bot runs a student's program as a player, and explains what went wrong if the
// program does not finish its game.
//
// A [Game] sends one line of JSON, called a frame, for each state of the game, and reads one
// move for each line. [Local] starts a game in this process, and [Server.Start] starts one
// over SSH. [Runner.Play] starts the program, passes frames to its standard input and passes
// its answers back. It returns a [Result], and a [Report] formats several results as a
// table, JSON or CSV.
package bot

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"warren/games"
	"warren/internal/play/grading"
	"warren/internal/play/render"
)

const (
	maxFrame = 4 << 20 // bytes
	// maxBlocked is the number of blocked moves in a row after which a program is considered stuck.
	maxBlocked = 100
)

// A Game is a session that is running the bot command. Read frames from it, and write moves to it.
type Game interface {
	io.ReadWriter
	// End stops the command, and returns its error output. It may be called more than once,
	// and from any goroutine.
	End() string
}

// A Runner is a program and the limits that it plays under.
type Runner struct {
	Launch Launcher
	// Timeout limits the wait for each answer, unless it is 0. MaxMoves limits the number of answers in a game.
	Timeout  time.Duration
	MaxMoves int
	// Watch, if set, is called with every frame.
	Watch func(render.Frame)
	// Played, if set, is called with every answer that the game took as an action, even a blocked one.
	Played func(answer string)
}

// Play starts the program, plays one game with it, and then stops both. A problem with the
// program's play or with the game is reported in the result. Play returns an error only when
// further games would fail too: the program cannot be started, its [Process] fails, or ctx is done.
func (r Runner) Play(ctx context.Context, level string, game Game) (Result, error) {
	defer game.End()
	defer context.AfterFunc(ctx, func() { game.End() })()
	result := Result{Level: level, Status: Refused}
	frames := &frameReader{game: game, lines: bufio.NewScanner(game)}
	frames.lines.Buffer(nil, maxFrame)
	if err := frames.next(); err != nil {
		result.Problem = err.Error()
		return result, ctx.Err()
	}
	program, err := startProgram(ctx, r.Launch, r.Timeout)
	if err != nil {
		return result, err
	}
	err = r.relay(ctx, frames, program)
	exit, stopErr := program.process.Stop()
	err = exit.explain(err)
	last := frames.frame
	result = Result{
		Level: last.Level, Won: last.Status == games.Won, Status: string(last.Status), Moves: last.Moves,
		Shortest: last.Shortest, Points: last.Points, Seconds: program.waited.Round(time.Millisecond).Seconds(),
		answers: program.asked,
	}
	if err != nil {
		result.Status, result.Problem = Stopped, err.Error()
		result.Won, result.Failure = false, kindOf(err)
	}
	return result, cmp.Or(ctx.Err(), stopErr)
}

// relay passes frames to the program and answers to the game. It returns nil when the game
// ends, or an error that explains why play stopped early.
func (r Runner) relay(ctx context.Context, frames *frameReader, program *program) error {
	answer, blocked := "", 0
	for answers := 0; ; answers++ {
		frame := frames.frame
		if r.Watch != nil {
			r.Watch(frame)
		}
		blocked++
		if frame.Event != games.Blocked {
			blocked = 0
		}
		switch {
		case frame.Status != games.Playing:
			program.finish(frames.text)
			return nil
		case frame.Event == games.Invalid:
			return fmt.Errorf("%w (the game said %q)", notAMove(answer), frame.Message)
		case blocked == maxBlocked:
			return fail(grading.TooManyMoves, "the program was blocked %d times in a row, last by %q: choose from \"exits\"", blocked, answer)
		case answers == r.MaxMoves:
			return fail(grading.TooManyMoves, "no end after %d moves (--max-moves): the program is probably going round in circles", answers)
		}
		var err error
		if answer, err = program.ask(ctx, frames.text); err != nil {
			return err
		}
		_, _ = io.WriteString(frames.game, answer+"\n") // if the game has ended, the next read reports why
		if err := frames.next(); err != nil {
			return err
		}
		if r.Played != nil && frames.frame.Event != games.Invalid {
			r.Played(answer)
		}
	}
}

func notAMove(answer string) error {
	return fail(grading.NotAMove, "the program printed %.60q, which is not a move: print one of n, e, s and w on a line, and all else to standard error", answer)
}

// A frameReader reads a game's frames. It holds the latest one, both decoded and as the original line.
type frameReader struct {
	game  Game
	lines *bufio.Scanner
	frame render.Frame
	text  string
}

func (r *frameReader) next() error {
	if !r.lines.Scan() {
		if errorText := r.game.End(); errorText != "" {
			return errors.New(errorText)
		}
		return errors.New("the connection ended before the game did")
	}
	var frame render.Frame
	if json.Unmarshal(r.lines.Bytes(), &frame) != nil || frame.Status == "" {
		return fmt.Errorf("the server said %.200q in place of a game", r.lines.Text())
	}
	r.frame, r.text = frame, r.lines.Text()+"\n"
	return nil
}
