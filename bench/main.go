// Bench runs the same loads against Warren and against other SSH servers, and prints how
// they compare. It needs Linux and two cores.
//
// The other servers are OpenSSH's sshd running "warren play", a maze written with Bubble Tea
// (tea.go), and the floor: a bare wish server that does no work, which shows what SSH alone
// costs (floor.go). Between the floor and Warren is Warren's SSH server with no game (nogame.go).
//
// A measure (measures.go) is one comparison, such as memory or CPU, and is made of trials. A
// trial (trial.go) starts one server (servers.go), runs one load against it, and reads what
// the server used (usage.go). Each measure is printed as a table, with whether Warren met
// its targets (table.go).
//
// The mischief measure compares Warren with itself. It prepares a school (school.go), and times
// a class's lesson (lesson.go) with and without mischievous clients (mischief.go) of several
// kinds (kinds.go). All of those connect through dial.go.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
)

type commandLine struct {
	Compare   compareCommand   `cmd:"" default:"withargs" help:"Run the comparison."`
	Floor     floorCommand     `cmd:"" help:"Be the bare wish server."`
	NoGame    noGameCommand    `cmd:"" help:"Be Warren's SSH server and line editor, with no game."`
	Tea       teaCommand       `cmd:"" help:"Be the Bubble Tea maze."`
	Misbehave misbehaveCommand `cmd:"" hidden:""`
}

func main() {
	command := kong.Parse(&commandLine{}, kong.Name("bench"), kong.Vars{
		"measures": strings.Join(measureNames(), ","), "kinds": strings.Join(kindNames(), ","), "mixed": mixedKinds,
	})
	command.FatalIfErrorf(command.Run())
}

type compareCommand struct {
	Measures []string      `arg:"" optional:"" enum:"${measures}" help:"Which of ${measures} to take. Without any, all."`
	Runs     int           `default:"3" help:"Times to run each load."`
	Shrink   int           `default:"1" help:"Divide every number of clients by this. In the mischief measure, divide the class, its games and the steps in a round."`
	Duration time.Duration `help:"Time for moves, in place of each measure's own."`
	Warren   string        `type:"existingfile" placeholder:"PATH" help:"A warren program to measure, in place of one built from this checkout."`
	Mischief string        `default:"${mixed}" enum:"${mixed},${kinds}" placeholder:"KIND" help:"Make every mischievous client one of these kinds: ${kinds}."`
}

func (c *compareCommand) Run() error {
	if c.Runs < 1 || c.Shrink < 1 {
		return errors.New("--runs and --shrink must be 1 or more")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	folder, err := os.MkdirTemp("", "warren-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)

	b := &bench{compareCommand: *c, folder: folder, warren: c.Warren}
	if b.warren == "" {
		b.warren = filepath.Join(folder, "warren")
		if output, err := exec.CommandContext(ctx, "go", "build", "-o", b.warren, "warren/cmd/warren").CombinedOutput(); err != nil {
			return fmt.Errorf("cannot build warren: %w\n%s", err, output)
		}
	}
	if b.serverCores, err = divideCores(); err != nil {
		return err
	}
	for _, m := range measures() {
		if len(c.Measures) > 0 && !slices.Contains(c.Measures, m.name) {
			continue
		}
		results, err := b.runMeasure(ctx, m)
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		fmt.Println(m.table(results))
		if err := m.checkStudents(results); err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
	}
	return nil
}
