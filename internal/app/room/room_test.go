package room

import (
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestASeatIsKeptForFiveMinutes(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		bob := t.join(guest("bob"))
		t.start(bob)
		t.play(t.ann, anyExit(t.ann))
		t.ann.Drop(LostConnection)
		pass(5*time.Minute - time.Second)
		_, err := t.hub.Rejoin(t.code, guest("stranger"), func() {})
		t.refused(err, "No seat")
		back, err := t.hub.Rejoin(t.ann.RejoinCode(), guest("new"), func() {})
		t.ok(err)
		if view, _ := back.View(); view.Moves != 1 || t.see(bob).HostName != "bob" {
			t.Errorf("back with %d moves, and %s is host", view.Moves, bob.Snapshot.HostName)
		}
		back.Drop(LostConnection)
		pass(5*time.Minute + tickEvery)
		_, err = t.hub.Rejoin(back.RejoinCode(), guest("new"), func() {})
		t.refused(err, "No seat")
		bob.Leave()
		t.refused(t.tryJoin(guest("cy")), "no room")
	})
}

func TestChat(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		say := func(text string) error { return t.ann.Say(text) }
		t.refused(say(strings.Repeat("a", MaxChatLength+1)), "too long")
		for range chatBurst {
			t.ok(say("oh shit"))
		}
		t.refused(say("more"), "too fast")
		events := t.see(t.ann).Events
		if last := events[len(events)-1]; last.From != "ann" || last.Text != "oh ****" {
			t.Errorf("heard %+v", last)
		}
		pass(chatInterval)
		t.ok(say("more"))
		t.ok(t.ann.Set(Change{NoChat: new(true)}))
		t.refused(say("more"), "off")
	})
}

func TestTheHostKeepsTheDoor(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		bob := t.join(guest("bob"))
		t.refused(bob.Remove("ann"), "Only the host")
		t.ok(t.ann.Remove("BOB"))
		t.refused(t.tryJoin(guest("bob")), "removed")
		t.see(t.ann)
		_, err := bob.Refresh()
		t.refused(err, "removed")
		for _, settings := range []Settings{{}, {Unlisted: true}, {Locked: true}} {
			t.ok(t.ann.Set(Change{Unlisted: &settings.Unlisted, Locked: &settings.Locked}))
			t.see(t.ann)
			listed, admitted := len(t.hub.List(guest("cy"))) == 1, t.tryJoin(guest(settings.String())) == nil
			if listed != (settings == Settings{}) || admitted == settings.Locked {
				t.Errorf("%s: listed %t, admitted %t", settings, listed, admitted)
			}
		}
	})
}

func TestAFullRoom(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		codes := map[string]bool{t.ann.RejoinCode(): true}
		for i := range 499 {
			codes[t.join(Member{ID: strconv.Itoa(i), Name: "twin", Watcher: i%5 == 0}).RejoinCode()] = true
		}
		t.refused(t.tryJoin(guest("extra")), "full")
		// Each guest has a secret of their own.
		if s := t.see(t.ann); len(codes) != 500 || len(s.Players) != 400 || s.Watchers != 100 {
			t.Errorf("%d rejoin codes, %d players, %d watchers", len(codes), len(s.Players), s.Watchers)
		}
	})
}

func TestAFullHub(t *testing.T) {
	inRoom(t, maze, Settings{}, func(t table) {
		codes := map[string]bool{}
		var hosts []*Seat
		for range MaxRooms - 1 {
			s, err := t.hub.Open(guest("bob"), maze, Settings{}, func() {})
			t.ok(err)
			code := s.Snapshot.Code
			if len(code) != 4 || strings.ContainsAny(code, "AEIOULSZB") || codes[code] {
				t.Fatalf("the code %q is misreadable or taken", code)
			}
			codes[code], hosts = true, append(hosts, s)
		}
		_, err := t.hub.Open(guest("cy"), maze, Settings{}, func() {})
		t.refused(err, "all the rooms")
		t.ann.Drop(LostConnection)
		_, err = t.hub.Open(guest("cy"), maze, Settings{}, func() {})
		t.ok(err)
		for _, s := range hosts { // so that the hub has few rooms to save as it closes
			s.Leave()
		}
	})
}
