package load

import (
	"regexp"
	"slices"

	"warren/internal/app/room"
)

var roomCodePattern = regexp.MustCompile(`join ([A-Z]{4})\b`)

// A race is one room of clients.
type race struct {
	host      *client
	code      string // empty if the host failed
	freeSeats int
}

// race runs the [Race] scenario in as few rooms as possible. No client makes the winning
// move, so all of them are still racing when the run ends.
func (r *run) race() {
	r.connectAll()
	var last *race
	for seated := range slices.Chunk(r.clients, room.MaxSeats) {
		last = &race{host: seated[0], freeSeats: room.MaxSeats - len(seated)}
		for _, c := range seated {
			c.race, c.course = last, r.courses[0]
		}
	}
	r.each((*client).host)
	r.each((*client).join)
	defer r.startNuisances(last)()
	r.each((*client).start)
	r.measure(func(c *client) error { return c.playOnSchedule(r.began) })
}

// host opens the race's room if this client is its host.
func (c *client) host() (err error) {
	if c == c.race.host {
		var found []string
		found, err = c.sendAndMatch("host "+c.course.name+" --unlisted", roomCodePattern)
		if err == nil {
			c.race.code = found[1]
		}
	}
	return err
}

func (c *client) join() error {
	switch {
	case c == c.race.host:
		return nil
	case c.race.code == "":
		return failure{causeNoRoom, "the host could not open one"}
	}
	_, err := c.sendAndMatch("join "+c.race.code, roomCodePattern)
	return err
}

// start waits for the race to begin. The host sends the command that starts it.
func (c *client) start() error {
	c.walk = c.course.start(false)
	if c == c.race.host {
		if err := c.send("start"); err != nil {
			return err
		}
	}
	return c.awaitView()
}
