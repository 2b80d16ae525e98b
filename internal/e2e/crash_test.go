package e2e

import (
	"bufio"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"net"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"warren/internal/testkit/playtest"
	"warren/internal/testkit/storetest"
)

var announcedWin = regexp.MustCompile(`Recorded for \S+\. To watch it: replay (\w+)`)

// A repeatWinner is a player who wins again and again. It records the games that it began and the wins that
// the server announced, across restarts of the server.
type repeatWinner struct {
	name, login   string
	begun         int
	announcedWins []string
}

// winUntilCutOff plays one game after another until the connection ends, and calls onWin after each win.
func (w *repeatWinner) winUntilCutOff(conn net.Conn, onWin func()) {
	begin := func() {
		w.begun++
		fmt.Fprintf(conn, "play maze1\r\n%s\r\n", maze1Solution)
	}
	begin()
	for output := bufio.NewReader(conn); ; {
		text, err := output.ReadString('\n')
		if err != nil {
			return
		}
		if match := announcedWin.FindStringSubmatch(text); match != nil {
			w.announcedWins = append(w.announcedWins, match[1])
			onWin()
			begin()
		}
	}
}

// killAfterWins has all the winners play, and kills the server as soon as it has announced that many wins.
func killAfterWins(t *testing.T, server *serverProcess, winners []*repeatWinner, wins int64) {
	t.Helper()
	var (
		announced atomic.Int64
		playing   sync.WaitGroup
	)
	for _, w := range winners {
		conn := dialTCP(t, server.listening["Telnet"])
		playtest.Check(t, conn.SetDeadline(time.Now().Add(time.Minute)))
		playing.Go(func() {
			defer conn.Close()
			fmt.Fprintf(conn, "%s\r\n", w.login)
			w.winUntilCutOff(conn, func() {
				if announced.Add(1) == wins {
					server.kill()
				}
			})
		})
	}
	playing.Wait()
	if announced.Load() < wins {
		t.Fatalf("only %d of %d wins were announced:\n%s", announced.Load(), wins, server.log)
	}
}

func TestEveryAnnouncedWinOutlastsTwentyKills(t *testing.T) {
	t.Parallel()
	const kills, players = 20, 20
	server := startProcess(t, t.TempDir(), "--ssh=off")
	winners := make([]*repeatWinner, players)
	for i := range winners {
		name := fmt.Sprintf("Mole%d", 20+i)
		winners[i] = &repeatWinner{name: name, login: claimNameForLogin(tcpPlayer(t, server.listening["Telnet"]), name)}
	}
	random := rand.New(rand.NewPCG(9, 20))
	for range kills {
		killAfterWins(t, server, winners, 1+random.Int64N(3*players))
		if storetest.OnPostgres() { // expire the dead node's lease, or twenty crashes in half a minute would use up the slots
			backendOf(t, server.data).database.Exec(t, `UPDATE nodes SET expires = 0`)
		}
		server = startProcess(t, server.data, "--ssh=off")
	}

	db := openDatabase(t, server.data)
	if !storetest.OnPostgres() {
		assertEqual(t, "the integrity check", storedValue[string](t, db, `PRAGMA integrity_check`), "ok")
	}
	const winsOf = `SELECT count(*) FROM games g JOIN players p ON p.id = g.player_id WHERE p.name = $1 AND g.status = 'won' AND g.moves = 6`
	seen := map[string]bool{}
	for _, w := range winners {
		for _, id := range w.announcedWins {
			assertEqual(t, "whether "+id+" was announced before", seen[id], false)
			seen[id] = true
			assertEqual(t, "the number of copies of "+w.name+"'s win "+id, storedValue[int](t, db, winsOf+` AND g.id = $2`, w.name, id), 1)
		}
		// A kill may fall between a commit and its announcement.
		if stored := storedValue[int](t, db, winsOf, w.name); stored > w.begun {
			t.Errorf("%s began %d games, but has %d wins", w.name, w.begun, stored)
		}
		if len(w.announcedWins) > 0 {
			p := tcpPlayer(t, server.listening["Telnet"]).Enter(w.login, "scores maze1", "replay "+w.announcedWins[len(w.announcedWins)-1])
			p.Expect(w.name+" (you)", w.name+" in maze1", "The end: won.")
		}
	}
	t.Logf("%d wins were announced", len(seen))
}

func TestAnUnfinishedGameOutlastsAKill(t *testing.T) {
	t.Parallel()
	server := startProcess(t, t.TempDir())
	p := server.pipe()
	login := claimNameForLogin(p.Player, "Mole")
	p.Enter("play maze1", maze1Solution[:3]).Expect("Moves: 3")
	db := openDatabase(t, server.data)
	playtest.Eventually(t, "the game is checkpointed", func() bool {
		return storedValue[int](t, db, `SELECT count(*) FROM games WHERE moves = 3`) == 1
	})
	playtest.Check(t, db.Close()) // so that the next server does the recovery
	server.kill()

	server = startProcess(t, server.data)
	back := tcpPlayer(t, server.listening["Telnet"])
	back.Enter(login).Expect("You left maze1 unfinished after 3 moves")
	back.Enter("resume").Expect("Moves: 3")
	back.Enter(maze1Solution[3:]).Expect("Congratulations", "Recorded for Mole.")
	assertEqual(t, "the number of games", storedValue[int](t, openDatabase(t, server.data), `SELECT count(*) FROM games`), 1)
}

func TestPlayGoesOnWhileNothingCanBeSaved(t *testing.T) {
	if storetest.OnPostgres() {
		t.Skip("these failures need SQLite")
	}
	t.Parallel()
	statement := func(text string) func(*testing.T, *serverProcess, *sql.DB) {
		return func(t *testing.T, _ *serverProcess, db *sql.DB) {
			_, err := db.Exec(text)
			playtest.Check(t, err)
		}
	}
	fileSizeLimit := func(size string) func(*testing.T, *serverProcess, *sql.DB) {
		return func(t *testing.T, server *serverProcess, _ *sql.DB) {
			if _, err := exec.LookPath("prlimit"); err != nil {
				t.Skip("there is no prlimit to stop the server's writes")
			}
			playtest.Check(t, exec.Command("prlimit", "--pid", strconv.Itoa(server.process.Pid), "--fsize="+size+":").Run())
		}
	}
	for name, failure := range map[string]struct {
		begin, end func(*testing.T, *serverProcess, *sql.DB)
		wins       int // 3 if the failure is one after which the game is saved later
	}{
		"the disk takes no more":         {fileSizeLimit("0"), fileSizeLimit("unlimited"), 3},
		"another program holds the lock": {statement(`BEGIN IMMEDIATE`), statement(`ROLLBACK`), 3},
		"a save fails half way": {
			statement(`CREATE TRIGGER fault BEFORE INSERT ON bests BEGIN SELECT RAISE(ABORT, 'fault'); END`),
			statement(`DROP TRIGGER fault`),
			2,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := startProcess(t, t.TempDir())
			db := openDatabase(t, server.data)
			p := server.pipe()
			login := claimNameForLogin(p.Player, "Mole")
			p.Enter("play maze1", maze1Solution).Expect("Recorded for Mole.")

			failure.begin(t, server, db)
			assertLacks(t, p.Enter("play maze1", maze1Solution).Expect("Congratulations", "This game was not saved"), "Recorded")
			assertLacks(t, p.Enter("play maze1").Expect("Moves: 0"), "Recorded")
			server.pipe().Enter(login, "scores maze1", "play maze1").Expect("Welcome back", "Mole (you)", "Moves: 0")
			playtest.Eventually(t, "the failure is logged", func() bool { return strings.Contains(server.log.String(), "cannot save a game") })

			failure.end(t, server, db)
			server.pipe().Enter(login, "play maze1", maze1Solution).Expect("Recorded for Mole.")
			server.stop()
			assertEqual(t, "the number of wins", storedValue[int](t, db, `SELECT count(*) FROM games WHERE status = 'won'`), failure.wins)
			assertEqual(t, "the integrity check", storedValue[string](t, db, `PRAGMA integrity_check`), "ok")
		})
	}
}
