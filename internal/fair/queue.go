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
	// PerConnection and Total limit the cost of the jobs, for each connection
	// and for all of them together. A job that goes over a rate still runs, and the next
	// one waits until the excess is paid off. A job costs at most a rate's Burst.
	PerConnection, Total Rate
}

// A Queue decides when expensive jobs may run. Each connection runs one job at a time,
// and connections take turns, so a client with a hundred jobs waiting delays another
// client by only one of them. It is safe for concurrent use.
//
// A job runs on its caller's goroutine. It must not ask the same queue for another turn.
type Queue struct {
	options QueueOptions
	lanes   *PerConnection[*lane]

	mu sync.Mutex // guards the fields below, and every lane of this queue
	// ready holds the lanes whose first job could start, in the order of their turns.
	ready            []*lane
	running, waiting int
	total            *rate.Limiter
	// debts counts the jobs that went over the total rate, and are not yet paid off.
	debts int
}

// A lane holds one connection's jobs in a queue.
type lane struct {
	jobs    []job
	limiter *rate.Limiter
	// busy is true while the connection has a job running, or is paying one off.
	busy bool
}

// A job is a channel that is closed when it is the job's turn.
type job chan struct{}

// NewQueue returns an empty queue.
func NewQueue(options QueueOptions) *Queue {
	return &Queue{
		options: options, total: options.Total.NewLimiter(),
		lanes: NewPerConnection(func() *lane { return &lane{limiter: options.PerConnection.NewLimiter()} }),
	}
}

// Do waits for the turn of the connection in ctx, and then calls work.
func (q *Queue) Do(ctx context.Context, work func() error) error {
	return q.DoCosting(ctx, func() (int, error) { return 0, work() })
}

// DoCosting is like Do, for work that reports its cost to be counted against the rates.
func (q *Queue) DoCosting(ctx context.Context, work func() (cost int, err error)) error {
	done, err := q.Wait(ctx)
	if err != nil {
		return err
	}
	cost := 0
	defer func() { done(cost) }()
	cost, err = work()
	return err
}

// Wait returns when it is the turn of the connection in ctx. Call done exactly once, from
// any goroutine, with the cost of the finished job. Wait gives up if ctx ends or the client
// disconnects, and returns [ErrBusy] at once if the queue is full.
func (q *Queue) Wait(ctx context.Context) (done func(cost int), err error) {
	connection := connectionOf(ctx)
	gone := connection.disconnected()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if isClosed(gone) {
		return nil, errGone
	}
	l, j := q.lanes.of(connection), make(job)
	if !q.add(l, j) {
		return nil, ErrBusy
	}
	select {
	case <-j:
		return func(cost int) { q.finish(l, cost) }, nil
	case <-ctx.Done():
		err = ctx.Err()
	case <-gone:
		err = errGone
	}
	if !q.withdraw(l, j) {
		q.finish(l, 0) // its turn came at the same moment
	}
	return nil, err
}

// add reports false if there is no room for the job.
func (q *Queue) add(l *lane, j job) bool {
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
func (q *Queue) withdraw(l *lane, j job) bool {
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
	for q.running < q.options.Workers && len(q.ready) > 0 && q.debts == 0 {
		l := q.ready[0]
		j := l.jobs[0]
		q.ready[0] = nil // so that the array does not keep the lane alive
		q.ready, l.jobs, l.busy = q.ready[1:], slices.Delete(l.jobs, 0, 1), true
		q.waiting--
		q.running++
		close(j)
	}
}

// charge takes a cost from a limiter, and returns how long it will take to pay off any excess.
func charge(limiter *rate.Limiter, cost int) time.Duration {
	if cost == 0 {
		return 0
	}
	now := time.Now()
	return limiter.ReserveN(now, min(cost, limiter.Burst())).DelayFrom(now)
}

// finish frees a job's worker. Its lane goes to the back of the queue once the job is paid off.
func (q *Queue) finish(l *lane, cost int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.running--
	if debt := charge(q.total, cost); debt > 0 {
		q.debts++
		q.after(debt, func() { q.debts-- })
	}
	free := func() {
		l.busy = false
		if len(l.jobs) > 0 {
			q.ready = append(q.ready, l)
		}
	}
	if debt := charge(l.limiter, cost); debt > 0 {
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
