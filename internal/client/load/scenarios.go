package load

import "time"

// A Scenario is what the clients do.
type Scenario string

// The scenarios.
const (
	Solo     Scenario = "solo"   // each client plays alone
	Race     Scenario = "race"   // the clients race in rooms
	Bell     Scenario = "bell"   // like Solo, but all log in at once, as when a lesson starts
	Churn    Scenario = "churn"  // each client connects, makes a few moves and leaves, repeatedly
	Idle     Scenario = "idle"   // each client starts a game and waits
	Scripted Scenario = "script" // each client follows Options.Script, repeatedly
)

var scenarios = map[Scenario]func(*run){
	Solo: (*run).solo, Race: (*run).race, Bell: (*run).bell, Churn: (*run).churn, Idle: (*run).idle, Scripted: (*run).script,
}

// movesPerVisit is the number of moves that a client makes on each connection in the Churn scenario.
const movesPerVisit = 3

// connectAll brings every client to the main menu, spread over the ramp time.
func (r *run) connectAll() {
	began := time.Now()
	r.each(func(c *client) error { return c.enter(began.Add(c.stagger(r.Ramp))) })
}

func (r *run) solo() {
	r.connectAll()
	r.each((*client).startSolo)
	defer r.startNuisances(nil)()
	r.measure(func(c *client) error { return c.playOnSchedule(r.began) })
}

func (r *run) bell() {
	r.Ramp = 0
	r.solo()
}

// idle runs the [Idle] scenario. Each client makes one move at the end, to check that its
// game is still there.
func (r *run) idle() {
	r.connectAll()
	r.each((*client).startSolo)
	defer r.startNuisances(nil)()
	r.Think = min(max(r.Think, time.Second), r.Duration)
	r.measure(func(c *client) error {
		c.due = r.ends.Add(-c.stagger(r.Think))
		return c.move()
	})
}

func (r *run) churn() {
	r.repeatVisits(func(c *client) error {
		err := c.startSolo()
		for n := 0; n < movesPerVisit && err == nil; n++ {
			err = c.move()
		}
		return err
	})
}

func (r *run) script() { r.repeatVisits(r.Script.follow) }

// repeatVisits makes each client connect, call act and leave, at least once and then until time is up.
func (r *run) repeatVisits(act func(*client) error) {
	defer r.startNuisances(nil)()
	r.measure(func(c *client) error {
		err := r.visit(c, r.began.Add(c.stagger(min(r.Ramp, r.Duration))), act)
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
