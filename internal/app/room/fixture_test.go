package room

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/store/savedrooms"
	"warren/mazes"
)

var shipped = mazes.Shipped().Levels()

func courseOf(kind games.Kind) Course {
	for _, entry := range shipped {
		if entry.Level.Kind() == kind && entry.Shortest > 2 {
			return Course{Entry: entry}
		}
	}
	panic("no shipped " + kind)
}

func guest(name string) Member { return Member{ID: name, Name: name} }

func named(name string) Member { return Member{ID: name, Name: name, Named: true} }

func teacher(id string) Member { return Member{ID: id, Name: "Teacher", Teacher: true, Watcher: true} }

func pass(d time.Duration) {
	time.Sleep(d) // on synctest's clock
	synctest.Wait()
}

// A table is a room that ann hosts.
type table struct {
	*testing.T
	hub  *Hub
	code string
	ann  *Seat
}

// startHub starts a hub on a folder of saved rooms, and closes it when the test ends.
func startHub(t *testing.T, saved savedrooms.Folder) *Hub {
	t.Helper()
	hub := NewHub(HubOptions{Games: catalog.Default(), Saved: saved, Log: slog.New(slog.NewTextHandler(t.Output(), nil))})
	if err := hub.Restore(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(hub.Close)
	return hub
}

func inRoom(t *testing.T, course Course, settings Settings, test func(table)) {
	t.Helper()
	inRoomOf(t, guest("ann"), course, settings, test)
}

func inRoomOf(t *testing.T, host Member, course Course, settings Settings, test func(table)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		hub := startHub(t, savedrooms.Folder(t.TempDir()))
		ann, err := hub.Open(host, course, settings, func() {})
		if err != nil {
			t.Fatal(err)
		}
		test(table{t, hub, ann.Snapshot.Code, ann})
	})
}

func (t table) ok(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (t table) refused(err error, why string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), why) {
		t.Fatalf("got %v, want a refusal with %q", err, why)
	}
}

func (t table) tryJoin(m Member) error {
	_, err := t.hub.Join(t.code, m, func() {})
	return err
}

func (t table) join(m Member) *Seat {
	t.Helper()
	s, err := t.hub.Join(strings.ToLower(t.code), m, func() {})
	t.ok(err)
	return s
}

func (t table) rejoin(rejoinCode string, m Member) *Seat {
	t.Helper()
	s, err := t.hub.Rejoin(rejoinCode, m, func() {})
	t.ok(err)
	return s
}

// see waits for a tick, and refreshes the seats.
func (t table) see(seats ...*Seat) *Snapshot {
	t.Helper()
	pass(tickEvery)
	for _, s := range seats {
		_, err := s.Refresh()
		t.ok(err)
	}
	return seats[0].Snapshot
}

func (t table) start(others ...*Seat) {
	t.Helper()
	t.ok(t.ann.Start(Course{}))
	pass(countdown)
	t.see(append(others, t.ann)...)
}

func (t table) play(s *Seat, actions ...games.Action) {
	t.Helper()
	for len(actions) > 0 {
		_, wait, err := s.Move(actions[0])
		t.ok(err)
		if pass(wait); wait == 0 {
			actions = actions[1:]
		}
	}
}

func anyExit(s *Seat) games.Action {
	view, _ := s.View()
	return games.Move(view.Exits[0])
}

func thereAndBack(course Course) []games.Action {
	first := course.Level.Solve()[0]
	back := map[games.Direction]games.Direction{"n": "s", "s": "n", "e": "w", "w": "e"}
	return []games.Action{first, games.Move(back[first.Direction])}
}
