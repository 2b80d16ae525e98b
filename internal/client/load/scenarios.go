package load

import "time"

// A Scenario is what the clients do.
type Scenario string

// The scenarios.
const (
	Solo     Scenario = "solo"
	Race     Scenario = "race"
	Bell     Scenario = "bell"
	Churn    Scenario = "churn"
	Idle     Scenario = "idle"
	Scripted Scenario = "script"
)

var scenarios = map[Scenario]func(*run){
	Solo: (*run).solo, Race: (*run).race, Bell: (*run).bell, Churn: (*run).churn, Idle: (*run).idle, Scripted: (*run).script,
}

// movesInVisit is how long a client stays, in the churn.
const movesInVisit = 3

func (r *run) arrive() {
	began := time.Now()
	r.each(func(c *client) error { return c.enter(began.Add(c.share(r.Ramp))) })
}

func (r *run) solo() {
	r.arrive()
	r.each((*client).begin)
	defer r.misbehave(nil)()
	r.measure(func(c *client) error { return c.playFrom(r.began) })
}

func (r *run) bell() {
	r.Ramp = 0
	r.solo()
}

// idle ends with one move, to show that the games are still there.
func (r *run) idle() {
	r.arrive()
	r.each((*client).begin)
	defer r.misbehave(nil)()
	r.Think = min(max(r.Think, time.Second), r.Duration)
	r.measure(func(c *client) error {
		c.due = r.ends.Add(-c.share(r.Think))
		return c.move()
	})
}

func (r *run) churn() {
	r.visits(func(c *client) error {
		err := c.begin()
		for n := 0; n < movesInVisit && err == nil; n++ {
			err = c.move()
		}
		return err
	})
}

func (r *run) script() { r.visits(r.Script.follow) }

// visits has each client come, act and go, at least once and then until time is up.
func (r *run) visits(act func(*client) error) {
	defer r.misbehave(nil)()
	r.measure(func(c *client) error {
		err := r.visit(c, r.began.Add(c.share(min(r.Ramp, r.Duration))), act)
		for err == nil && time.Now().Before(r.ends) {
			err = r.visit(c, time.Now(), act)
		}
		return err
	})
}

func (r *run) visit(c *client, due time.Time, act func(*client) error) error {
	if err := c.enter(due); err != nil {
		return err
	}
	c.due = time.Now().Add(r.Think)
	if err := act(c); err != nil {
		return err
	}
	return c.leave()
}
