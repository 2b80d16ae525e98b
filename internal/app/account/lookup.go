package account

import (
	"context"
	"slices"
	"strings"

	"warren/internal/store"
	"warren/internal/text/accents"
)

// lookUp returns the player who has a name, or else one whose name looks like it.
func (s *Service) lookUp(ctx context.Context, typedName string) (store.Player, error) {
	if len(typedName) > maxNameBytes {
		return store.Player{}, store.ErrNotFound
	}
	name := normaliseName(typedName)
	players, err := s.store.PlayersLike(ctx, name)
	if err != nil {
		return store.Player{}, err
	}
	at := slices.IndexFunc(players, func(p store.Player) bool { return strings.EqualFold(p.Name, name.Text) })
	if at < 0 {
		at = slices.IndexFunc(players, func(p store.Player) bool { return !lookDifferent(p.Name, name.Text) })
	}
	if at < 0 {
		return store.Player{}, store.ErrNotFound
	}
	return players[at], nil
}

// lookUpLoosely returns the only player whose name is like the typed one once accents are
// ignored. If several fit, it finds none.
func (s *Service) lookUpLoosely(ctx context.Context, typedName string) (store.Player, error) {
	if len(typedName) > maxNameBytes || !nameShape.MatchString(normaliseName(typedName).Text) {
		return store.Player{}, store.ErrNotFound
	}
	plainKey := func(name string) string { return accents.Strip(normaliseName(accents.Fold(name)).LowerKey) }
	key := plainKey(typedName)
	players, err := s.store.PlayersSpelledWith(ctx, key)
	if err != nil {
		return store.Player{}, err
	}
	if players = slices.DeleteFunc(players, func(p store.Player) bool { return plainKey(p.Name) != key }); len(players) != 1 {
		return store.Player{}, store.ErrNotFound
	}
	return players[0], nil
}
