// Package bot connects a program's standard input and output to a game, here
// or on a server, and says what went wrong when the program does not finish.
package bot

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"warren/games"
	"warren/internal/play/render"
)

const (
	maxFrame = 4 << 20
	// maxBlocked refusals in a row mean that a program will never get on.
	maxBlocked = 100
)

// A Game is one running bot command: frames are read from it, and moves written.
type Game interface {
	io.ReadWriter
	// End stops the command, and returns what it complained of. It may be
	// called more than once, and from any goroutine.
	End() string
}

// A Player is a program and the limits that it plays under.
type Player struct {
	Command []string
	// Errors takes the program's standard error.
	Errors io.Writer
	// Timeout bounds each answer, and MaxMoves the answers in a game.
	Timeout  time.Duration
	MaxMoves int
	// Watch, if set, is shown every frame.
	Watch func(render.Frame)
}

// Play runs the program afresh for one game, and ends both. What the program
// or the game does wrong is in the result. An error means that no other game
// would fare better.
func (p Player) Play(ctx context.Context, level string, game Game) (Result, error) {
	defer game.End()
	defer context.AfterFunc(ctx, func() { game.End() })()
	result := Result{Level: level, Status: Refused}
	frames := &frameReader{game: game, lines: bufio.NewScanner(game)}
	frames.lines.Buffer(nil, maxFrame)
	if err := frames.next(); err != nil {
		result.Problem = err.Error()
		return result, ctx.Err()
	}
	program, err := startProgram(p.Command, p.Errors, p.Timeout)
	if err != nil {
		return result, err
	}
	defer program.stop()

	err = p.relay(ctx, frames, program)
	last := frames.frame
	result = Result{
		Level: last.Level, Won: last.Status == games.Won, Status: string(last.Status), Moves: last.Moves,
		Shortest: last.Shortest, Points: last.Points, Seconds: program.thinking.Round(time.Millisecond).Seconds(),
	}
	if err != nil {
		result.Status, result.Problem = Stopped, err.Error()
	}
	return result, ctx.Err()
}

func (p Player) relay(ctx context.Context, frames *frameReader, program *program) error {
	answer, blocked := "", 0
	for answers := 0; ; answers++ {
		frame := frames.frame
		if p.Watch != nil {
			p.Watch(frame)
		}
		if blocked++; frame.Event != games.Blocked {
			blocked = 0
		}
		switch {
		case frame.Status != games.Playing:
			program.finish(frames.text)
			return nil
		case frame.Event == games.Invalid:
			return fmt.Errorf("%w (the game said %q)", notAMove(answer), frame.Message)
		case blocked == maxBlocked:
			return fmt.Errorf("the program was blocked %d times in a row, last by %q: choose from \"exits\"", blocked, answer)
		case answers == p.MaxMoves:
			return fmt.Errorf("no end after %d moves (--max-moves): the program is probably going round in circles", answers)
		}
		var err error
		if answer, err = program.ask(ctx, frames.text); err != nil {
			return err
		}
		_, _ = io.WriteString(frames.game, answer+"\n") // the read says why a game has gone
		if err := frames.next(); err != nil {
			return err
		}
	}
}

func notAMove(answer string) error {
	return fmt.Errorf("the program printed %.60q, which is not a move: print one of n, e, s and w on a line, and all else to standard error", answer)
}

// A frameReader holds a game's latest frame, and the line that it came as.
type frameReader struct {
	game  Game
	lines *bufio.Scanner
	frame render.Frame
	text  string
}

func (r *frameReader) next() error {
	if !r.lines.Scan() {
		if complaint := r.game.End(); complaint != "" {
			return errors.New(complaint)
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
