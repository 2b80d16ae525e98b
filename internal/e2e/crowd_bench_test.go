package e2e

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"warren/internal/testkit/playtest"
)

// BenchmarkCrowd times the main menu and a move, from the key to the answer, with 50 and with 5,000
// players online. The two servers take turns, so that the machine's other work slows both alike.
func BenchmarkCrowd(b *testing.B) {
	small, large := crowdedServer(b, 50), crowdedServer(b, 5000)
	for ticks := time.Tick(5 * time.Millisecond); b.Loop(); {
		for _, server := range []*crowd{small, large} {
			<-ticks
			server.measure()
		}
	}
	b.ReportMetric(0, "ns/op")
	for what, times := range map[string][2][]time.Duration{"menu": {small.menus, large.menus}, "move": {small.moves, large.moves}} {
		few, many := medianMicroseconds(times[0]), medianMicroseconds(times[1])
		b.ReportMetric(few, what+"-50-µs")
		b.ReportMetric(many, what+"-5000-µs")
		b.ReportMetric(many/few, what+"-ratio")
	}
}

func medianMicroseconds(times []time.Duration) float64 {
	return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1e6
}

// A crowd is a server's two measured players, and their times.
type crowd struct {
	atMenu, inMaze *playtest.Player
	menus, moves   []time.Duration
}

// crowdedServer starts a server whose idle players are shared among the menu, games, lobbies and rooms.
func crowdedServer(b *testing.B, players int) *crowd {
	b.Helper()
	address := launchProcess(b, b.TempDir())().listening["Telnet"]
	for i := range players - 2 {
		conn := dialTCP(b, address)
		_, err := io.WriteString(conn, []string{"", "play maze1", "lobby", "host maze1"}[i%4]+"\r\n")
		playtest.Check(b, err)
		go io.Copy(io.Discard, conn) //nolint:errcheck // it ends when the connection is closed
	}
	c := &crowd{atMenu: tcpPlayer(b, address), inMaze: tcpPlayer(b, address)}
	c.inMaze.Enter("play maze1").Expect("Moves: 0")
	c.atMenu.Expect("warren> ")
	playtest.Eventually(b, "everyone is in place", func() bool {
		return strings.Contains(c.showMenu(), fmt.Sprintf("%d online, %d rooms open", players, (players-2)/4))
	})
	return c
}

// showMenu types a number that is not on the menu, which shows it again.
func (c *crowd) showMenu() string { return c.atMenu.Enter("0").Expect("warren> ") }

func (c *crowd) measure() {
	began := time.Now()
	c.showMenu()
	c.menus = append(c.menus, time.Since(began))
	began = time.Now()
	c.inMaze.Enter("ew"[len(c.moves)%2:][:1]).Expect(fmt.Sprint("Moves: ", len(c.moves)+1))
	c.moves = append(c.moves, time.Since(began))
}
