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

// A tirelessWinner remembers what one player did and was told, across crashes.
type tirelessWinner struct {
	name, login string
	begun       int
	announced   []string
}

// winUntilCutOff plays one game after another, and calls told after each.
func (w *tirelessWinner) winUntilCutOff(conn net.Conn, told func()) {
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
			w.announced = append(w.announced, match[1])
			told()
			begin()
		}
	}
}

// killAmidWins kills the server the moment that a number of wins have been announced.
func killAmidWins(t *testing.T, server *serverProcess, winners []*tirelessWinner, wins int64) {
	t.Helper()
	var (
		told    atomic.Int64
		playing sync.WaitGroup
	)
	for _, w := range winners {
		conn := bareSocket(t, server.listening["Telnet"])
		playtest.Check(t, conn.SetDeadline(time.Now().Add(time.Minute)))
		playing.Go(func() {
			defer conn.Close()
			fmt.Fprintf(conn, "%s\r\n", w.login)
			w.winUntilCutOff(conn, func() {
				if told.Add(1) == wins {
					server.kill()
				}
			})
		})
	}
	playing.Wait()
	if told.Load() < wins {
		t.Fatalf("only %d of %d wins were announced:\n%s", told.Load(), wins, server.log)
	}
}

func TestEveryAnnouncedWinOutlastsTwentyKills(t *testing.T) {
	t.Parallel()
	const kills, players = 20, 20
	server := startProcess(t, t.TempDir(), "--ssh=off")
	winners := make([]*tirelessWinner, players)
	for i := range winners {
		name := fmt.Sprintf("Mole%d", 20+i)
		winners[i] = &tirelessWinner{name: name, login: keepNameOn(barePlayer(t, server.listening["Telnet"]), name)}
	}
	random := rand.New(rand.NewPCG(9, 20))
	for range kills {
		killAmidWins(t, server, winners, 1+random.Int64N(3*players))
		if storetest.OnPostgres() { // twenty crashes in half a minute would use up the slots
			backendOf(t, server.data).database.Exec(t, `UPDATE nodes SET expires = 0`)
		}
		server = startProcess(t, server.data, "--ssh=off")
	}

	db := databaseFromOutside(t, server.data)
	if !storetest.OnPostgres() {
		equal(t, "the integrity check", storedValue[string](t, db, `PRAGMA integrity_check`), "ok")
	}
	const winsOf = `SELECT count(*) FROM games g JOIN players p ON p.id = g.player_id WHERE p.name = $1 AND g.status = 'won' AND g.moves = 6`
	seen := map[string]bool{}
	for _, w := range winners {
		for _, id := range w.announced {
			equal(t, "whether "+id+" was announced before", seen[id], false)
			seen[id] = true
			equal(t, "the number of copies of "+w.name+"'s win "+id, storedValue[int](t, db, winsOf+` AND g.id = $2`, w.name, id), 1)
		}
		// A kill may fall between a commit and its announcement.
		if stored := storedValue[int](t, db, winsOf, w.name); stored > w.begun {
			t.Errorf("%s began %d games, but has %d wins", w.name, w.begun, stored)
		}
		if len(w.announced) > 0 {
			p := barePlayer(t, server.listening["Telnet"]).Enter(w.login, "scores maze1", "replay "+w.announced[len(w.announced)-1])
			p.Expect(w.name+" (you)", w.name+" in maze1", "The end: won.")
		}
	}
	t.Logf("%d wins were announced", len(seen))
}

func TestAnUnfinishedGameOutlastsAKill(t *testing.T) {
	t.Parallel()
	server := startProcess(t, t.TempDir())
	p := server.pipe()
	login := keepNameOn(p.Player, "Mole")
	p.Enter("play maze1", maze1Solution[:3]).Expect("Moves: 3")
	db := databaseFromOutside(t, server.data)
	playtest.Eventually(t, "the game is noted", func() bool {
		return storedValue[int](t, db, `SELECT count(*) FROM games WHERE moves = 3`) == 1
	})
	playtest.Check(t, db.Close()) // so that the next server does the recovery
	server.kill()

	server = startProcess(t, server.data)
	back := barePlayer(t, server.listening["Telnet"])
	back.Enter(login).Expect("You left maze1 unfinished after 3 moves")
	back.Enter("resume").Expect("Moves: 3")
	back.Enter(maze1Solution[3:]).Expect("Congratulations", "Recorded for Mole.")
	equal(t, "the number of games", storedValue[int](t, databaseFromOutside(t, server.data), `SELECT count(*) FROM games`), 1)
}

func TestPlayGoesOnWhileNothingCanBeSaved(t *testing.T) {
	if storetest.OnPostgres() {
		t.Skip("these faults are SQLite's")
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
	for name, fault := range map[string]struct {
		begin, end func(*testing.T, *serverProcess, *sql.DB)
	}{
		"the disk takes no more":         {fileSizeLimit("0"), fileSizeLimit("unlimited")},
		"another program holds the lock": {statement(`BEGIN IMMEDIATE`), statement(`ROLLBACK`)},
		"a save fails half way": {
			statement(`CREATE TRIGGER fault BEFORE INSERT ON bests BEGIN SELECT RAISE(ABORT, 'fault'); END`),
			statement(`DROP TRIGGER fault`),
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := startProcess(t, t.TempDir())
			db := databaseFromOutside(t, server.data)
			p := server.pipe()
			login := keepNameOn(p.Player, "Mole")
			p.Enter("play maze1", maze1Solution).Expect("Recorded for Mole.")

			fault.begin(t, server, db)
			lacks(t, p.Enter("play maze1", maze1Solution).Expect("Congratulations", "This game was not saved"), "Recorded")
			lacks(t, p.Enter("play maze1").Expect("Moves: 0"), "Recorded")
			server.pipe().Enter(login, "scores maze1", "play maze1").Expect("Welcome back", "Mole (you)", "Moves: 0")
			playtest.Eventually(t, "the failure is logged", func() bool { return strings.Contains(server.log.String(), "cannot save a game") })

			fault.end(t, server, db)
			server.pipe().Enter(login, "play maze1", maze1Solution).Expect("Recorded for Mole.")
			server.stop()
			equal(t, "the number of wins", storedValue[int](t, db, `SELECT count(*) FROM games WHERE status = 'won'`), 2)
			equal(t, "the integrity check", storedValue[string](t, db, `PRAGMA integrity_check`), "ok")
		})
	}
}
