package controls

import (
	"context"
	"strings"

	"warren/internal/text/styled"
	"warren/session"
)

type webAddressKey struct{}

// WithWebAddress returns a context for a session on a server whose web pages are at an address.
// Without one, no screen shows a link.
func WithWebAddress(ctx context.Context, address string) context.Context {
	return context.WithValue(ctx, webAddressKey{}, strings.TrimSuffix(address, "/"))
}

// Link returns a line with a label and the address of one of the server's pages, such as
// /room/CODE. It returns no lines if the server has no web pages.
func Link(s *session.Session, label, path string) []styled.Line {
	address, _ := s.Context().Value(webAddressKey{}).(string)
	if address == "" {
		return nil
	}
	return []styled.Line{styled.Text(styled.Quiet, label+" ").And(styled.Normal, address+path)}
}

// ReplayLink is [Link] for the page of a recorded game.
func ReplayLink(s *session.Session, id string) []styled.Line {
	return Link(s, "Replay:", "/replay/"+id)
}
