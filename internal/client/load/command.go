package load

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"warren/games"
)

// ErrClientsFailed is returned by [Command.Run] if any client did not finish. The report says why.
var ErrClientsFailed = errors.New("not every client finished")

// A Command is one run of "warren load". It adds a script file, a printed report and
// pass marks to [Run].
type Command struct {
	Options Options
	// ScriptFile, if set, is the path of a script to run in place of a scenario.
	ScriptFile string
	JSON       bool
	// The run fails if the p99 of a move is above MaxP99, unless that is 0, or if
	// there are fewer log-ins a second than MinLogins.
	MaxP99    time.Duration
	MinLogins float64
}

// Run loads the server, with progress on standard error and the report on standard output.
func (c Command) Run(ctx context.Context) (err error) {
	options := c.Options
	if c.ScriptFile != "" {
		if options.Script, err = readScript(c.ScriptFile); err != nil {
			return err
		}
	}
	progress, endProgress := progressLine()
	options.Progress = progress
	report, err := Run(ctx, options)
	endProgress()
	if err != nil {
		return err
	}
	if c.JSON {
		err = json.NewEncoder(os.Stdout).Encode(report)
	} else {
		_, err = fmt.Print(report)
	}
	if options.Named {
		fmt.Fprintln(os.Stderr, "To remove the clients' names and games, a teacher types: forget --load-test")
	}
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return errors.New("the run was interrupted")
	case !report.AllFinished():
		return ErrClientsFailed
	case c.MaxP99 > 0 && report.MoveTime.P99 > c.MaxP99.Seconds()*1000:
		return fmt.Errorf("the p99 of a move, %.2f ms, is over --max-p99 %s", report.MoveTime.P99, c.MaxP99)
	case report.LoginsPerSecond < c.MinLogins:
		return fmt.Errorf("%.1f log-ins a second is under --min-logins %g", report.LoginsPerSecond, c.MinLogins)
	}
	return nil
}

func readScript(path string) (*Script, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, games.MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	return ParseScript(games.File{Name: path, Data: data})
}

// progressLine returns a function that prints a status. On a terminal, each status
// replaces the last, and end erases it.
func progressLine() (show func(string), end func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func(status string) { fmt.Fprintln(os.Stderr, status) }, func() {}
	}
	show = func(status string) { fmt.Fprintf(os.Stderr, "\r%-70s\r", status) }
	return show, func() { show("") }
}
