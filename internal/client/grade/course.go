package grade

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"warren/internal/client/bot"
	"warren/internal/client/local"
	"warren/internal/play/catalog"
	"warren/internal/play/grading"
	"warren/internal/play/render"
	"warren/internal/ui/controls"
)

// hiddenName is what a program is told that a hidden level is called. Its real name holds its seed.
const hiddenName = "hidden"

// A course is the levels of an assignment, generated on this machine.
type course struct {
	terms  string
	fog    bool
	player local.Player
	styles render.Styles
	// levels starts with the practice levels, and practice counts them.
	levels   []level
	practice int
}

// A level has the name that programs may see.
type level struct {
	catalog.Entry
	maxMoves int
}

// newCourse generates the work's levels, and checks that each is the same as the server's.
func newCourse(ctx context.Context, table catalog.Games, styles render.Styles, work grading.Work) (*course, error) {
	c := &course{terms: work.Terms, fog: work.Fog, player: local.WithShippedLevels(table, styles), styles: styles, practice: len(work.Practice)}
	for i, wanted := range slices.Concat(work.Practice, work.Hidden) {
		entry, err := c.player.FindLevel(ctx, wanted.Name, "")
		if err != nil || entry.Hash != wanted.Hash {
			return nil, fmt.Errorf("this grader does not generate level %d as the server does: use the same release of Warren for both", i+1)
		}
		if i >= c.practice {
			entry.Name = hiddenName
		}
		c.levels = append(c.levels, level{entry, wanted.MaxMoves})
	}
	return c, nil
}

// A playFunc has one program play one level.
type playFunc func(context.Context, level) (grading.Game, error)

// playAll plays every level. The practice games end before any hidden one starts, because a student reads
// their output, and sandboxes that run at the same time can signal to each other, as by locking a file.
func (c *course) playAll(ctx context.Context, play playFunc) (practice, hidden []grading.Game, err error) {
	if practice, err = playTogether(ctx, c.levels[:c.practice], play); err == nil {
		hidden, err = playTogether(ctx, c.levels[c.practice:], play)
	}
	return practice, hidden, err
}

// playTogether plays some levels at the same time, and stops them all at the first error.
func playTogether(ctx context.Context, levels []level, play playFunc) ([]grading.Game, error) {
	games := make([]grading.Game, len(levels))
	group, ctx := errgroup.WithContext(ctx)
	for i, l := range levels {
		group.Go(func() (err error) {
			games[i], err = play(ctx, l)
			return err
		})
	}
	return games, group.Wait()
}

// play has a program play one game, on the screens and with the runner that "warren bot" uses.
// An error means that the game says nothing about the program.
func (c *course) play(ctx context.Context, l level, launcher func(stderr io.Writer) bot.Launcher) (grading.Game, error) {
	var game grading.Game
	stderr, style := &bot.Head{Limit: grading.MaxOutput}, c.styles.Of(l.Level.Kind())
	// There is no timeout: the sandbox limits time in ways that do not depend on how busy the machine is.
	runner := bot.Runner{Launch: launcher(stderr), MaxMoves: l.maxMoves, Played: func(answer string) {
		// The server takes only one spelling of each action, and a program may also print "North".
		for _, action := range controls.Actions(style, answer) {
			game.Lines = append(game.Lines, grading.Line(action))
		}
	}}
	command := fmt.Sprintf("bot --fog=%v -- %s", c.fog, l.Name)
	result, err := runner.Play(ctx, l.Name, bot.Local(ctx, c.player.WithFile(l.Name, l.Entry).BotSession(command)))
	if err != nil {
		return game, err
	}
	if result.Problem != "" && result.Failure == "" {
		return game, fmt.Errorf("a game broke off: %s", result.Problem)
	}
	game.Failure, game.Problem, game.Seconds = result.Failure, result.Problem, result.Seconds
	game.Output = strings.ToValidUTF8(string(stderr.Bytes), "?")
	return game, nil
}
