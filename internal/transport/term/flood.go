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

// paceEvent counts an event, and waits for another turn if a flooding client has used up its last.
func (p *pacer) paceEvent(ctx context.Context) {
	if !p.flooding {
		return
	}
	if p.eventsInTurn++; p.eventsInTurn == eventsPerTurn {
		p.eventsInTurn = 0
		_ = fair.Wait(ctx, floodAllowance, eventsPerTurn) // the caller notices if the session is over
	}
}

// PaceCommand waits until the rate limit allows another command. It returns an error if ctx
// ends or the client goes while it waits, and the command should then be dropped.
func (c *Conn) PaceCommand(ctx context.Context) error {
	p := &c.pacer
	p.flooding = p.flooding || p.commands.Limit() != rate.Inf && p.commands.Tokens() < 1
	if err := fair.Wait(ctx, p.commands, 1); err != nil || !p.flooding {
		return err
	}
	return fair.Wait(ctx, floodAllowance, keysPerCommand)
}
