package load

import (
	"context"
	"io"
	"strings"
	"sync"
	"time"
)

const (
	// stallLines is the number of commands that a stalled client sends. Their output is more
	// than an SSH window or a socket's buffers can hold.
	stallLines = 4000
	// A flood is 20,000 keys a second, which is four times what a server reads by default.
	floodKeys  = 1000
	floodEvery = 50 * time.Millisecond
)

// startNuisances connects the stalled and flooding clients, which run until stop is called.
// If target is not nil, they join that race while it has free seats. The others play alone.
func (r *run) startNuisances(target *race) (stop func()) {
	ctx, cancel := context.WithCancel(r.ctx)
	unmeasured := &run{Options: r.Options, ctx: ctx, address: r.address, tally: newTally(r.Timeout), courses: r.courses}
	var group sync.WaitGroup
	for number := range r.Stalled + r.Flooding {
		c := unmeasured.newClient(number)
		if target != nil && number < target.freeSeats {
			c.race, c.course = target, r.courses[0]
		}
		switch err := c.enterGame(); {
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

// enterGame connects, and then joins the client's race or starts a solo game.
func (c *client) enterGame() error {
	if err := c.connect(); err != nil {
		return err
	}
	if c.race != nil {
		return c.join()
	}
	return c.startSolo()
}

// stall asks for a lot of output and never reads it. The server drops the client after its write timeout.
func (c *client) stall() {
	_, _ = io.WriteString(c.link, strings.Repeat("help\r", stallLines))
}

// flood sends moves back and forth at a high rate, and reconnects if the server drops the client.
func (c *client) flood() {
	first := c.course.solution[0].Direction
	keys := strings.Repeat(string(first)+"\r"+string(opposite(first))+"\r", floodKeys/4)
	for {
		var reading sync.WaitGroup
		reading.Go(func() {
			for err := error(nil); err == nil; {
				_, err = c.link.receive(nil)
			}
		})
		for err := error(nil); err == nil && c.run.waitUntil(time.Now().Add(floodEvery)) == nil; {
			_, err = io.WriteString(c.link, keys)
		}
		c.disconnect(nil)
		reading.Wait()
		if c.enterGame() != nil {
			return
		}
	}
}
