package main

import (
	"fmt"
	"time"

	"warren/games"
	"warren/internal/client/load"
)

// loginsPerSecond is the rate at which clients connect. It is low enough for a server on one core.
const loginsPerSecond = 400

// A measure is a set of trials, and the metrics on which they are compared. A Warren trial
// must come before a floor trial, because it sets the size of the floor's answers.
type measure struct {
	name, title string
	trials      []trial
	metrics     []metric
	targets     []target
	margins     []margin
}

// A metric is a number that is computed from a sample. It is one column of a measure's table.
type metric struct {
	name string
	of   func(sample) float64
}

// A target is a limit on the ratio of one trial's metric to another's. Set either atMost or atLeast.
type target struct {
	metric          metric
	trial, against  string
	atMost, atLeast float64
}

// A margin is a limit on how much one trial's metric may exceed another's.
type margin struct {
	metric         metric
	trial, against string
	atMost         float64
}

func measures() []measure {
	var (
		memory = metric{"KB a player", func(s sample) float64 {
			return (float64(s.stopping.memory) - float64(s.empty.memory)) / 1000 / float64(s.Clients)
		}}
		cpu = metric{"CPU µs a move", func(s sample) float64 {
			return float64((s.stopping.cpu - s.starting.cpu).Microseconds()) / float64(s.Moves)
		}}
		garbage = metric{"Allocated a move", func(s sample) float64 {
			return (s.stopping.allocated - s.starting.allocated) / float64(s.Moves)
		}}
		bytes      = metric{"Bytes a move", func(s sample) float64 { return float64(s.Bytes) / float64(s.Moves) }}
		p50        = metric{"p50 ms", func(s sample) float64 { return s.MoveTime.P50 }}
		p99        = metric{"p99 ms", func(s sample) float64 { return s.MoveTime.P99 }}
		lag        = metric{"Clients' lag, p99 ms", func(s sample) float64 { return s.Lag.P99 }}
		rate       = metric{"Log-ins a second", func(s sample) float64 { return s.LoginsPerSecond }}
		visits     = metric{"Visits", func(s sample) float64 { return float64(s.Logins) }}
		goroutines = metric{"Goroutines", func(s sample) float64 { return s.retained.goroutines }}
		files      = metric{"Descriptors", func(s sample) float64 { return s.retained.descriptors }}
		heap       = metric{"Heap KB", func(s sample) float64 { return s.retained.heap / 1000 }}
		logins     = metric{"Log-ins", visits.of}
		loginP99   = metric{"Log-in p99 ms", func(s sample) float64 { return s.LoginTime.P99 }}
		moveP99    = metric{"Move p99 ms", p99.of}
		peak       = metric{"Peak MiB", func(s sample) float64 { return float64(s.peakMemory) / (1 << 20) }}
	)
	const short, racersThink = 20 * time.Second, time.Second / 2
	playing := func(scenario load.Scenario, clients int, duration time.Duration) load.Options {
		return load.Options{Scenario: scenario, Clients: clients, Think: time.Second, Duration: duration}
	}
	racing := func(scenario load.Scenario, clients, stalled, flooding int) load.Options {
		return load.Options{Scenario: scenario, Game: games.Maze, Clients: clients, Stalled: stalled, Flooding: flooding, Think: racersThink, Duration: short}
	}
	idle, few := playing(load.Idle, 1000, 5*time.Second), playing(load.Idle, 100, 5*time.Second)
	solo, crowd := playing(load.Solo, 1000, short), playing(load.Solo, 4000, 2*time.Minute)
	largeCrowd, aTenth := playing(load.Solo, 10_000, 3*time.Minute), playing(load.Solo, 1000, time.Minute)
	largeCrowd.Think, aTenth.Think = 2*time.Second, 2*time.Second
	bell := playing(load.Bell, 1000, time.Second)
	named, maze := solo, playing(load.Solo, 100, short)
	named.Named, maze.Game = true, games.Maze
	visiting := load.Options{Scenario: load.Churn, Clients: 50, Duration: 2 * time.Second}

	return []measure{{
		name: "memory", title: "Idle players, each in a game",
		trials: []trial{
			{name: "Warren", start: startWarren, load: idle}, {name: "floor", start: startFloor, load: idle},
			{name: "no game", start: startNoGame, load: idle},
			{name: "Warren, few", start: startWarren, load: few}, {name: "sshd, few", start: startSSHD, load: few},
		},
		metrics: []metric{memory},
		targets: []target{{memory, "Warren", "floor", 1.25, 0}, {memory, "Warren, few", "sshd, few", 0.1, 0}},
	}, {
		name: "cpu", title: "All three games, a move a second each",
		trials: []trial{
			{name: "guests", start: startWarren, load: solo}, {name: "floor", start: startFloor, load: solo},
			{name: "named", start: startWarren, load: named}, {name: "no game", start: startNoGame, load: solo},
		},
		metrics: []metric{cpu, garbage, bytes, p99, lag},
		targets: []target{{cpu, "guests", "floor", 1.25, 0}, {cpu, "named", "floor", 1.5, 0}},
		margins: []margin{{garbage, "guests", "floor", 300}},
	}, {
		name: "maze", title: "Mazes only, a move a second each",
		trials: []trial{
			{name: "Warren", start: startWarren, load: maze}, {name: "Bubble Tea", start: startTea, load: maze},
			{name: "sshd", start: startSSHD, load: maze}, {name: "floor", start: startFloor, load: maze},
		},
		metrics: []metric{cpu, memory, bytes},
		targets: []target{{cpu, "Warren", "Bubble Tea", 0.2, 0}},
	}, {
		name: "logins", title: "Everyone logs in at once",
		trials: []trial{
			{name: "Warren", start: startWarren, load: bell}, {name: "floor", start: startFloor, load: bell},
			{name: "no game", start: startNoGame, load: bell},
		},
		metrics: []metric{rate},
		targets: []target{{rate, "Warren", "floor", 0, 0.9}},
	}, {
		name: "race", title: "Mazes, two moves a second each",
		trials: []trial{
			{name: "solo", start: startWarren, load: racing(load.Solo, 500, 0, 0)},
			{name: "race", start: startWarren, load: racing(load.Race, 500, 0, 0)},
			{name: "nuisances beside", start: startWarren, load: racing(load.Race, 500, 50, 10)},
			{name: "nuisances in it", start: startWarren, load: racing(load.Race, 440, 50, 10)},
		},
		metrics: []metric{p50, p99, lag},
		targets: []target{{p99, "race", "solo", 2, 0}, {p99, "nuisances beside", "race", 1.5, 0}, {p99, "nuisances in it", "race", 1.5, 0}},
	}, {
		name: "crowd", title: "All three games, a move a second each",
		trials:  []trial{{name: "Warren", start: startWarren, load: crowd}, {name: "floor", start: startFloor, load: crowd}},
		metrics: []metric{cpu, memory, p50, p99, lag},
		targets: []target{{p99, "Warren", "floor", 2, 0}},
	}, {
		name: "scale", title: "All three games, a move every 2 seconds each",
		trials: []trial{
			{name: "a tenth", start: startWarren, load: aTenth},
			{name: "Warren", start: startWarren, load: largeCrowd}, {name: "floor", start: startFloor, load: largeCrowd},
		},
		metrics: []metric{cpu, memory, p50, p99, lag},
		targets: []target{{p99, "Warren", "floor", 2, 0}, {cpu, "Warren", "a tenth", 1.2, 0}, {memory, "Warren", "a tenth", 1.2, 0}},
	}, {
		name: "churn", title: "What the server holds once every client has gone",
		trials: []trial{
			{name: "a few", start: startWarren, load: visiting, visits: 1},
			{name: "many", start: startWarren, load: visiting, visits: 50_000},
		},
		metrics: []metric{visits, goroutines, files, heap},
		targets: []target{{goroutines, "many", "a few", 1, 0}, {files, "many", "a few", 1, 0}, {heap, "many", "a few", 1.1, 0}},
	}, {
		name: "mischief", title: "A class logs in and plays, with and without 10 mischievous clients",
		trials:  []trial{{name: "quiet", lesson: true}, {name: "mischief", lesson: true, mischief: true}},
		metrics: []metric{logins, loginP99, moveP99, peak, lag},
		targets: []target{{loginP99, "mischief", "quiet", 2, 0}, {moveP99, "mischief", "quiet", 2, 0}},
		margins: []margin{{peak, "mischief", "quiet", 100}},
	}}
}

// checkStudents returns an error if a student failed in any of a measure's lessons.
func (m measure) checkStudents(results map[string][]sample) error {
	for _, t := range m.trials {
		if failed := failedClients(results[t.name]); t.lesson && failed > 0 {
			return fmt.Errorf("%d of the students failed in the %s lessons", failed, t.name)
		}
	}
	return nil
}

func measureNames() (names []string) {
	for _, m := range measures() {
		names = append(names, m.name)
	}
	return names
}
