package main

import (
	"errors"
	"fmt"
	"math"
	"net"
	"strconv"
	"time"

	"warren/games"
	"warren/internal/client/load"
)

type loadCommand struct {
	Server    hostAndPort    `required:"" placeholder:"HOST:PORT" help:"The server to load, at the port of the transport. It must be yours."`
	Transport load.Transport `default:"ssh" enum:"ssh,telnet,web" help:"ssh, telnet or web."`
	Scenario  load.Scenario  `default:"solo" enum:"solo,race,bell,churn,idle" help:"solo, race, bell, churn or idle."`
	Script    string         `type:"path" placeholder:"FILE" help:"Lines to send and text to expect, in place of a scenario."`
	Game      games.Kind     `default:"" enum:",${generate_games}" placeholder:"GAME" help:"Play only ${generate_games_help}."`
	Clients   count          `default:"10" help:"Connections at once."`
	PTY       bool           `default:"true" negatable:"" help:"Give each client a terminal."`
	Named     bool           `help:"Log clients in, under names that a teacher removes with: forget --load-test"`
	Stalled   uint16         `placeholder:"N" help:"Further clients that stop reading."`
	Flooding  uint16         `placeholder:"N" help:"Further clients that type without rest."`
	Ramp      time.Duration  `default:"2s" help:"Time over which the clients connect."`
	Think     time.Duration  `default:"1s" help:"Time between one client's moves."`
	Duration  period         `default:"30s" help:"Time for moves."`
	Timeout   period         `default:"30s" help:"Longest wait for a log-in or an answer."`
	MaxP99    period         `name:"max-p99" placeholder:"TIME" help:"Fail if the p99 of a move is longer."`
	MinLogins float64        `placeholder:"N" help:"Fail if there are fewer log-ins a second."`
	JSON      bool           `help:"Print the report as JSON."`
}

// A hostAndPort is an address in which neither part may be left out, so that nobody
// loads a server by accident.
type hostAndPort string

// UnmarshalText is called by the flag parser.
func (a *hostAndPort) UnmarshalText(text []byte) error {
	host, port, _ := net.SplitHostPort(string(text)) // both are empty if it fails
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 || host == "" {
		return fmt.Errorf("%q is not HOST:PORT", text)
	}
	*a = hostAndPort(text)
	return nil
}

const (
	maxLoadClients = 100_000
	maxLoadTime    = 12 * time.Hour
)

// Validate is called by the flag parser.
func (c *loadCommand) Validate() error {
	switch {
	case c.Clients > maxLoadClients:
		return fmt.Errorf("--clients: must be at most %d", maxLoadClients)
	case min(c.Ramp, c.Think) < 0:
		return errors.New("--ramp and --think: must be 0s or more")
	case max(c.Ramp, c.Think, time.Duration(c.Duration), time.Duration(c.Timeout)) > maxLoadTime:
		return fmt.Errorf("no time may be over %.0fh", maxLoadTime.Hours())
	case c.MinLogins < 0 || math.IsNaN(c.MinLogins):
		return errors.New("--min-logins: must be 0 or more")
	case c.Script != "" && c.Scenario != load.Solo:
		return errors.New("give --script or --scenario, not both")
	}
	return nil
}

func (c *loadCommand) Run() error {
	ctx, stop := interruptible()
	defer stop()
	command := load.Command{
		Options: load.Options{
			Server: string(c.Server), Transport: c.Transport, Scenario: c.Scenario, Game: c.Game, Clients: int(c.Clients),
			PTY: c.PTY, Named: c.Named, Stalled: int(c.Stalled), Flooding: int(c.Flooding),
			Ramp: c.Ramp, Think: c.Think, Duration: time.Duration(c.Duration), Timeout: time.Duration(c.Timeout),
		},
		ScriptFile: c.Script, JSON: c.JSON, MaxP99: time.Duration(c.MaxP99), MinLogins: c.MinLogins,
	}
	return failSilently(command.Run(ctx), load.ErrClientsFailed)
}
