package records

import (
	"context"
	"errors"
	"iter"
	"strings"
	"time"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/app/school"
	"warren/internal/fair"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// The cost of replaying is counted in steps: the work of playing one action and
// describing what it changed.
const (
	// stepsPerTurn is how much of a long replay is played before others get a turn.
	stepsPerTurn = 1000
	// stepTime is how much time spent in loading a game is charged as one step.
	stepTime = 10 * time.Microsecond
	// A game whose journal has more bytes than this is long. It is about 10,000 moves.
	longJournal = 50_000
	// longReplayWait is how long a long replay waits for one of the others to finish.
	longReplayWait = 10 * time.Second
	// longReplayLimit is how long one may then keep its place, however slowly it is read.
	longReplayLimit = 2 * time.Minute
)

const errReadTooSlowly = safe.Error("That replay is long, and was read too slowly.")

// The queues for playing stored games again.
type replayQueues struct {
	// watching loads and plays replays, a little at a time.
	watching *fair.Queue
	// long limits how many long games are in memory while clients read them.
	long *fair.Queue
	// resuming is separate, so that a player never waits behind replays to get their game back.
	resuming *fair.Queue
}

func newReplayQueues() replayQueues {
	return replayQueues{
		watching: fair.NewQueue(fair.QueueOptions{Workers: 1, MaxWaiting: 500, Total: fair.Rate{PerSecond: 50_000, Burst: 50_000}}),
		long:     fair.NewQueue(fair.QueueOptions{Workers: 4, MaxWaiting: 8}),
		resuming: fair.NewQueue(fair.QueueOptions{Workers: 2, MaxWaiting: 4096, PerConnection: fair.Rate{PerSecond: 25_000, Burst: 250_000}}),
	}
}

// loadGame reads a stored game, which includes checking its journal and solving its level.
func (s *Service) loadGame(ctx context.Context, queue *fair.Queue, id string) (game store.Game, err error) {
	err = queue.DoCosting(ctx, func() (cost int, err error) {
		began := time.Now()
		if game, err = s.store.Game(ctx, id); err != nil {
			return 0, err
		}
		return costOfLoading(len(game.Journal), game.Entry, time.Since(began)), nil
	})
	return game, err
}

// costOfLoading is the greater of an estimate and the time that it took. Nothing but the time
// shows how hard a world was to solve.
func costOfLoading(journalSize int, level catalog.Entry, took time.Duration) int {
	// These divisors are rough measurements of the two costs against that of a step.
	size := level.Level.Size()
	return max(journalSize/50+size.Rows*size.Columns/5, int(took/stepTime))
}

// loadToWatch is loadGame for a replay. A long game waits for its turn before it is read, so
// that refusing it costs little.
func (s *Service) loadToWatch(ctx context.Context, id string) (Replay, error) {
	size, err := s.store.JournalSize(ctx, id)
	if err != nil {
		return Replay{}, err
	}
	if size > longJournal {
		done, err := s.waitForLongReplay(ctx)
		if err != nil {
			return Replay{}, err
		}
		defer done(0)
	}
	game, err := s.loadGame(ctx, s.queues.watching, id)
	if errors.Is(err, store.ErrNotFound) {
		return s.loadTeamGame(ctx, id)
	}
	return Replay{Record: game.Record, PlayerName: game.PlayerName, playerIDs: []string{game.PlayerID}, service: s}, err
}

func (s *Service) waitForLongReplay(ctx context.Context) (done func(cost int), err error) {
	ctx, cancel := context.WithTimeout(ctx, longReplayWait)
	defer cancel()
	if done, err = s.queues.long.Wait(ctx); errors.Is(err, context.DeadlineExceeded) {
		err = fair.ErrBusy
	}
	return done, err
}

// A Replay is a stored game, with the name of its player.
type Replay struct {
	// Record has no journal if the game is a team's, and PlayerName then lists the team.
	attempt.Record
	PlayerName string

	playerIDs []string
	team      *store.TeamGame // nil unless the game is a team's
	service   *Service
}

// Moments shows a game as it was after any number of steps, from 0 to Len.
type Moments interface {
	Len() int
	View(steps int) games.View
	At(steps int) time.Duration
}

// Moments returns the game for a viewer who may go back and forth in it.
func (r Replay) Moments() Moments {
	if r.team != nil {
		return replayOf(r.team)
	}
	return attempt.NewReplay(r.Record)
}

// Replay returns the game that has an ID. An ID cannot be guessed, so anyone who has
// one may watch the game, if they may see its level and its answers are not private.
func (s *Service) Replay(ctx context.Context, actor access.Actor, id string) (Replay, error) {
	if err := actor.MayPlay(); err != nil {
		return Replay{}, err
	}
	id = strings.ToLower(styled.Clean(id))
	game, err := s.loadToWatch(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return s.gradedReplay(ctx, actor, id)
	} else if err != nil {
		return Replay{}, err
	}
	if !alwaysSeesReplays(actor, game.playerIDs...) {
		// The first player to finish a race has a replay while the others are still racing.
		if err := s.levels.CheckUnsealed(game.Entry); err != nil {
			return Replay{}, err
		}
		// This refusal comes before that of homework, because it outlasts the due date.
		name, visible := s.levels.NameFor(ctx, actor, game.Entry)
		if !visible && catalog.IsPublishedName(game.Entry.Name) {
			return Replay{}, ErrUnlistedReplay
		} else if !visible {
			return Replay{}, ErrHeldReplay
		}
		if private, err := s.levels.AnswersPrivate(ctx, game.Entry); err != nil {
			return Replay{}, err
		} else if private {
			return Replay{}, s.refusePrivateReplay(ctx, game.Entry)
		}
		game.Entry.Name = name
	}
	return game, nil
}

// gradedReplay returns a game that a handed-in program played, if the actor may see it.
func (s *Service) gradedReplay(ctx context.Context, actor access.Actor, id string) (Replay, error) {
	var game school.GradedReplay
	err := s.queues.watching.DoCosting(ctx, func() (cost int, err error) {
		began := time.Now()
		game, err = s.school.GradedReplay(ctx, actor, id)
		if errors.Is(err, store.ErrNotFound) {
			return 0, ErrNoReplay
		}
		return int(time.Since(began) / stepTime), err
	})
	return Replay{Record: game.Record, PlayerName: game.PlayerName, service: s}, err
}

// refusePrivateReplay returns [ErrPrivateReplay] with a second sentence, which says until when.
func (s *Service) refusePrivateReplay(ctx context.Context, level catalog.Entry) error {
	until, err := s.levels.PrivateUntil(ctx, level)
	switch {
	case err != nil:
		return err
	case until.IsZero():
		return safe.Errorf("%s It has no due date, so they are private until the teacher withdraws it.", ErrPrivateReplay)
	}
	return safe.Errorf("%s They open after %s %s.", ErrPrivateReplay, school.FormatTime(until), until.Format("MST"))
}

// A Viewer receives the moments of a replay.
type Viewer interface {
	// Frame describes one moment into a buffer, and returns what that cost, in steps. It
	// runs while others wait their turn, so it must not wait for the client.
	Frame(view games.View, at time.Duration) (cost int)
	// Flush sends the buffer to the client. An error ends the replay.
	Flush() error
}

// Stream plays the game from the start, and gives the viewer the moment before the first
// action and the moment after each. It needs the same memory however long the game is. If it
// returns [fair.ErrBusy] before the first Flush, the client has been sent nothing.
func (r Replay) Stream(ctx context.Context, viewer Viewer) error {
	views, size := r.Views, len(r.Journal)
	if r.team != nil {
		views, size = replayOf(r.team).Views, len(r.team.Journal)
	}
	var deadline time.Time
	if size > longJournal {
		done, err := r.service.waitForLongReplay(ctx)
		if err != nil {
			return err
		}
		defer done(0)
		deadline = time.Now().Add(longReplayLimit)
	}

	next, stop := iter.Pull2(views)
	defer stop()
	for more := true; more; {
		if !deadline.IsZero() && time.Now().After(deadline) {
			return errReadTooSlowly
		}
		err := r.service.queues.watching.DoCosting(ctx, func() (cost int, _ error) {
			for cost < stepsPerTurn && more {
				var (
					view games.View
					at   time.Duration
				)
				if view, at, more = next(); more {
					cost += viewer.Frame(view, at)
				}
			}
			return cost, nil
		})
		if err == nil {
			err = viewer.Flush()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
