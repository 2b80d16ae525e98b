package apptest

import (
	"warren/games"
	"warren/internal/app/records"
	"warren/internal/play/attempt"
)

// Moves turns a string such as "nne" into actions.
func Moves(letters string) []games.Action {
	var actions []games.Action
	for _, letter := range letters {
		actions = append(actions, games.Move(games.Direction(letter)))
	}
	return actions
}

// Start begins a game that the client plays alone, and sets c.Game.
func (c *Client) Start(level string) {
	c.server.tb.Helper()
	c.StartWith(level, attempt.Terms{Mode: attempt.Solo})
}

// StartBot is like Start, for a game that the client's program plays.
func (c *Client) StartBot(level string) {
	c.server.tb.Helper()
	c.StartWith(level, attempt.Terms{Mode: attempt.Solo, Bot: true})
}

// StartWith is like Start, with any terms.
func (c *Client) StartWith(level string, terms attempt.Terms) {
	c.server.tb.Helper()
	entry := Must(c.FindLevel(c.Context, level, ""))(c.server.tb)
	c.Game = c.Play(Must(c.NewGame(c.Context, entry, terms))(c.server.tb))
	c.Game.Checkpoint()
}

// Step plays actions in c.Game, as one line of input would. The receipt is zero
// unless the last action ended the game.
func (c *Client) Step(actions ...games.Action) (receipt records.Receipt) {
	c.server.tb.Helper()
	for _, action := range actions {
		var outcome games.Outcome
		if outcome, receipt = c.Game.Step(c.Context, action); outcome.Refused() {
			c.server.tb.Fatalf("the game refused %+v: %s", action, outcome.Message)
		}
	}
	c.Game.Checkpoint()
	return receipt
}

// Walk starts a level, and plays moves such as "nne".
func (c *Client) Walk(level, moves string) records.Receipt {
	c.server.tb.Helper()
	c.Start(level)
	return c.Step(Moves(moves)...)
}

// Win starts a level, and plays its shortest win.
func (c *Client) Win(level string) records.Receipt {
	c.server.tb.Helper()
	c.Start(level)
	return c.Step(c.Game.Record().Entry.Level.Solve()...)
}
