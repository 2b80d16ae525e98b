package room

import (
	"math/rand/v2"
	"strconv"
	"sync"
	"testing"
	"time"

	"warren/games"
)

// A visitor acts at random, and remembers what the room owes them.
type visitor struct {
	table
	member  Member
	random  *rand.Rand
	seat    *Seat
	away    bool
	results map[string]int // by game ID
}

func (v *visitor) act() {
	var err error
	switch roll := v.random.IntN(40); {
	case v.seat == nil:
		v.seat, err = v.hub.Join(v.code, v.member, func() {})
	case v.away:
		was := v.seat
		v.seat, err = v.hub.Rejoin(was.RejoinCode(), v.member, func() {})
		if v.away = false; err == nil && v.seat.Number() != was.Number() {
			v.Errorf("seat %d came back as %d", was.Number(), v.seat.Number())
		}
	case roll == 0 && v.member.ID != "ann": // who keeps the room open
		v.seat.Leave()
		v.seat = nil
	case roll == 1:
		v.seat.Drop(LostConnection)
		v.away = true
	case roll < 6:
		_ = v.seat.Start(Course{}) // mostly refused
	default:
		_, err = v.seat.Refresh()
		v.move()
	}
	if err != nil {
		v.Errorf("%s lost a seat: %v", v.member.ID, err)
	}
}

func (v *visitor) move() {
	record, racing := v.seat.Record()
	if !racing {
		return
	}
	solution := maze.Level.Solve()
	if _, wait, err := v.seat.Move(solution[record.Moves%len(solution)]); err == nil && wait == 0 {
		if record, _ = v.seat.Record(); record.Status == games.Won {
			v.results[record.ID]++
		}
	}
}

func checkSeats(t table, visitors []*visitor) {
	pass(tickEvery)
	r, err := t.hub.find(t.code)
	t.ok(err)
	s := r.Snapshot(false)
	names, seated, hosts := map[string]bool{}, 0, 0
	for _, player := range s.Players {
		names[player.Name] = true
	}
	for _, v := range visitors {
		if v.seat == nil {
			continue
		}
		seated++
		if place, kept := s.Seats[v.seat.Number()]; !kept || s.Players[place.Index].Name != v.member.Name {
			t.Fatalf("%s has no seat", v.member.Name)
		}
		if s.Host == v.seat.own.Hold {
			hosts++
		}
	}
	if hosts != 1 || len(s.Seats) != seated || len(names) != len(s.Players) {
		t.Fatalf("%d hosts and %d seats for %d visitors: %+v", hosts, len(s.Seats), seated, s.Players)
	}
}

func TestRandomVisitors(t *testing.T) {
	for seed := range uint64(8) {
		inRoom(t, maze, Settings{Ranking: ByTime, Limit: 30 * time.Second}, func(t table) {
			visitors := make([]*visitor, 6)
			for i := range visitors {
				visitors[i] = &visitor{table: t, member: guest(strconv.Itoa(i)), random: rand.New(rand.NewPCG(seed, uint64(i))), results: map[string]int{}}
			}
			visitors[0].member, visitors[0].seat = guest("ann"), t.ann
			for range 600 {
				var acting sync.WaitGroup
				for _, v := range visitors {
					if acting.Go(v.act); seed%2 == 0 { // odd seeds act all at once
						acting.Wait()
					}
				}
				acting.Wait()
				checkSeats(t, visitors)
			}
			checkResults(t, seed, visitors)
		})
	}
}

func checkResults(t table, seed uint64, visitors []*visitor) {
	results := 0
	for _, v := range visitors {
		for id, times := range v.results {
			if results++; times != 1 {
				t.Errorf("seed %d: game %s was won %d times", seed, id, times)
			}
		}
	}
	if results == 0 {
		t.Errorf("seed %d: nobody finished", seed)
	}
}
