package bot

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync/atomic"

	"warren/games"
	"warren/internal/play/render"
	"warren/internal/text/styled"
)

// playRounds takes a seat in a room, and has the program play each round until the seat is lost
// or ctx is done. The seat is one long game to the server, and the program is started for each round.
func (o Options) playRounds(ctx context.Context, play playFunc, where venue) (report Report, err error) {
	// The first round may be a long way off, and that is a bad time to find a slip in the command.
	if _, err := exec.LookPath(o.Program[0]); err != nil {
		return nil, fmt.Errorf("cannot start the program: %w", err)
	}
	seat, err := where.start(level{name: o.Room})
	if err != nil {
		return nil, err
	}
	defer seat.End()
	lines := bufio.NewScanner(seat)
	lines.Buffer(nil, maxFrame)
	// The server sends nothing until a round begins, so only a round shows that the bot has a seat.
	fmt.Fprintf(os.Stderr, "Asking for a seat in room %s, to play when a round begins. Press Ctrl-C to leave.\n", o.Room)
	for {
		next := &round{seat: seat, lines: lines}
		if !next.readFrame() {
			break
		}
		result, err := play(ctx, o.Room, next)
		if ctx.Err() != nil && result.Status == Stopped {
			result.Problem = "interrupted"
		} else if err != nil && ctx.Err() == nil {
			return report, err
		}
		result.Round, result.Side = next.frame.Round, next.frame.Side
		report = append(report, result)
		fmt.Fprintf(os.Stderr, "[round %d] %v\n", result.Round, result)
		if ctx.Err() != nil || !next.finish() {
			break
		}
		fmt.Fprintf(os.Stderr, "Waiting for a round in room %s. Press Ctrl-C to leave.\n", o.Room)
	}
	if ctx.Err() != nil {
		return report, nil
	}
	why := cmp.Or(seat.End(), "the connection ended")
	fmt.Fprintln(os.Stderr, "warren:", styled.Clean(o.Room+": "+why))
	if len(report) == 0 {
		report = Report{{Level: o.Room, Status: Refused, Problem: why}}
	}
	return report, nil
}

// A round is the [Game] for one of a room's rounds. It reads from the seat no further than
// the round's last frame, and ending it leaves the seat as it is.
type round struct {
	seat  Game
	lines *bufio.Scanner
	// frame is the latest one, and unread is what [round.Read] has yet to return of its line.
	frame  render.Frame
	unread []byte
	// seatEnded is true once the seat has no more frames.
	seatEnded atomic.Bool
}

// readFrame waits for the seat's next line, and reports whether there was one.
func (r *round) readFrame() bool {
	if !r.lines.Scan() {
		r.seatEnded.Store(true)
		return false
	}
	r.frame, r.unread = render.Frame{}, []byte(r.lines.Text()+"\n")
	_ = json.Unmarshal(r.unread, &r.frame) // the runner reports a line that is not a frame
	return true
}

func (r *round) Read(p []byte) (int, error) {
	if len(r.unread) == 0 && (r.frame.Status != games.Playing || !r.readFrame()) {
		return 0, io.EOF
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (r *round) Write(p []byte) (int, error) { return r.seat.Write(p) }

func (r *round) End() string {
	if r.seatEnded.Load() {
		return r.seat.End()
	}
	return ""
}

// finish gives the round up if the program stopped before its end, so that the other players
// do not wait for it. It reports whether the seat is ready for another round.
func (r *round) finish() bool {
	if r.frame.Status == games.Playing && !r.seatEnded.Load() {
		_, _ = io.WriteString(r.seat, "resign\n") // if the seat has ended, so does the next read
		r.readFrame()
	}
	return r.frame.Status == games.Won || r.frame.Status == games.Lost
}
