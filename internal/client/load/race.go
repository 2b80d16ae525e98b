package load

import (
	"regexp"
	"slices"

	"warren/internal/app/room"
)

var invitation = regexp.MustCompile(`join ([A-Z]{4})\b`)

// A race is one room of clients.
type race struct {
	host *client
	code string // empty if the host failed
	free int    // seats
}

// race fills as few rooms as it can. Nobody takes the last step, so that all
// are racing to the end.
func (r *run) race() {
	r.arrive()
	var last *race
	for seated := range slices.Chunk(r.clients, room.MaxSeats) {
		last = &race{host: seated[0], free: room.MaxSeats - len(seated)}
		for _, c := range seated {
			c.race, c.course = last, r.courses[0]
		}
	}
	r.each((*client).host)
	r.each((*client).join)
	defer r.misbehave(last)()
	r.each((*client).start)
	r.measure(func(c *client) error { return c.playFrom(r.began) })
}

func (c *client) host() (err error) {
	if c == c.race.host {
		var found []string
		found, err = c.find("host "+c.course.name+" --unlisted", invitation)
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
	_, err := c.find("join "+c.race.code, invitation)
	return err
}

func (c *client) start() error {
	c.walk = c.course.start(false)
	if c == c.race.host {
		if err := c.send("start"); err != nil {
			return err
		}
	}
	return c.awaitView()
}
