package server_test

import (
	"bufio"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"warren/games"
	"warren/games/gametest"
	"warren/internal/play/catalog"
	"warren/internal/play/render"
	"warren/internal/server"
	"warren/internal/store/datadir"
	"warren/internal/testkit/ladder"
	"warren/internal/testkit/playtest"
)

// withLadders returns the config of a server whose two tables each have one more
// row, and whose only level is a ladder of three rungs, called attic.
func withLadders(t *testing.T) server.Config {
	t.Helper()
	dir := datadir.Dir{Path: t.TempDir(), Levels: t.TempDir()}
	playtest.Check(t, os.WriteFile(filepath.Join(dir.Levels, "attic.txt"), []byte("ladder 3\n"), 0o644))
	return server.Config{
		SSH: "127.0.0.1:0", Web: "127.0.0.1:0", Data: dir, Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
		Games: append(catalog.Default(), ladder.Game()), Styles: append(render.DefaultStyles(), ladder.Style()),
	}
}

// A running server is one that runs in the test's own process.
type running struct {
	t         *testing.T
	addresses map[string]string // by the first word of their lines in the welcome
	stop      func()
}

func serve(t *testing.T, config server.Config) running {
	t.Helper()
	signals, stopped := make(chan os.Signal, 1), make(chan error, 1)
	welcome, out := io.Pipe()
	go func() {
		stopped <- server.Serve(config, signals, out)
		out.Close()
	}()
	r := running{t: t, addresses: map[string]string{}, stop: sync.OnceFunc(func() {
		signals <- os.Interrupt
		playtest.Check(t, <-stopped)
	})}
	t.Cleanup(r.stop)
	for lines := bufio.NewScanner(welcome); lines.Scan() && lines.Text() != "Press Ctrl-C to stop."; {
		if words := strings.Fields(lines.Text()); len(words) == 2 {
			r.addresses[words[0]] = words[1]
		}
	}
	return r
}

func (r running) connect(login playtest.Login) *playtest.SSHPlayer {
	r.t.Helper()
	return login.Connect(r.t, r.addresses["SSH"])
}

func TestTheFourthGameKeepsTheRulesOfAllGames(t *testing.T) {
	level, _, err := ladder.Parse(games.File{Data: []byte("ladder 3")})
	playtest.Check(t, err)
	gametest.Run(t, level)
}

func TestAFourthGameIsListedAndPlayed(t *testing.T) {
	s := serve(t, withLadders(t))
	p := s.connect(playtest.Login{})
	p.Expect("20  Ladder", "Climb to the top")
	p.Enter("levels ladders --json").Expect(`[{"name":"attic","game":"ladder","rows":4,"columns":1,"shortest":3,"description":"4 by 1","difficulty":"easy"}]`)
	p.Enter("20").Expect("Choose a ladder", "attic", "its name or number, random, or q")
	p.Enter("1").Expect("Climb to E", "climb> ")
	p.Enter("s").Expect("The only way is up.")
	p.Enter("nnn").Expect("you won in 3 moves", "warren> ")
	p.Enter("play ladder:7").Expect("Climb to E")

	window := s.connect(playtest.Login{Term: "xterm", Command: "play attic"})
	window.Type("\x1b[A").See("attic", "Moves: 1", "E the top")
}

func TestAFourthGameIsStoredAndReplayedAfterARestart(t *testing.T) {
	config := withLadders(t)
	first := serve(t, config)
	p := first.connect(playtest.Login{})
	p.Enter("name Ann").Expect("    login ")
	login := "login " + strings.TrimSpace(p.Expect("\n"))
	p.Enter("play attic", "nnn").Expect("To watch it: replay ")
	id := strings.TrimSpace(p.Expect("\n"))
	p.Enter("play attic", "n").Expect("Moves: 1")
	first.stop()

	// With the file gone, the level can come only from the database.
	playtest.Check(t, os.Remove(filepath.Join(config.Data.Levels, "attic.txt")))
	second := serve(t, config)
	p = second.connect(playtest.Login{})
	p.Enter(login, "resume", "nn").Expect("You left attic unfinished after 1 move", "you won in 3 moves")
	p.Enter("replay "+id).Expect("Ann in attic", "Moves: 3", "The end: won.")

	response, err := http.Get("http://" + second.addresses["Web"] + "/replay/" + id + "/game.json")
	playtest.Check(t, err)
	defer response.Body.Close()
	playtest.Piped(t, io.Discard, response.Body).Expect(`"game":"ladder"`, `"board":["E"," "," ","P"]`, `"moves":3`)
}

func TestAFourthGameIsRacedAndPlayedByABot(t *testing.T) {
	s := serve(t, withLadders(t))
	alone := s.connect(playtest.Login{Command: "bot attic"})
	alone.Enter("n", "n", "n").Expect(`"game":"ladder"`, `"exits":["n"]`, `"status":"won"`)
	if status := alone.Status(); status != 0 {
		t.Errorf("the bot's win has exit status %d", status)
	}

	host := s.connect(playtest.Login{})
	host.Enter("name Ann", "host attic").Expect("others type  join ")
	code := strings.TrimSpace(host.Expect("\n"))
	racer := s.connect(playtest.Login{Command: "bot --room " + code})
	racer.Expect(`"event":"start"`)
	host.Enter("start", "nnn").Expect("you won in 3 moves")
	racer.Enter("n", "n", "n").Expect(`"status":"won"`)
	host.Expect("Final standings", "1.   Ann", "(bot)")
}

func TestAServerRefusesAGameWhoseMenuNumberIsTaken(t *testing.T) {
	config := withLadders(t)
	config.Styles[len(config.Styles)-1].Menu = 4
	if err := server.Serve(config, nil, io.Discard); err == nil || !strings.Contains(err.Error(), `"ladder" and "host"`) {
		t.Errorf("Serve returns %v", err)
	}
}

func TestAServerRefusesAGameThatHasNoStyle(t *testing.T) {
	config := withLadders(t)
	config.Styles = render.DefaultStyles()
	if err := server.Serve(config, nil, io.Discard); err == nil || !strings.Contains(err.Error(), `"ladder" has no row`) {
		t.Errorf("Serve returns %v", err)
	}
}
