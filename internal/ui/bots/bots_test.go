package bots_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"testing"

	"warren/games"
	"warren/games/manhunt"
	"warren/internal/client/local"
	"warren/internal/play/render"
	"warren/internal/testkit/playtest"
	"warren/internal/transport/term"
	"warren/internal/ui/bots"
	"warren/internal/ui/controls"
	"warren/mazes"
	"warren/session"
)

// everyManhunt names each manhunt by its four coordinates, and keeps no games.
type everyManhunt struct{ local.Player }

func (everyManhunt) FindLevel(_ context.Context, name string, _ games.Kind) (mazes.Entry, error) {
	at := func(i int) int { return int(name[i] - '0') }
	level, err := manhunt.New(games.Point{Column: at(0), Row: at(1)}, games.Point{Column: at(2), Row: at(3)})
	if err != nil {
		return mazes.Entry{}, err
	}
	return mazes.NewEntry(name, level), nil
}

// follow takes the first exit and then each hint. It returns that first
// direction, and the moves that it won in.
func follow(t *testing.T, name string) (first games.Direction, moves int) {
	t.Helper()
	input, typing := io.Pipe()
	output, screen := io.Pipe()
	defer typing.Close()
	screens := bots.New(everyManhunt{}, nil, render.DefaultStyles())
	commands := controls.Bind(bots.Commands, func(*session.Session) *bots.Screens { return screens })
	go term.New(term.Options{Input: input, Output: screen}).Serve(t.Context(), func(ctx context.Context, conn *term.Conn, _ term.Client) int {
		return session.Run(ctx, conn, session.Options{Commands: func() []session.Command { return commands }, Command: "bot --no-map " + name})
	}, term.Client{})

	for lines := bufio.NewScanner(output); lines.Scan(); {
		var frame render.Frame
		playtest.Check(t, json.Unmarshal(lines.Bytes(), &frame))
		if frame.Status == games.Won {
			return first, frame.Moves
		}
		if frame.Event == render.Started {
			first, frame.Hint = frame.Exits[0], frame.Exits[0]
		}
		fmt.Fprintln(typing, frame.Hint)
	}
	return first, -1
}

// No hint comes before the first search, so that one is blind. From there the
// hints must waste no move.
func TestAHintFollowerWinsEveryManhuntAndWastesNoHint(t *testing.T) {
	played := 0
	for code := range 10000 {
		x, y, targetX, targetY := code/1000, code/100%10, code/10%10, code%10
		if x == targetX && y == targetY {
			continue
		}
		first, moves := follow(t, fmt.Sprintf("%04d", code))
		at := games.Point{Column: x, Row: y}.Toward(first)
		if fewest := 1 + max(at.Column-targetX, targetX-at.Column) + max(at.Row-targetY, targetY-at.Row); moves != fewest {
			t.Fatalf("manhunt %04d took %d moves, want %d", code, moves, fewest)
		}
		played++
	}
	if played != 9900 {
		t.Errorf("played %d manhunts", played)
	}
}
