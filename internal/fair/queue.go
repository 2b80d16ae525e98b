package fair

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"warren/internal/text/safe"
)

// ErrBusy is returned at once for work that a queue has no room for.
const ErrBusy = safe.Error("The server is too busy for that just now. Please try again in a moment.")

// errGone is returned for the work of a client that has disconnected. It counts as a
// cancelled context, which front ends do not log.
var errGone = fmt.Errorf("the client has gone: %w", context.Canceled)

// maxWaitingPerConnection is more than the channels that one SSH connection has by default.
const maxWaitingPerConnection = 32

// QueueOptions are the limits of a [Queue].
type QueueOptions struct {
	// Workers is how many jobs may run at once, and MaxWaiting how many more may wait.
	Workers, MaxWaiting int
	// PerConnection and Total limit the cost of the jobs that start, for each connection
	// and for all of them together. A job that goes over a rate still starts, and the
	// next one waits until the excess is paid off. Each Burst must be at least the cost
	// of the largest job.
	PerConnection, Total Rate
}

// A Queue decides when expensive jobs may run. Each connection runs one job at a time,
// and connections take turns, so a client with a hundred jobs waiting delays another
// client by only one of them. It is safe for concurrent use.
//
// A job runs on its caller's goroutine. It must not wait for a client or ask the same
// queue for another turn.
type Queue struct {
	options QueueOptions
	lanes   *PerConnection[*lane]

	mu sync.Mutex // guards the fields below, and every lane of this queue
	// ready holds the lanes whose first job could start, in the order of their turns.
	ready            []*lane
	running, waiting int
	total            *rate.Limiter
	// resting is true while the queue pays off a job that went over the total rate.
	resting bool
}

// A lane holds one connection's jobs in a queue.
type lane struct {
	jobs    []*job
	limiter *rate.Limiter
	// busy is true while the connection has a job running, or is paying one off.
	busy bool
}

type job struct {
	cost    int
	started chan struct{} // closed when it is the job's turn
	// paidOff is when the connection may start its next job. It is set when the job starts.
	paidOff time.Time
}

// NewQueue returns an empty queue.
func NewQueue(options QueueOptions) *Queue {
	return &Queue{
		options: options, total: options.Total.NewLimiter(),
		lanes: NewPerConnection(func() *lane { return &lane{limiter: options.PerConnection.NewLimiter()} }),
	}
}

// Do waits for the turn of the connection in ctx, and then calls work.
func (q *Queue) Do(ctx context.Context, cost int, work func() error) error {
	done, err := q.Wait(ctx, cost)
	if err != nil {
		return err
	}
	defer done()
	return work()
}

// Wait returns when it is the turn of the connection in ctx. Call done exactly once, from
// any goroutine, when the job has finished. Wait gives up if ctx ends or the client
// disconnects, and returns [ErrBusy] at once if the queue is full.
func (q *Queue) Wait(ctx context.Context, cost int) (done func(), err error) {
	connection := connectionOf(ctx)
	gone := connection.disconnected()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if isClosed(gone) {
		return nil, errGone
	}
	l, j := q.lanes.of(connection), &job{cost: cost, started: make(chan struct{})}
	if !q.add(l, j) {
		return nil, ErrBusy
	}
	select {
	case <-j.started:
		return func() { q.finish(l, j) }, nil
	case <-ctx.Done():
		err = ctx.Err()
	case <-gone:
		err = errGone
	}
	if !q.withdraw(l, j) {
		q.finish(l, j) // its turn came at the same moment
	}
	return nil, err
}

// add reports false if there is no room for the job.
func (q *Queue) add(l *lane, j *job) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiting >= q.options.MaxWaiting || len(l.jobs) >= maxWaitingPerConnection {
		return false
	}
	q.waiting++
	l.jobs = append(l.jobs, j)
	if len(l.jobs) == 1 && !l.busy {
		q.ready = append(q.ready, l)
	}
	q.startJobs()
	return true
}

// withdraw removes a job that is waiting. It reports false if the job has started.
func (q *Queue) withdraw(l *lane, j *job) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	at := slices.Index(l.jobs, j)
	if at < 0 {
		return false
	}
	q.waiting--
	l.jobs = slices.Delete(l.jobs, at, at+1)
	if len(l.jobs) == 0 {
		q.ready = slices.DeleteFunc(q.ready, func(each *lane) bool { return each == l })
	}
	return true
}

// startJobs starts as many jobs as the limits allow. The caller holds q.mu.
func (q *Queue) startJobs() {
	for q.running < q.options.Workers && len(q.ready) > 0 && !q.resting {
		l := q.ready[0]
		j := l.jobs[0]
		q.ready[0] = nil // so that the array does not keep the lane alive
		q.ready, l.jobs, l.busy = q.ready[1:], slices.Delete(l.jobs, 0, 1), true
		q.waiting--
		q.running++

		now := time.Now()
		j.paidOff = now.Add(charge(l.limiter, now, j.cost))
		if debt := charge(q.total, now, j.cost); debt > 0 {
			q.resting = true
			q.after(debt, func() { q.resting = false })
		}
		close(j.started)
	}
}

// charge takes a cost from a limiter, and returns how long it will take to pay off any excess.
func charge(limiter *rate.Limiter, now time.Time, cost int) time.Duration {
	return limiter.ReserveN(now, min(cost, limiter.Burst())).DelayFrom(now)
}

// finish frees a job's worker. Its lane goes to the back of the queue once the job is paid off.
func (q *Queue) finish(l *lane, j *job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.running--
	free := func() {
		l.busy = false
		if len(l.jobs) > 0 {
			q.ready = append(q.ready, l)
		}
	}
	if debt := time.Until(j.paidOff); debt > 0 {
		q.after(debt, free)
	} else {
		free()
	}
	q.startJobs()
}

// after makes a change to the queue later, and then starts any jobs that the change allows.
func (q *Queue) after(wait time.Duration, change func()) {
	time.AfterFunc(wait, func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		change()
		q.startJobs()
	})
}
