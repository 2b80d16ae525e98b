package grade

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"warren/internal/play/grading"
)

// After a hand-in could not be marked, the wait before another try doubles from firstRetry up to lastRetry.
const (
	firstRetry = 5 * time.Second
	lastRetry  = 10 * time.Minute
)

// A markFunc marks one hand-in, and returns a summary of its result. It calls played after each game.
type markFunc func(ctx context.Context, c *course, id string, share *share, played func()) (string, error)

// A batch marks hand-ins on one course, each in a goroutine of its own.
type batch struct {
	course *course
	// again asks for each hand-in to be marked once, even if it has a mark.
	again    bool
	progress *progress
	mark     markFunc
	running  sync.WaitGroup

	mu      sync.Mutex // guards jobs, their fields, and started
	jobs    map[string]*job
	started int
}

// A job is the state of one hand-in, by its ID.
type job struct {
	cancel context.CancelFunc // nil unless the hand-in is being marked
	marked bool
	// notBefore delays the next try. After a success it does so too, since a list of hand-ins
	// that was fetched just before the report still shows this one as waiting.
	notBefore time.Time
	delay     time.Duration
}

func newBatch(c *course, again bool, progress *progress, mark markFunc) *batch {
	return &batch{course: c, again: again, progress: progress, mark: mark, jobs: map[string]*job{}}
}

// update starts marking each hand-in that needs it, and stops marking any that has been replaced.
func (b *batch) update(ctx context.Context, handIns []grading.HandIn) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for id, j := range b.jobs {
		if !slices.ContainsFunc(handIns, func(h grading.HandIn) bool { return h.ID == id }) {
			if j.cancel != nil {
				j.cancel()
			}
			delete(b.jobs, id)
		}
	}
	for _, h := range handIns {
		j := b.jobs[h.ID]
		if j == nil {
			j = &job{}
		}
		if wanted := !h.Graded || (b.again && !j.marked); wanted && j.cancel == nil && !time.Now().Before(j.notBefore) {
			b.jobs[h.ID] = j
			b.start(ctx, h, j)
		}
	}
}

// start marks a hand-in in the background. The caller holds b.mu.
func (b *batch) start(ctx context.Context, h grading.HandIn, j *job) {
	ctx, cancel := context.WithCancel(ctx)
	j.cancel = cancel
	b.started++
	share, shown := &share{order: b.started}, b.progress.add(len(b.course.levels))
	b.running.Go(func() {
		defer cancel()
		summary, err := b.mark(ctx, b.course, h.ID, share, shown.played)
		switch {
		case err == nil:
			shown.finish(fmt.Sprintf("%s, version %d: %s", h.Player, h.Version, summary))
		case ctx.Err() == nil:
			shown.finish(fmt.Sprintf("%s, version %d, is not marked: %v", h.Player, h.Version, err))
		default:
			shown.drop()
		}
		b.mu.Lock()
		defer b.mu.Unlock()
		j.delay = min(max(2*j.delay, firstRetry), lastRetry)
		j.cancel, j.marked, j.notBefore = nil, err == nil, time.Now().Add(j.delay)
	})
}

// wait waits until no hand-in is being marked, and counts how the tries ended.
func (b *batch) wait() (marked, failed int) {
	b.running.Wait()
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, j := range b.jobs {
		if j.marked {
			marked++
		}
	}
	return marked, len(b.jobs) - marked
}

// stop drops all the work in hand, and waits for its programs to end. It does nothing to a nil batch.
func (b *batch) stop() {
	if b != nil {
		b.update(context.Background(), nil)
		b.running.Wait()
	}
}
