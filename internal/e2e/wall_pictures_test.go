package e2e

import (
	"flag"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/catalog"
	"warren/internal/play/render"
	"warren/internal/store/savedrooms"
	"warren/internal/testkit/apptest"
	"warren/internal/testkit/playtest"
	"warren/internal/web"
	"warren/internal/web/projector"
	"warren/mazes"
)

var wallPictures = flag.String("wall-pictures", "", "save pictures of the projector in this `folder`")

// A wallScene is one kind of game to take pictures of.
type wallScene struct {
	level    string // empty for a chase
	settings room.Settings
	bots     bool
	play     func(*wallRoom)
}

// TestWallPictures takes pictures of the projector before, during and after each kind of game,
// and checks that each can be read. It seats the players through the hub, with no connections.
func TestWallPictures(t *testing.T) {
	if *wallPictures == "" {
		t.Skip("only with -wall-pictures")
	}
	race, chase := (*wallRoom).race, (*wallRoom).chase
	for name, scene := range map[string]wallScene{
		"maze":         {level: "maze6", play: race},
		"big-maze":     {level: "maze10", play: race},
		"fog":          {level: "maze6", settings: room.Settings{Fog: true}, play: race},
		"manhunt":      {level: "test2", play: race},
		"world":        {level: "kite", play: race},
		"graph-world":  {level: "lighthouse", play: race},
		"moves-limit":  {level: "maze6", settings: room.Settings{Ranking: room.ByMoves, Limit: 5 * time.Minute}, play: race},
		"unranked":     {level: "maze6", settings: room.Settings{Ranking: room.Unranked}, play: race},
		"bots":         {level: "maze6", bots: true, play: race},
		"class":        {level: "maze6", settings: room.Settings{Class: "7b"}, play: race},
		"chase":        {play: chase},
		"chase-reveal": {settings: room.Settings{Reveal: true}, play: chase},
		"lesson":       {level: "maze1", play: (*wallRoom).lesson},
	} {
		for _, players := range []int{2, 30, 200} {
			name := fmt.Sprintf("%s-%03d", name, players)
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				scene.play(openWallRoom(t, name, scene, players))
			})
		}
	}
}

// A wallRoom is a room, its seats and its projector. The first seat is the host's.
type wallRoom struct {
	wall
	name     string
	pictures int
	scene    wallScene
	course   room.Course
	hub      *room.Hub
	members  []room.Member
	seats    []*room.Seat
}

func openWallRoom(t *testing.T, name string, scene wallScene, players int) *wallRoom {
	services := apptest.New(t).Services
	r := &wallRoom{name: name, scene: scene, course: room.Chase, hub: room.NewHub(room.HubOptions{
		Games: catalog.Default(), Saved: savedrooms.Folder(t.TempDir()), Log: slog.Default(),
	})}
	t.Cleanup(r.hub.Close)
	if scene.level != "" {
		r.course = room.Course{Entry: apptest.Must(mazes.Shipped().Find(scene.level, ""))(t)}
	}
	for i := range players {
		member := room.Member{ID: fmt.Sprint(i), Name: longName(i), Named: true, Bot: scene.bots, Classes: []string{"7b"}}
		r.members = append(r.members, member)
		if i == 0 {
			r.seats = append(r.seats, apptest.Must(r.hub.Open(member, r.course, scene.settings, func() {}))(t))
		} else {
			r.seats = append(r.seats, apptest.Must(r.hub.Join(r.seats[0].Snapshot.Code, member, func() {}))(t))
		}
	}
	mux := http.NewServeMux()
	web.SharedRoutes(mux)
	(&projector.Pages{
		Rooms: r.hub, Records: services.Records, Styles: render.DefaultStyles(), Log: slog.Default(),
		SSHCommand: "ssh -p 2222 play@games.example.org", WebAddress: "https://games.example.org",
	}).Routes(mux)
	site := httptest.NewServer(mux)
	t.Cleanup(site.Close)
	r.wall = openWall(t, site.URL+"/room/"+r.seats[0].Snapshot.Code)
	return r
}

// picture saves a picture once the page shows the texts.
func (r *wallRoom) picture(moment string, texts ...string) {
	r.t.Helper()
	r.shows(texts...)
	r.await(`document.getAnimations().length === 0 && [...document.images].every((image) => image.complete)`)
	r.pictures++
	file := filepath.Join(*wallPictures, fmt.Sprintf("%s-%d-%s.png", r.name, r.pictures, moment))
	playtest.Check(r.t, os.WriteFile(file, apptest.Must(chromedp.Run(r.tab, chromedp.CaptureScreenshot()))(r.t), 0o644))
}

// awaitRoom waits until every seat has a snapshot that meets a condition.
func (r *wallRoom) awaitRoom(condition func(*room.Snapshot) bool) {
	r.t.Helper()
	for _, seat := range r.seats {
		playtest.Eventually(r.t, "the room moves on", func() bool {
			apptest.Must(seat.Refresh())(r.t)
			return condition(seat.Snapshot)
		})
	}
}

func (r *wallRoom) awaitPhase(phase room.Phase) {
	r.t.Helper()
	r.awaitRoom(func(s *room.Snapshot) bool { return s.Phase == phase })
}

// move has all the seats play their routes at once. A refused move ends its route.
func (r *wallRoom) move(route func(seat int) []games.Action) {
	var movers sync.WaitGroup
	for i, seat := range r.seats {
		actions := route(i)
		movers.Go(func() {
			for len(actions) > 0 {
				_, wait, err := seat.Move(actions[0])
				if err != nil {
					return
				}
				if wait == 0 {
					actions = actions[1:]
				}
				time.Sleep(wait) // the room sets the pace
			}
		})
	}
	movers.Wait()
}

func (r *wallRoom) race() {
	players := len(r.seats)
	r.picture("before", fmt.Sprint(players, " players"))
	playtest.Check(r.t, r.seats[0].Start(room.Course{}))
	r.picture("countdown", "Get ready")
	r.awaitPhase(room.Racing)
	r.picture("start", "finished")

	// Every fifth player finishes at once, and the others get part of the way.
	way := r.course.Level.Solve()
	reached := func(seat int) int {
		if seat%5 == 1 {
			return len(way)
		}
		return max((len(way)/2+seat*7)%len(way), 1)
	}
	r.move(func(seat int) []games.Action { return way[:reached(seat)] })
	if players > 2 {
		r.seats[players-1].Leave() // they have moved, so they stay in the standings
		r.seats = r.seats[:players-1]
	}
	r.await(fmt.Sprintf(`/\b%d\s+(of \d+ )?finished/.test(document.body.innerText)`, (players+3)/5))
	if players > 2 {
		r.shows("1 away")
	}
	r.picture("during")

	// Every tenth player never finishes.
	r.move(func(seat int) []games.Action {
		if seat%10 == 8 {
			return nil
		}
		return way[reached(seat):]
	})
	if players > 2 {
		playtest.Check(r.t, r.seats[0].End())
	}
	r.awaitPhase(room.Finished)
	r.picture("after", r.seats[0].Snapshot.Result.Text)
}

// chase plays two chases. The target wins the first by standing still while the searchers go to
// and fro. In the second the searchers follow their hints.
func (r *wallRoom) chase() {
	r.picture("before", fmt.Sprint(len(r.seats), " players"))
	for _, followHints := range []bool{false, true} {
		playtest.Check(r.t, r.seats[0].Start(room.Course{}))
		r.awaitPhase(room.Racing)
		pictured := false
		playtest.Eventually(r.t, "the chase ends", func() bool {
			for i, seat := range r.seats {
				apptest.Must(seat.Refresh())(r.t)
				_, _, _ = seat.Move(chaseAction(seat, i, followHints)) // it may be out of turn
			}
			if view, _ := r.seats[len(r.seats)-1].View(); view.Moves >= 3 && !pictured && !followHints {
				pictured = true
				r.picture("during", "turn")
			}
			return r.seats[0].Snapshot.Phase == room.Finished
		})
		r.awaitPhase(room.Finished)
		r.picture("after", r.seats[0].Snapshot.Result.Text)
	}
}

func chaseAction(seat *room.Seat, number int, followHints bool) games.Action {
	view, _ := seat.View()
	standing, _ := seat.Standing()
	switch {
	case standing.Target || len(view.Exits) == 0:
		return games.Action{}
	case followHints && view.Hint != "":
		return games.Move(view.Hint)
	}
	return games.Move(view.Exits[(view.Moves+number*(view.Moves/2+1))%len(view.Exits)])
}

// lesson shows a locked room, a pause, a tally after rematches, and a closed room.
func (r *wallRoom) lesson() {
	playtest.Check(r.t, r.seats[0].Set(room.Change{Locked: new(true)}))
	r.picture("locked", "locked")
	way := r.course.Level.Solve()
	for round, winner := range []int{1, 0, 1, 7, 12, 20} {
		playtest.Check(r.t, r.seats[0].Start(room.Course{}))
		r.awaitPhase(room.Racing)
		if round == 3 {
			r.setPaused(true)
			r.picture("paused", "Paused")
			r.setPaused(false)
		}
		r.move(func(seat int) []games.Action {
			if seat == winner%len(r.seats) {
				return way
			}
			return nil
		})
		r.move(func(int) []games.Action { return way })
		r.awaitPhase(room.Finished)
	}
	r.picture("tally", "The race is over", "Wins")
	for _, seat := range r.seats {
		seat.Leave()
	}
	r.picture("closed", "The room has closed")
}

func (r *wallRoom) setPaused(paused bool) {
	for i, seat := range r.seats {
		r.members[i].Paused = paused
		seat.UpdateMember(r.members[i])
	}
	r.awaitRoom(func(s *room.Snapshot) bool { return s.Paused == paused })
}
