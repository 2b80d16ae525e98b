package load

import (
	"context"
	"io"
	"strings"
	"sync"
	"time"
)

const (
	// stallLines ask for more output than SSH's window or a socket's buffers hold.
	stallLines = 4000
	// A flood is 20,000 keys a second, which is four times what a server reads by default.
	floodKeys  = 1000
	floodEvery = 50 * time.Millisecond
)

// misbehave brings the stalled and flooding clients in, to a race while it has
// seats, and keeps them at it until stop is called.
func (r *run) misbehave(in *race) (stop func()) {
	ctx, cancel := context.WithCancel(r.ctx)
	apart := &run{Options: r.Options, ctx: ctx, address: r.address, tally: newTally(r.Timeout), courses: r.courses}
	var group sync.WaitGroup
	for number := range r.Stalled + r.Flooding {
		c := apart.newClient(number)
		if in != nil && number < in.free {
			c.race, c.course = in, r.courses[0]
		}
		switch err := c.takePlace(); {
		case err != nil:
			r.drop(c, err)
		case number < r.Stalled:
			group.Go(c.stall)
		default:
			group.Go(c.flood)
		}
	}
	return func() {
		cancel()
		group.Wait()
	}
}

func (c *client) takePlace() error {
	if err := c.connect(); err != nil {
		return err
	}
	if c.race != nil {
		return c.join()
	}
	return c.begin()
}

// stall never reads again. The server will drop it, after its write timeout.
func (c *client) stall() {
	_, _ = io.WriteString(c.link, strings.Repeat("help\r", stallLines))
}

// flood steps to and fro, and comes back if the server drops it.
func (c *client) flood() {
	first := c.course.way[0].Direction
	keys := strings.Repeat(string(first)+"\r"+string(opposite(first))+"\r", floodKeys/4)
	for {
		var reading sync.WaitGroup
		reading.Go(func() {
			for err := error(nil); err == nil; {
				_, err = c.link.show(nil)
			}
		})
		for err := error(nil); err == nil && c.run.waitUntil(time.Now().Add(floodEvery)) == nil; {
			_, err = io.WriteString(c.link, keys)
		}
		c.cut(nil)
		if reading.Wait(); c.takePlace() != nil {
			return
		}
	}
}
