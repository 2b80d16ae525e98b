// Bench runs the same loads against Warren and against what might stand in its
// place, and prints how they compare. It needs Linux and two cores.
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
	Compare compareCommand `cmd:"" default:"withargs" help:"Run the comparison."`
	Floor   floorCommand   `cmd:"" help:"Be the bare wish server."`
	Tea     teaCommand     `cmd:"" help:"Be the Bubble Tea maze."`
}

func main() {
	command := kong.Parse(&commandLine{}, kong.Name("bench"), kong.Vars{"measures": strings.Join(measureNames(), ",")})
	command.FatalIfErrorf(command.Run())
}

type compareCommand struct {
	Measures []string      `arg:"" optional:"" enum:"${measures}" help:"Which of ${measures} to take. Without any, all."`
	Runs     int           `default:"3" help:"Times to run each load."`
	Shrink   int           `default:"1" help:"Divide every number of clients by this."`
	Duration time.Duration `help:"Time for moves, in place of each measure's own."`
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

	b := &bench{compareCommand: *c, folder: folder, warren: filepath.Join(folder, "warren")}
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", b.warren, "warren/cmd/warren").CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build warren: %w\n%s", err, output)
	}
	if b.serverCores, err = divideCores(); err != nil {
		return err
	}
	for _, m := range measures() {
		if len(c.Measures) > 0 && !slices.Contains(c.Measures, m.name) {
			continue
		}
		results, err := b.take(ctx, m)
		if err != nil {
			return fmt.Errorf("%s: %w", m.name, err)
		}
		fmt.Println(m.table(results))
	}
	return nil
}
