package play

import (
	"context"

	"warren/internal/fair"
)

// logOut ends the session of the tab with an ID, if it still runs, and revokes a token. It does not
// go through the session's input, which may be held by a pause or taken by a question. Nothing
// of the session's screen or history is left for the next player.
//
// It returns the share for the next session. That has the limits and any mute of the last one,
// as it would after the logout command.
func (p *Pages) logOut(ctx context.Context, id, token string) *fair.Connection {
	p.mu.Lock()
	t := p.tabs[id]
	if t != nil {
		p.end(t)
	}
	p.mu.Unlock()

	p.revoke(ctx, token)
	if t == nil {
		return fair.NewConnection()
	}
	p.revoke(ctx, t.lastToken()) // the link may have failed before the page got it
	return t.share.Successor()
}

func (p *Pages) revoke(ctx context.Context, token string) {
	if err := p.options.RevokeToken(ctx, token); err != nil {
		p.options.Log.Error("cannot revoke a browser's token", "cause", err)
	}
}
