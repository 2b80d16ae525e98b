package player

import (
	"strings"

	"warren/internal/text/styled"
	"warren/session"
)

func (sc *Screens) key(s *session.Session, args []string) error {
	ctx, actor, accounts := s.Context(), sc.player.Actor(), sc.services.Accounts
	keys, err := accounts.Keys(ctx, actor)
	switch {
	case err != nil:
		return err
	case len(args) == 0 && len(keys) == 0:
		s.Print(styled.Text(styled.Normal, "You have no key. Type key add, then the line from your .pub file."))
	case len(args) == 0:
		for _, key := range keys {
			s.Print(styled.Text(styled.Data, key))
		}
	case strings.EqualFold(args[0], "add"):
		fingerprint, err := accounts.AddKey(ctx, actor, strings.Join(args[1:], " "), sc.client.Key)
		if err != nil {
			return err
		}
		s.Print(styled.Textf(styled.Good, "Added %s. With that key, ssh %s@ needs no pass.", fingerprint, actor.Name))
	case strings.EqualFold(args[0], "remove") && len(args) == 2:
		if err := accounts.RemoveKey(ctx, actor, args[1]); err != nil {
			return err
		}
		s.Print(styled.Text(styled.Normal, "Removed."))
	default:
		return session.ErrUsage
	}
	return nil
}
