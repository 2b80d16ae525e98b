package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"warren/internal/app/room"
	"warren/internal/testkit/playtest"
)

func TestTheOwnerOfANameWaitsForOneGuessFromEachConnection(t *testing.T) {
	const connections, channels = 10, 4
	const refusals = `warren_refusals_total{cause="login"}`
	server := startServer(t, withMetrics)
	ann := server.pipe().Player
	login := claimNameForLogin(ann, "Ann")
	ann.Enter("logout").Expect("warren> ", "warren> ")

	var guessers []*playtest.Player
	for range connections {
		first := server.pipe()
		guessers = append(guessers, first.Player)
		for range channels - 1 {
			guessers = append(guessers, anotherChannel(t, first.Client))
		}
	}
	for _, guesser := range guessers {
		guesser.Enter("login Ann not-her-real-pass")
	}
	before := 0
	playtest.Eventually(t, "every guess has arrived", func() bool {
		before = server.metricValue(refusals)
		return before+server.goroutinesIn("/account.") >= len(guessers)
	})

	ann.Enter(login).Expect("Welcome back, Ann")
	if ahead := server.metricValue(refusals) - before; ahead > 2*connections {
		t.Errorf("%d guesses from %d connections were answered while Ann waited", ahead, connections)
	}
}

// fetchWithoutReading requests an address many times at once, each on a connection of its own. It sends each
// response as its header arrives, or nil for a request that fails. The connections have small buffers, so the
// server cannot finish a long response until its body is read.
func fetchWithoutReading(t *testing.T, address string, times int) <-chan *http.Response {
	client := &http.Client{Transport: &http.Transport{
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			return conn, conn.(*net.TCPConn).SetReadBuffer(128 << 10)
		},
	}}
	t.Cleanup(client.CloseIdleConnections)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	playtest.Check(t, err)
	responses := make(chan *http.Response, times)
	for range times {
		go func() {
			response, _ := client.Do(request.Clone(t.Context())) //nolint:bodyclose // the end of the test cancels the request
			responses <- response
		}()
	}
	return responses
}

func TestALongReplayIsStreamedToAFewClientsAtOnce(t *testing.T) {
	const moves, fetches, mayRun, mayWait = 200_000, 16, 4, 8
	server := serveLongHall(t, withMetrics)
	ann := server.pipe().Player
	claimName(ann, "Ann")
	ann.Enter("play hall", "eeeeee").Expect("To watch it: replay ")
	id := strings.TrimSpace(ann.Expect("\n"))
	server.plant(`UPDATE games SET moves = $1, journal = $2`, moves, strings.Repeat("e1 w1 ", moves/2-3)+strings.Repeat("e1 ", 6))

	heapBefore := server.liveHeap()
	responses := fetchWithoutReading(t, server.site()+"/replay/"+id+"/game.json", fetches) //nolint:bodyclose // the end of the test cancels the requests
	var running []*http.Response
	refused := 0
	for len(running)+refused < fetches && (len(running) < mayRun || refused < fetches-mayRun-mayWait) {
		switch response := <-responses; {
		case response == nil:
			t.Fatal("a request got no response")
		case response.StatusCode == http.StatusOK:
			running = append(running, response) //nolint:bodyclose // as above
		default:
			refused++
			assertEqual(t, "the status of a refusal", response.StatusCode, http.StatusServiceUnavailable)
			assertEqual(t, "a refusal says when to try again", response.Header.Get("Retry-After") != "", true)
		}
	}
	if grown := (server.liveHeap() - heapBefore) >> 20; grown > 32 {
		t.Errorf("%d fetches hold %d MiB of the server's memory", fetches, grown)
	}
	if len(running) != mayRun {
		t.Fatalf("%d fetches run at once and %d were refused, want %d to run", len(running), refused, mayRun)
	}

	var replay struct{ Frames []struct{ Moves int } }
	playtest.Check(t, json.NewDecoder(running[0].Body).Decode(&replay))
	assertEqual(t, "the number of frames", len(replay.Frames), moves+1)
}

func TestSeatsOfGuestsWhoHungUpGiveWayInAFullRoom(t *testing.T) {
	server := startServer(t)
	host := server.pipe().Player
	code := hostRoom(host, "maze1")
	// join returns everything up to the first line that accepts or refuses the player.
	join := func(p *playtest.Player) string {
		p.Enter("join " + code)
		for seen := ""; ; {
			if seen += p.Expect("\n"); strings.Contains(seen, "If you drop") || strings.Contains(seen, "That room") {
				return seen
			}
		}
	}
	for range room.MaxSeats - 1 {
		conn := dialTCP(t, server.listening["Telnet"])
		playtest.Piped(t, conn, conn).Enter("join " + code).Expect("If you drop")
		playtest.Check(t, conn.SetLinger(0)) // a reset, which the server cannot take for the mere end of input
		playtest.Check(t, conn.Close())
	}
	host.Expect("lost the connection")

	ann := server.pipe().Player
	claimName(ann, "Ann")
	assertLacks(t, join(ann), "That room is full")
	assertLacks(t, join(server.teacher().Player), "That room is full")
}

func TestOneConnectionCannotEnrolStudentsInALoop(t *testing.T) {
	const tries = 40
	server := startServer(t)
	enrol, client := server.newClassToEnrolIn(), server.pipe().Client
	var replies strings.Builder
	for i := range tries {
		replies.WriteString(anotherChannel(t, client).Enter(fmt.Sprint("name Pupil", 200+i), enrol, "logout", "quit").End())
	}
	db := openDatabase(t, server.data)
	for _, table := range []string{"players", "students"} {
		if rows := storedValue[int](t, db, `SELECT COUNT(*) FROM `+table); rows == 0 || rows > tries/2 {
			t.Fatalf("%d tries on one connection made %d %s", tries, rows, table)
		}
	}
	assertContains(t, replies.String(), "too many enrolments", "too many names")
	assertContains(t, server.pipe().Enter("name Ann", enrol, "quit").End(), "You are now in 7b")
}

func TestAClassOfAThousandStopsAcceptingItsCode(t *testing.T) {
	server := startServer(t)
	enrol := server.newClassToEnrolIn()
	server.plantStudents(999)
	assertContains(t, server.pipe().Enter("name Ann", enrol, "quit").End(), "You are now in 7b")
	refusal := server.pipe().Enter("name Bo", enrol, "quit").End()
	assertEqual(t, "the size of the class", storedValue[int](t, openDatabase(t, server.data), `SELECT COUNT(*) FROM students`), 1000)
	assertContains(t, refusal, "7b is full")
}

func TestATeacherCanTurnEnrolmentOffAndOn(t *testing.T) {
	server := startServer(t)
	enrol := server.newClassToEnrolIn()
	server.teach("class set 7b enrol off")
	refusal := server.pipe().Enter("name Ann", enrol, "quit").End()
	assertEqual(t, "the size of the class", storedValue[int](t, openDatabase(t, server.data), `SELECT COUNT(*) FROM students`), 0)
	assertContains(t, refusal, "Enrolment in 7b is turned off")
	assertContains(t, server.teach("class list --json"), `"enrol":false`)

	server.teach("class set 7b enrol on")
	assertContains(t, server.pipe().Enter("name Bo", enrol, "quit").End(), "You are now in 7b")
}

// Two connections ask for large levels as fast as they can. The one that opens a new channel each time must
// get no further than the one that does not.
func TestANewChannelDoesNotRenewTheLimitOnGeneratedLevels(t *testing.T) {
	const inOneChannel = 5
	server := startServer(t, withMetrics) // one node, so that both connections share its queue
	steady, greedy := server.pipe(), server.pipe().Client

	var inNewChannels atomic.Int64
	var asking sync.WaitGroup
	asking.Go(func() {
		for seed := 100; ; seed++ {
			session, err := greedy.NewSession()
			if err != nil {
				return // the test has closed the connection
			}
			if output, _ := session.Output(fmt.Sprint("play maze:200x200:", seed)); strings.Contains(string(output), "Moves: 0") {
				inNewChannels.Add(1)
			}
		}
	})
	for seed := range inOneChannel {
		steady.Enter(fmt.Sprint("play maze:200x200:", seed), "q").Expect("Moves: 0")
	}
	playtest.Check(t, greedy.Close())
	asking.Wait()
	if got := inNewChannels.Load(); got == 0 || got > 2*inOneChannel {
		t.Errorf("a new channel each time got %d levels, while one channel got %d", got, inOneChannel)
	}
}

func TestForgettingAPlayerDeletesTheLevelsThatOnlyTheyPlayed(t *testing.T) {
	server := startServer(t)
	db := openDatabase(t, server.data)
	// The first cell of a generated maze is open to the east or to the south.
	server.pipe().Enter("name Ann", "play maze:200x200:1", "e", "s", "q", "play maze:200x200:2", "e", "s", "q", "quit").End()
	server.pipe().Enter("name Bo", "play maze:200x200:2", "e", "s", "q", "quit").End()
	playtest.Eventually(t, "the games are saved", func() bool { return storedValue[int](t, db, `SELECT COUNT(*) FROM games`) == 3 })
	assertEqual(t, "the number of levels at first", storedValue[int](t, db, `SELECT COUNT(*) FROM levels`), 2)

	assertContains(t, server.teach("forget Ann"), "Ann is deleted")
	assertEqual(t, "the number of levels left", storedValue[int](t, db, `SELECT COUNT(*) FROM levels`), 1)
	assertContains(t, server.run("replay "+storedValue[string](t, db, `SELECT id FROM games`)), "Bo in maze:200x200:2")
}
