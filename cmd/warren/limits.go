package main

import (
	"errors"
	"fmt"
	"time"

	"warren/internal/transport/term"
	"warren/sshserver"
)

// limits are the flags that bound what clients can cost.
type limits struct {
	MaxConnections   count  `default:"20000" env:"WARREN_MAX_CONNECTIONS" help:"Connections at once, over all transports."`
	MaxHandshakes    count  `default:"4096" env:"WARREN_MAX_HANDSHAKES" help:"SSH log-ins in progress at once."`
	HandshakeTimeout period `default:"2m" env:"WARREN_HANDSHAKE_TIMEOUT" help:"Time to finish an SSH log-in."`
	MaxChannels      count  `default:"10" env:"WARREN_MAX_CHANNELS" help:"Channels on one SSH connection."`
	SessionTimeout   period `default:"1m" env:"WARREN_SESSION_TIMEOUT" help:"Time from an SSH log-in to its session."`
	MaxLine          count  `default:"4096" env:"WARREN_MAX_LINE" help:"Characters in a line, 4096 at most."`
	InputRate        count  `default:"5000" env:"WARREN_INPUT_RATE" help:"Keys read from one player in a second."`
	MaxMoves         count  `default:"200000" env:"WARREN_MAX_MOVES" help:"Moves in one game."`
	IdleTimeout      period `default:"30m" env:"WARREN_IDLE_TIMEOUT" help:"Time without input before a player is dropped."`
	WriteTimeout     period `default:"30s" env:"WARREN_WRITE_TIMEOUT" help:"Time that a client may leave its output unread."`
}

func (l limits) check() error {
	if l.MaxLine > term.MaxLine {
		return fmt.Errorf("--max-line: must be at most %d", term.MaxLine)
	}
	return nil
}

func (l limits) line() term.Limits {
	return term.Limits{
		Line: int(l.MaxLine), Rate: int(l.InputRate),
		Idle: time.Duration(l.IdleTimeout), Stall: time.Duration(l.WriteTimeout),
	}
}

func (l limits) ssh() sshserver.Limits {
	return sshserver.Limits{
		Handshakes: int(l.MaxHandshakes), HandshakeTime: time.Duration(l.HandshakeTimeout),
		Channels: int(l.MaxChannels), SessionWait: time.Duration(l.SessionTimeout),
	}
}

// A count is a flag whose value is a number above zero.
type count int

// Validate is called by the flag parser.
func (c count) Validate() error {
	if c < 1 {
		return errors.New("must be 1 or more")
	}
	return nil
}

// A period is a flag whose value is a length of time above zero.
type period time.Duration

// UnmarshalText is called by the flag parser.
func (p *period) UnmarshalText(text []byte) error {
	d, err := time.ParseDuration(string(text))
	if err != nil || d <= 0 {
		return fmt.Errorf("%q is not a time such as 30s, 5m or 2h", text)
	}
	*p = period(d)
	return nil
}
