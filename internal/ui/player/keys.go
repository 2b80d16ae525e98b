package player

import (
	"errors"
	"strings"

	"golang.org/x/crypto/ssh"

	"warren/internal/app/account"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/session"
)

func (p *Player) key(s *session.Session, args []string) error {
	if !p.who.Named {
		return errGuest
	}
	keys, err := p.Store.Keys(s.Context(), p.who.ID)
	switch {
	case err != nil:
		return p.explain(err)
	case len(args) == 0 && len(keys) == 0:
		s.Print(styled.Text(styled.Normal, "You have no key. Type key add, then the line from your .pub file."))
	case len(args) == 0:
		for _, key := range keys {
			s.Print(styled.Text(styled.Data, key))
		}
	case strings.EqualFold(args[0], "add") && len(keys) >= account.MaxKeys:
		return safe.Errorf("A player may have %d keys. Remove one first.", account.MaxKeys)
	case strings.EqualFold(args[0], "add"):
		return p.addKey(s, strings.Join(args[1:], " "))
	case strings.EqualFold(args[0], "remove") && len(args) == 2:
		return p.removeKey(s, args[1])
	default:
		return session.ErrUsage
	}
	return nil
}

// addKey adds the key given, or else the one that this connection proved.
func (p *Player) addKey(s *session.Session, text string) error {
	fingerprint := p.Client.Key
	if text != "" {
		key, _, _, _, err := ssh.ParseAuthorizedKey([]byte(text))
		if err != nil {
			return safe.Error("That is not a public key. Paste the one line of a file such as id_ed25519.pub.")
		}
		fingerprint = ssh.FingerprintSHA256(key)
	}
	if fingerprint == "" {
		return safe.Errorf("This connection came with no key. Connect as %s@, or paste a public key after key add.", p.who.Name)
	}
	if err := p.Store.AddKey(s.Context(), p.who.ID, fingerprint); err != nil {
		return p.explain(err)
	}
	s.Print(styled.Textf(styled.Good, "Added %s. With that key, ssh %s@ needs no pass.", fingerprint, p.who.Name))
	return nil
}

func (p *Player) removeKey(s *session.Session, fingerprint string) error {
	err := p.Store.RemoveKey(s.Context(), p.who.ID, fingerprint)
	if errors.Is(err, store.ErrNotFound) {
		return safe.Error("You have no such key. Type key to list yours.")
	} else if err == nil {
		s.Print(styled.Text(styled.Normal, "Removed."))
	}
	return p.explain(err)
}
