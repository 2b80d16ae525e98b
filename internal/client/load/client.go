package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"time"

	"warren/internal/app/account"
)

// A client is one simulated player. Only one goroutine uses it at a time.
type client struct {
	run    *run // the load test that it is part of
	number int
	course course // the level that it plays
	race   *race  // the room that it races in, in that scenario
	pass   string // set once it has registered a name

	link   link    // nil while disconnected
	window *window // what the server has sent, as a terminal would show it
	// ctx lasts as long as the connection, and disconnect cancels it. watchdog calls
	// disconnect when an answer is overdue.
	ctx        context.Context
	disconnect context.CancelCauseFunc
	watchdog   *time.Timer

	walk walk      // its progress through the course
	due  time.Time // when the next move is due
}

func (r *run) newClient(number int) *client {
	return &client{run: r, number: number, course: r.courses[number%len(r.courses)]}
}

// stagger returns this client's offset when all the clients are spread evenly over a period.
func (c *client) stagger(spread time.Duration) time.Duration {
	return spread / time.Duration(c.run.Clients) * time.Duration(c.number)
}

// enter waits until a given time, connects, and logs in if the run uses names. It returns when the
// main menu is showing.
func (c *client) enter(at time.Time) error {
	r := c.run
	if err := r.waitUntil(at); err != nil {
		return err
	}
	if err := c.connect(); err != nil {
		return err
	}
	if r.Script != nil {
		if err := r.Script.checkGreeting(c); err != nil {
			return err
		}
	}
	if r.Named {
		if err := c.logIn(); err != nil {
			return err
		}
	}
	r.tally.loggedIn(at)
	return nil
}

// connect opens a connection and waits for the first prompt.
func (c *client) connect() (err error) {
	ctx, disconnect := context.WithCancelCause(c.run.ctx)
	c.ctx, c.disconnect, c.window = ctx, disconnect, newWindow(c.run.PTY || c.run.Transport == Web)
	c.watchdog = time.AfterFunc(c.run.Timeout, func() { disconnect(os.ErrDeadlineExceeded) })
	if c.link, err = c.run.dial(ctx); err != nil {
		return c.newFailure(causeRefused, err)
	}
	err = c.await(func() bool { return true }) // any prompt will do
	if causeOf(err) == causeDisconnected {
		return failure{causeRefused, detailOf(err)}
	}
	return err
}

var (
	passPattern    = regexp.MustCompile(`Your pass is (\S+)`)
	welcomePattern = regexp.MustCompile(`Welcome back`)
)

// logIn registers a name on the client's first visit, and logs in with its pass on later ones.
func (c *client) logIn() error {
	name := fmt.Sprintf("%s%05d%06d", account.LoadTestPrefix, c.run.runID, c.number)
	if c.pass != "" {
		_, err := c.sendAndMatch("login "+name+" "+c.pass, welcomePattern)
		return err
	}
	found, err := c.sendAndMatch("name "+name, passPattern)
	if err == nil && !c.run.Unchecked {
		c.pass = found[1]
	}
	return err
}

func (c *client) send(line string) error {
	c.window.startAnswer()
	c.watchdog.Reset(c.run.Timeout)
	if _, err := io.WriteString(c.link, line+"\r"); err != nil {
		return c.newFailure(causeDisconnected, err)
	}
	return nil
}

// await reads until the server is at a prompt and answered returns true. If the run is
// Unchecked, any output is enough.
func (c *client) await(answered func() bool) error {
	return c.readUntil(func() bool { return c.run.Unchecked || (c.window.atPrompt() && answered()) })
}

func (c *client) readUntil(enough func() bool) error {
	c.watchdog.Reset(c.run.Timeout)
	defer c.watchdog.Stop()
	for {
		n, err := c.link.receive(c.window)
		c.run.tally.received.Add(int64(n))
		if n > 0 && enough() {
			return nil
		}
		if err != nil {
			return c.newFailure(causeDisconnected, err)
		}
	}
}

// sendAndMatch sends a line, waits for an answer that matches pattern, and returns the submatches.
func (c *client) sendAndMatch(line string, pattern *regexp.Regexp) (found []string, err error) {
	if err := c.send(line); err != nil {
		return nil, err
	}
	err = c.await(func() bool {
		found = pattern.FindStringSubmatch(c.window.freshText())
		return found != nil
	})
	return found, err
}

// newFailure turns a connection error into a failure with the given cause. A timeout, or a
// shortage of ports or file descriptors on this machine, overrides that cause.
func (c *client) newFailure(cause string, err error) error {
	detail := err.Error()
	if message := c.window.lastMessage(); message != "" {
		detail = "last shown: " + message
	}
	if shortage := shortageIn(err); shortage != "" {
		return failure{shortage, err.Error()}
	}
	if errors.Is(context.Cause(c.ctx), os.ErrDeadlineExceeded) {
		return failure{causeNoAnswer, fmt.Sprintf("after %s; %s", c.run.Timeout, detail)}
	}
	return failure{cause, detail}
}

// leave ends the session with Ctrl-C, instead of only hanging up, so that
// the server does not hold the client's seat or
// browser session open for a reconnection.
func (c *client) leave() error {
	defer c.hangUp()
	if c.link == nil || c.run.Unchecked {
		return nil
	}
	_, _ = io.WriteString(c.link, "\x03\x03") // Ctrl-C twice; the first may already end the session
	err := c.readUntil(func() bool { return false })
	if c.ctx.Err() == nil {
		return nil // the server hung up, as it should
	}
	return err
}

func (c *client) hangUp() {
	if c.disconnect != nil {
		c.watchdog.Stop()
		c.disconnect(nil)
	}
	c.link = nil
}
