package grade

import (
	"context"
	"io"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"warren/internal/client/bot"
	"warren/internal/play/catalog"
	"warren/internal/play/grading"
	"warren/internal/play/render"
	"warren/internal/testkit/playtest"
)

// hiddenCourse returns a course of one hidden level.
func hiddenCourse(t *testing.T, name string) *course {
	t.Helper()
	entry, err := catalog.Shipped(catalog.Default()).Find(name, "")
	playtest.Check(t, err)
	work := grading.Work{Hidden: []grading.Level{{Name: entry.Name, Hash: entry.Hash, MaxMoves: grading.MaxMoves(entry)}}}
	c, err := newCourse(t.Context(), catalog.Default(), render.DefaultStyles(), work)
	playtest.Check(t, err)
	return c
}

func unconfined(args ...string) func(io.Writer) bot.Launcher {
	return func(stderr io.Writer) bot.Launcher { return bot.Command(args, stderr) }
}

func TestALevelThatDiffersFromTheServersIsRefused(t *testing.T) {
	work := grading.Work{Hidden: []grading.Level{{Name: "maze:7", Hash: "another"}}}
	if _, err := newCourse(t.Context(), catalog.Default(), render.DefaultStyles(), work); err == nil || !strings.Contains(err.Error(), "same release") {
		t.Errorf("got %v", err)
	}
}

func TestAProgramThatCannotBeStartedIsAnErrorAndNotAFailure(t *testing.T) {
	c := hiddenCourse(t, "maze:7")
	game, err := c.play(t.Context(), c.levels[0], unconfined("no-such-program"))
	if err == nil || game.Failure != "" {
		t.Errorf("got the error %v and the failure %q", err, game.Failure)
	}
}

// A line that ended the session, or that the server would not replay, would leave the hand-in with no mark.
func TestNoAnswerBreaksAGameOffOrShowsItsSeed(t *testing.T) {
	_, err := exec.LookPath("sh")
	playtest.Require(t, err)
	const (
		seed   = "987654321"
		script = `for _ in 1 2 3; do read -r frame || exit; printf '%s\n' "$frame" >&2; printf '%s\n' "$0"; done`
	)
	for _, game := range []string{"maze", "manhunt", "world"} {
		c := hiddenCourse(t, game+":"+seed)
		for _, answer := range []string{"quit", "/quit", "help", "login ada pass", "#", "\xff", "nn", "Up,", "take", "TAKE A", "take \xff", "drop z"} {
			played, err := c.play(t.Context(), c.levels[0], unconfined("sh", "-c", script, answer))
			if err == nil {
				_, err = grading.Replay(c.levels[0].Entry, false, played.Lines)
			}
			if err != nil || !strings.Contains(played.Output, hiddenName) || strings.Contains(played.Output, seed) {
				t.Errorf("%q in a %s: got %v, after the frames %.500s", answer, game, err, played.Output)
			}
		}
	}
}

func TestHiddenGamesStartOnlyWhenThePracticeGamesHaveEnded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := &course{levels: make([]level, 5), practice: 2}
		var started atomic.Int32
		end := make(chan struct{})
		go func() {
			for _, want := range []int32{2, 2, 5} {
				synctest.Wait()
				if got := started.Load(); got != want {
					t.Errorf("%d games have started, want %d", got, want)
				}
				end <- struct{}{}
			}
			close(end)
		}()
		practice, hidden, err := c.playAll(t.Context(), func(context.Context, level) (grading.Game, error) {
			started.Add(1)
			<-end
			return grading.Game{}, nil
		})
		if len(practice) != 2 || len(hidden) != 3 || err != nil {
			t.Errorf("got %d practice games, %d hidden ones and the error %v", len(practice), len(hidden), err)
		}
	})
}
