package term

import (
	"context"
	"runtime"

	"golang.org/x/time/rate"

	"warren/internal/fair"
)

// A client that is over its rate limit is served in short turns, from an allowance that all such clients share.
// However many there are, they then take a small part of the processor, and never hold it for long.
const (
	// floodEventsPerCore is that allowance, for each second. A command counts as keysPerCommand events.
	floodEventsPerCore = 16_000
	eventsPerTurn      = 32
)

// floodAllowance belongs to the process, as the processor does.
var floodAllowance = rate.NewLimiter(rate.Limit(floodEventsPerCore*runtime.GOMAXPROCS(0)), max(eventsPerTurn, keysPerCommand))

// waitsForTurns reports whether the client draws on floodAllowance. A teacher never does, or those
// who flood the server would delay the commands that remove them.
func (c *Conn) waitsForTurns() bool { return c.pacer.flooding && !c.options.Trusted }

// paceEvent counts an event, and waits for another turn if a flooding client has used up its last.
func (c *Conn) paceEvent(ctx context.Context) {
	if !c.waitsForTurns() {
		return
	}
	if c.pacer.eventsInTurn++; c.pacer.eventsInTurn == eventsPerTurn {
		c.pacer.eventsInTurn = 0
		_ = floodAllowance.WaitN(ctx, eventsPerTurn) // the caller notices if the session is over
	}
}

// PaceCommand waits until the rate limit allows another command. It returns an error if ctx
// ends or the client goes while it waits, and the command should then be dropped.
func (c *Conn) PaceCommand(ctx context.Context) error {
	commands := c.pacer.commands
	if commands.Limit() != rate.Inf && commands.Tokens() < 1 {
		c.pacer.flooding = true
	}
	if err := fair.Wait(ctx, commands, 1); err != nil || !c.waitsForTurns() {
		return err
	}
	return floodAllowance.WaitN(ctx, keysPerCommand)
}
