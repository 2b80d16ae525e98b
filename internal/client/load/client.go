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

// A client is one player. One goroutine at a time drives it.
type client struct {
	run    *run
	number int
	course course
	race   *race
	pass   string // once it has a name

	link   link // nil between visits
	window *window
	// cut ends the connection, and watchdog does so when an answer is overdue.
	ctx      context.Context
	cut      context.CancelCauseFunc
	watchdog *time.Timer

	walk walk
	due  time.Time // of the next move
}

func (r *run) newClient(number int) *client {
	return &client{run: r, number: number, course: r.courses[number%len(r.courses)]}
}

// share is this client's place in a time over which all are spread.
func (c *client) share(spread time.Duration) time.Duration {
	return spread / time.Duration(c.run.Clients) * time.Duration(c.number)
}

// enter connects when it is due to, and returns at the menu.
func (c *client) enter(due time.Time) error {
	r := c.run
	if err := r.waitUntil(due); err != nil {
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
	r.tally.loggedIn(due)
	return nil
}

func (c *client) connect() (err error) {
	ctx, cut := context.WithCancelCause(c.run.ctx)
	c.ctx, c.cut, c.window = ctx, cut, newWindow(c.run.PTY || c.run.Transport == Web)
	c.watchdog = time.AfterFunc(c.run.Timeout, func() { cut(os.ErrDeadlineExceeded) })
	if c.link, err = c.run.dial(ctx); err != nil {
		return c.explain(causeRefused, err)
	}
	if err = c.await(func() bool { return true }); causeOf(err) == causeDisconnected {
		return failure{causeRefused, detailOf(err)}
	}
	return err
}

var (
	passGiven = regexp.MustCompile(`Your pass is (\S+)`)
	welcome   = regexp.MustCompile(`Welcome back`)
)

func (c *client) logIn() error {
	name := fmt.Sprintf("%s%05d%06d", account.LoadTestPrefix, c.run.tag, c.number)
	if c.pass != "" {
		_, err := c.find("login "+name+" "+c.pass, welcome)
		return err
	}
	found, err := c.find("name "+name, passGiven)
	if err == nil {
		c.pass = found[1]
	}
	return err
}

func (c *client) send(line string) error {
	c.window.mark()
	c.watchdog.Reset(c.run.Timeout)
	if _, err := io.WriteString(c.link, line+"\r"); err != nil {
		return c.explain(causeDisconnected, err)
	}
	return nil
}

// await reads until the server is at a prompt and the window shows the answer.
func (c *client) await(answered func() bool) error {
	return c.readUntil(func() bool { return c.run.Unchecked || (c.window.atPrompt() && answered()) })
}

func (c *client) readUntil(enough func() bool) error {
	c.watchdog.Reset(c.run.Timeout)
	defer c.watchdog.Stop()
	for {
		n, err := c.link.show(c.window)
		c.run.tally.received.Add(int64(n))
		if n > 0 && enough() {
			return nil
		}
		if err != nil {
			return c.explain(causeDisconnected, err)
		}
	}
}

// find sends a line, and returns a pattern's groups in the answer.
func (c *client) find(line string, pattern *regexp.Regexp) (found []string, err error) {
	if err := c.send(line); err != nil {
		return nil, err
	}
	err = c.await(func() bool {
		found = pattern.FindStringSubmatch(c.window.news())
		return found != nil
	})
	return found, err
}

// explain names the cause of a connection's error.
func (c *client) explain(cause string, err error) error {
	detail := err.Error()
	if said := c.window.lastWords(); said != "" {
		detail = "last shown: " + said
	}
	if shortage := shortageIn(err); shortage != "" {
		return failure{shortage, err.Error()}
	}
	if errors.Is(context.Cause(c.ctx), os.ErrDeadlineExceeded) {
		return failure{causeNoAnswer, fmt.Sprintf("after %s; %s", c.run.Timeout, detail)}
	}
	return failure{cause, detail}
}

// leave goes by way of the menu, so that the server keeps no seat or tab for it.
func (c *client) leave() error {
	defer c.hangUp()
	if c.link == nil || c.run.Unchecked {
		return nil
	}
	_, _ = io.WriteString(c.link, "\x03\x03") // the first may end the session
	err := c.readUntil(func() bool { return false })
	if c.ctx.Err() == nil {
		return nil // the server hung up, as it should
	}
	return err
}

func (c *client) hangUp() {
	if c.cut != nil {
		c.watchdog.Stop()
		c.cut(nil)
	}
	c.link = nil
}
