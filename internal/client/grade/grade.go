// Package grade is "warren grade". It fetches a class's programs from a server, builds each, has
// it play every level in a sandbox, and reports the moves. The server replays and scores them.
//
// The grader stores nothing: the server knows which hand-ins are done. A report is sent only when
// all of a hand-in's games have ended through the program's own doing, so a fault of this machine
// leaves the hand-in waiting, and never becomes a mark.
package grade

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"warren/internal/client/bot"
	"warren/internal/client/grade/toolchain"
	"warren/internal/play/catalog"
	"warren/internal/play/grading"
	"warren/internal/play/render"
)

const (
	// pollInterval is how often a grader that follows asks for new work.
	pollInterval = 2 * time.Second
	// maxPasses limits how often one run starts afresh because the assignment has changed.
	maxPasses = 3
)

// Options are the arguments of "warren grade". docs/grading.md explains each under the name of its flag.
type Options struct {
	Server, KeyFile, Class, Task string
	// Save is the folder for the sources, or "" to save none.
	Save          string
	Follow, Again bool

	Games  catalog.Games
	Styles render.Styles
}

// A grader marks one assignment.
type grader struct {
	Options
	server   *server
	builder  *toolchain.Builder
	cores    *cores
	progress *progress
	saver    *saver // nil unless the sources are to be saved
	// batch is the work on the assignment's present terms. It is nil at first.
	batch *batch
}

// Run marks the hand-ins that are waiting, and prints its progress. It returns an error if
// any are still waiting at the end. With [Options.Follow] it runs until ctx is done.
func Run(ctx context.Context, o Options) error {
	private := []string{o.KeyFile}
	if o.Save != "" {
		private = append(private, o.Save)
	}
	builder, err := toolchain.New(ctx, private...)
	if err != nil {
		return err
	}
	defer builder.Close()
	key, err := readKey(ctx, o.KeyFile)
	if err != nil {
		return err
	}
	g := &grader{
		Options: o, builder: builder, cores: newCores(runtime.GOMAXPROCS(0), time.Now), progress: newProgress(os.Stdout),
		server: &server{login: bot.Login{Address: o.Server, User: "teacher", Key: key, HostKeys: bot.UserHostKeys()}},
	}
	if o.Save != "" {
		if g.saver, err = openSaver(o.Save, o.Class+" "+o.Task); err != nil {
			return err
		}
		defer g.saver.root.Close()
	}
	return g.run(ctx)
}

func (g *grader) run(ctx context.Context) error {
	// However the run ends, its sandboxes must be gone before their files are removed.
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		cancel()
		g.batch.stop()
		g.progress.close()
	}()
	go every(ctx, time.Second, func() {
		g.cores.review()
		g.progress.tick()
	})
	work, err := g.server.work(ctx, g.Class, g.Task)
	if err == nil && g.Follow {
		err = g.follow(ctx, work)
	} else if err == nil {
		err = g.finish(ctx, work)
	}
	switch {
	case ctx.Err() == nil:
		return err
	case g.Follow:
		return nil
	case g.Again:
		return errors.New("interrupted: the hand-ins that were not finished keep any earlier mark, so run it with --again once more, which starts from the beginning")
	}
	return errors.New("interrupted: the hand-ins that were finished are marked, so run it again for the rest")
}

// finish marks the hand-ins that are in the work, and starts afresh if its terms change meanwhile.
func (g *grader) finish(ctx context.Context, work grading.Work) error {
	for range maxPasses {
		if err := g.take(ctx, work); err != nil {
			return err
		}
		saveErr := g.save(ctx, work)
		marked, failed := g.batch.wait()
		if err := ctx.Err(); err != nil {
			return err
		}
		latest, err := g.server.work(ctx, g.Class, g.Task)
		if err == nil && latest.Terms != work.Terms {
			work = latest
			continue
		}
		g.progress.say("Marked %s, and %d had been marked before.", render.Count(marked, "hand-in"), len(work.HandIns)-marked-failed)
		if failed > 0 {
			return fmt.Errorf("%s could not be marked: put right what is said above, and run the same command again", render.Count(failed, "hand-in"))
		}
		return saveErr
	}
	return errors.New("the assignment keeps changing: run it again once it is settled")
}

// follow marks hand-ins as they come. It outlasts any trouble with the server, since the first work
// has shown that the key, the class and the task are right.
func (g *grader) follow(ctx context.Context, work grading.Work) error {
	if err := g.take(ctx, work); err != nil {
		return err
	}
	g.progress.say("Following: new hand-ins are marked as they come. Press Ctrl-C to stop.")
	trouble := ""
	every(ctx, pollInterval, func() {
		work, err := g.server.work(ctx, g.Class, g.Task)
		if err == nil {
			err = g.take(ctx, work)
		}
		if err == nil {
			err = g.save(ctx, work)
		}
		switch {
		case err == nil && trouble != "":
			trouble = ""
			g.progress.say("Following again.")
		case err != nil && err.Error() != trouble && ctx.Err() == nil:
			trouble = err.Error()
			g.progress.say("Still trying, after this: %s", trouble)
		}
	})
	return nil
}

// take starts marking the hand-ins that need it. If the terms have changed, it first drops the work in hand.
func (g *grader) take(ctx context.Context, work grading.Work) error {
	if g.batch == nil || g.batch.course.terms != work.Terms {
		if g.batch != nil {
			g.batch.stop()
			g.batch = nil
			g.progress.say("The assignment has changed, so its hand-ins are marked afresh.")
		}
		course, err := newCourse(ctx, g.Games, g.Styles, work)
		if err != nil {
			return err
		}
		g.progress.say("Marking %s for %s on %d hidden and %d practice levels, with %s.",
			g.Task, g.Class, len(work.Hidden), len(work.Practice), render.Count(g.cores.count, "core"))
		g.batch = newBatch(course, g.Again, g.progress, g.mark)
	}
	g.batch.update(ctx, work.HandIns)
	return nil
}

func (g *grader) save(ctx context.Context, work grading.Work) error {
	if g.saver == nil {
		return nil
	}
	return g.saver.update(work.HandIns, func(id string) (grading.Program, error) { return g.server.program(ctx, id) })
}

// every calls a function at once, and then again after each interval, until ctx is done.
func every(ctx context.Context, interval time.Duration, call func()) {
	for ctx.Err() == nil {
		call()
		select {
		case <-ctx.Done():
		case <-time.After(interval):
		}
	}
}
