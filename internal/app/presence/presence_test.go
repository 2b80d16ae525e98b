package presence_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"warren/internal/app/presence"
	"warren/internal/play/attempt"
	"warren/internal/testkit/apptest"
)

var (
	ann     = presence.Person{ID: "ann", Name: "Ann", Named: true, Classes: []string{"7b"}}
	bo      = presence.Person{ID: "bo", Name: "Bo", Named: true, Classes: []string{"8c"}}
	guest   = presence.Person{ID: "guest", Name: "CalmOwl12"}
	teacher = presence.Person{ID: "teacher", Name: "Teacher", Teacher: true}
)

// A connection has no session, so nothing takes its orders or closes it unless the test does.
type connection struct {
	*presence.Connection
	ctx   context.Context
	wakes int
}

func connect(t *testing.T, r *presence.Registry, person presence.Person) *connection {
	return connectAs(t, r, person, presence.Client{Transport: "ssh"})
}

func connectAs(t *testing.T, r *presence.Registry, person presence.Person, client presence.Client) *connection {
	c := &connection{}
	client.Wake, client.Idle = func() { c.wakes++ }, func() time.Duration { return time.Minute }
	c.ctx, c.Connection = r.Connect(t.Context(), client)
	c.SetPerson(person)
	return c
}

func (c *connection) ended() error { return context.Cause(c.ctx) }

// gameOn returns a game in which one move has been made.
func gameOn(level string, terms attempt.Terms) attempt.Record {
	game := attempt.Record{ID: level, Terms: terms, Started: time.Now(), Moves: 1, Journal: attempt.Journal{0}}
	game.Entry.Name = level
	return game
}

func switchOn(t *testing.T, r *presence.Registry, switches ...string) {
	r.Send(t.Context(), presence.Order{Kind: presence.Switch, Switches: switches})
}

func TestAnOrderReachesOnlyThoseItIsFor(t *testing.T) {
	for _, test := range []struct {
		order presence.Order
		want  []string
	}{
		{presence.Order{}, []string{"ann", "ann", "bo", "guest"}},
		{presence.Order{PlayerIDs: []string{"ann"}}, []string{"ann", "ann"}},
		{presence.Order{ClassID: "8c"}, []string{"bo"}},
		{presence.Order{PlayerIDs: []string{"teacher"}}, nil},
		{presence.Order{PlayerIDs: []string{"nobody"}}, nil},
	} {
		r := presence.NewRegistry(nil, nil)
		people := []presence.Person{ann, ann, bo, guest, teacher}
		var connections []*connection
		for _, person := range people {
			connections = append(connections, connect(t, r, person))
		}
		test.order.Kind = presence.Announce
		apptest.Equal(t, "the number reached", r.Send(t.Context(), test.order), len(test.want))

		var got []string
		for i, c := range connections {
			orders := c.TakeOrders()
			apptest.Equal(t, "the wakes", c.wakes, len(orders))
			apptest.Equal(t, "the orders a second time", c.TakeOrders(), nil)
			if len(orders) > 0 {
				got = append(got, people[i].ID)
			}
		}
		apptest.Equal(t, fmt.Sprintf("who received %+v", test.order), got, test.want)
	}
}

func TestOrdersFollowThePersonAndNotTheConnection(t *testing.T) {
	r := presence.NewRegistry(nil, nil)
	reach := func(id string) int {
		return r.Send(t.Context(), presence.Order{Kind: presence.Reload, PlayerIDs: []string{id}})
	}
	c := connect(t, r, guest)
	c.SetPerson(ann)
	apptest.Equal(t, "the guest's connections", reach(guest.ID), 0)
	apptest.Equal(t, "Ann's connections", reach(ann.ID), 1)
	c.Close()
	apptest.Equal(t, "everyone's connections", reach(""), 0)
}

func TestAStalledSessionLosesItsOldestOrdersButNeverAKick(t *testing.T) {
	r := presence.NewRegistry(nil, nil)
	c := connect(t, r, ann)
	for i := 1; i <= 100; i++ {
		r.Send(t.Context(), presence.Order{Kind: presence.Announce, Text: fmt.Sprint(i)})
	}
	r.Send(t.Context(), presence.Order{Kind: presence.Kick, Text: "Goodbye."})
	apptest.Refused(t, c.ended(), "Goodbye.")
	if orders := c.TakeOrders(); len(orders) != 32 || orders[0].Text != "69" || orders[31].Text != "100" {
		t.Errorf("got %v, want the last 32", orders)
	}
}

func TestWhomEachSwitchStops(t *testing.T) {
	for name, want := range map[string]struct{ paused, shutOut []string }{
		presence.Paused:        {paused: []string{"ann", "bo", "guest"}},
		presence.Paused + "7b": {paused: []string{"ann"}},
		presence.Closed:        {shutOut: []string{"guest"}},
	} {
		r := presence.NewRegistry([]string{name}, nil)
		var paused, shutOut []string
		for _, person := range []presence.Person{ann, bo, guest, teacher} {
			c := connect(t, r, person)
			if c.Paused() {
				paused = append(paused, person.ID)
			}
			if c.ShutOut() {
				shutOut = append(shutOut, person.ID)
			}
		}
		apptest.Equal(t, "paused by "+name, paused, want.paused)
		apptest.Equal(t, "shut out by "+name, shutOut, want.shutOut)
	}
}

func TestPausesAddUpOnceTheyEndAndOverlapsCountOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := presence.NewRegistry(nil, nil)
		c := connect(t, r, ann)
		for _, step := range []struct {
			switches []string
			want     time.Duration
		}{
			{[]string{presence.Paused}, 0},
			{[]string{presence.Paused, presence.Paused + "7b"}, 0},
			{nil, 2 * time.Minute},
			{[]string{presence.Paused + "7b"}, 2 * time.Minute},
			{[]string{presence.Paused + "8c"}, 3 * time.Minute},
		} {
			switchOn(t, r, step.switches...)
			time.Sleep(time.Minute)
			apptest.Equal(t, fmt.Sprintf("the pauses with %q", step.switches), c.PausedFor(), step.want)
		}
	})
}

func TestSyncingSwitchesYieldsToAFailureAndToANewerOrder(t *testing.T) {
	r := presence.NewRegistry(nil, nil)
	c := connect(t, r, ann)
	r.SyncSwitches(func() ([]string, error) { return []string{presence.Paused}, nil })
	apptest.Equal(t, "paused after a sync", c.Paused(), true)

	r.SyncSwitches(func() ([]string, error) { return nil, errors.New("no database") })
	apptest.Equal(t, "paused after a failed sync", c.Paused(), true)

	r.SyncSwitches(func() ([]string, error) {
		switchOn(t, r, presence.Paused, presence.Closed)
		return nil, nil
	})
	apptest.Equal(t, "closed after an order during a sync", r.IsOn(presence.Closed), true)
}

func TestWhoListsConnectionsByNameAndGameIsTheNewest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := presence.NewRegistry([]string{presence.Paused + "8c"}, nil)
		connect(t, r, bo)
		connectAs(t, r, ann, presence.Client{Transport: "web"}).SetGame(gameOn("older", attempt.Terms{}))
		time.Sleep(time.Second)
		connect(t, r, ann).SetGame(gameOn("newer", attempt.Terms{}))
		apptest.Equal(t, "who", r.Who(t.Context()), []presence.Row{
			{Person: ann, Transport: "ssh", Level: "newer", Moves: 1, Idle: time.Minute},
			{Person: ann, Transport: "web", Level: "older", Moves: 1, Idle: time.Minute},
			{Person: bo, Transport: "ssh", Idle: time.Minute, Paused: true, Pauses: []string{presence.Paused + "8c"}},
		})
		for id, want := range map[string]string{"ann": "newer true", "bo": " true", "nobody": " false"} {
			seen, connected := r.Sight(t.Context(), id)
			apptest.Equal(t, id+"'s game, and whether they are connected", fmt.Sprint(seen.Game.ID, " ", connected), want)
		}
	})
}

func TestATakeoverEndsOlderConnectionsAndWaitsForThemToClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := presence.NewRegistry(nil, nil)
		old, other := connect(t, r, ann), connect(t, r, bo)
		command := connectAs(t, r, ann, presence.Client{OneCommand: true})
		command.TakeOver(command.ctx)
		apptest.Check(t, old.ended())

		time.Sleep(time.Second)
		newer := connect(t, r, ann)
		old.TakeOver(old.ctx)
		apptest.Check(t, newer.ended())

		const saving = 3 * time.Second
		began := time.Now()
		time.AfterFunc(saving, old.Close)
		newer.TakeOver(newer.ctx)
		apptest.Equal(t, "the wait", time.Since(began), saving)
		apptest.Refused(t, old.ended(), "another connection")
		apptest.Check(t, errors.Join(newer.ended(), command.ended(), other.ended()))
	})
}

func TestOfTwoSimultaneousLoginsOneStays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := presence.NewRegistry(nil, nil)
		a, b := connect(t, r, ann), connect(t, r, ann)
		for _, c := range []*connection{a, b} {
			go c.TakeOver(c.ctx)
		}
		synctest.Wait()
		if (a.ended() == nil) == (b.ended() == nil) {
			t.Errorf("they ended with %v and %v", a.ended(), b.ended())
		}
	})
}

func TestTakingOverAGameEndsOnlyAConnectionThatCouldBeResumed(t *testing.T) {
	solo := attempt.Terms{Mode: attempt.Solo}
	for name, test := range map[string]struct {
		game attempt.Record
		ends bool
	}{
		"a game played alone":  {gameOn("maze", solo), true},
		"a game with no moves": {attempt.Record{Terms: solo}, false},
		"a race":               {gameOn("maze", attempt.Terms{Mode: attempt.Race}), false},
		"a bot's game":         {gameOn("maze", attempt.Terms{Mode: attempt.Solo, Bot: true}), false},
		"no game":              {},
	} {
		r := presence.NewRegistry(nil, nil)
		playing := connectAs(t, r, ann, presence.Client{OneCommand: true})
		playing.SetGame(test.game)
		stop := context.AfterFunc(playing.ctx, playing.Close)
		connect(t, r, ann).TakeOverGame(t.Context())
		stop()
		apptest.Equal(t, name+" is ended", playing.ended() != nil, test.ends)
	}
}
