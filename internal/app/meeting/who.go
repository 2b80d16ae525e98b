package meeting

import (
	"context"
	"slices"
	"strings"

	"warren/internal/app/access"
	"warren/internal/app/account"
	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/play/attempt"
	"warren/internal/text/safe"
)

// A Peer is someone who is online, as another player may see them. Scripts read it as JSON.
type Peer struct {
	Name string `json:"name"`
	// Doing is a few words, such as "playing maze1".
	Doing string `json:"doing"`
	// Bot is true if this is the player's program. The player may be listed too.
	Bot bool `json:"bot,omitzero"`

	ID string `json:"-"`
	// Room is the code of their room, if it is listed. Alone is true if they are playing alone,
	// in a game that may be watched.
	Room  string `json:"-"`
	Alone bool   `json:"-"`
}

// Who lists the people whom an actor may meet, and the actor too, sorted by name. It leaves out
// teachers, remote commands, and the students of any class that hides its rankings.
func (s *Service) Who(ctx context.Context, actor access.Actor) ([]Peer, error) {
	reach, err := s.mayMeetAnyone(ctx, actor)
	if err != nil {
		return nil, err
	}
	isPrivate, listed := s.privateLevels(ctx), map[string]room.Listing{}
	for _, listing := range s.OpenRooms(room.Venue{}) {
		listed[listing.Code] = listing
	}
	var peers []Peer
	type key struct {
		id  string
		bot bool
	}
	places := map[key]int{} // indices into peers
	for _, row := range s.presence.Who(ctx) {
		if !maySee(actor, row.Person, reach) || (row.OneCommand && row.Level == "" && row.Room == "") {
			continue
		}
		peer := describe(row, listed, isPrivate)
		if at, seen := places[key{row.ID, row.Bot}]; !seen {
			places[key{row.ID, row.Bot}] = len(peers)
			peers = append(peers, peer)
		} else if peers[at].Doing == idle {
			peers[at] = peer
		}
	}
	return peers, nil
}

// maySee reports whether an actor who may meet anyone at all may know what a person is doing.
func maySee(actor access.Actor, person presence.Person, reach presence.Reach) bool {
	isClassmate := slices.ContainsFunc(actor.Classes, func(class access.Class) bool { return slices.Contains(person.Classes, class.ID) })
	return !person.Teacher && !person.HidesRankings && (reach == presence.Everyone || actor.ReachesClass(person.Classes...) || isClassmate)
}

// A levelTest answers a question about the level that has a name and a hash.
type levelTest func(name, hash string) bool

// privateLevels is [levels.Service.Private]. If that fails, every level counts as private.
func (s *Service) privateLevels(ctx context.Context) levelTest {
	return s.private.get(func(levelTest) levelTest {
		isPrivate, err := s.levels.Private(context.WithoutCancel(ctx))
		return func(name, hash string) bool { return err != nil || isPrivate(name, hash) }
	})
}

// What a peer is doing when there is nothing to tell, and when it may not be told.
const (
	idle = "at the menu"
	busy = "busy"
)

func describe(row presence.Row, listed map[string]room.Listing, isPrivate levelTest) Peer {
	peer := Peer{ID: row.ID, Name: row.Name, Doing: busy, Bot: row.Bot}
	listing, isListed := listed[row.Room]
	switch {
	case room.Meeting(row.Meeting) == room.Lobby:
		peer.Doing = "in the lobby"
	case room.Meeting(row.Meeting) == room.QuickRace:
		peer.Doing = "in a quick race"
	case isListed && !isPrivate(listing.Level, row.LevelHash):
		peer.Doing, peer.Room = "in room "+row.Room+", on "+listing.Game(), row.Room
	case row.Room != "":
	case row.Level == "":
		peer.Doing = idle
	case !isPrivate(row.Level, row.LevelHash):
		peer.Doing, peer.Alone = "playing "+row.Level, true
	}
	return peer
}

// Find returns the peer who has a name. The error is the same whether that player is
// offline or out of the actor's reach.
func (s *Service) Find(ctx context.Context, actor access.Actor, name string) (Peer, error) {
	peers, err := s.Who(ctx, actor)
	if err != nil {
		return Peer{}, err
	}
	at := slices.IndexFunc(peers, func(peer Peer) bool { return strings.EqualFold(peer.Name, name) })
	if at < 0 {
		at = slices.IndexFunc(peers, func(peer Peer) bool { return account.LookAlike(peer.Name, name) })
	}
	if at >= 0 { // a player may be listed beside their bot, and only one of the two be playing
		isPlaying := func(peer Peer) bool { return peer.ID == peers[at].ID && (peer.Room != "" || peer.Alone) }
		at = max(at, slices.IndexFunc(peers, isPlaying))
	}
	switch {
	case at < 0:
		return Peer{}, safe.Error("No room has that code, and nobody whom you can watch has that name. Type rooms or who.")
	case peers[at].ID == actor.ID:
		return Peer{}, safe.Error("You cannot watch yourself.")
	case peers[at].Room == "" && !peers[at].Alone:
		return Peer{}, safe.Errorf("%s is not in a game that can be watched.", peers[at].Name)
	}
	return peers[at], nil
}

// Watch returns the game that a peer is playing alone, and tells them that they are being
// watched. It returns the zero record if they are in no game that the actor may watch now.
// Call it at least once a second, and call [Service.StopWatching] at the end.
func (s *Service) Watch(ctx context.Context, actor access.Actor, peerID string) (attempt.Record, error) {
	reach, err := s.mayMeetAnyone(ctx, actor)
	if err != nil {
		return attempt.Record{}, err
	}
	seen, _ := s.presence.Sight(ctx, peerID)
	game := seen.Game
	// A paused player's clock has stopped, so they must not study the level from a second connection.
	if game.Mode != attempt.Solo || seen.Paused || !maySee(actor, seen.Person, reach) || s.privateLevels(ctx)(game.Entry.Name, game.Entry.Hash) {
		return attempt.Record{}, nil
	}
	s.presence.Send(ctx, presence.Order{Kind: presence.Watch, PlayerIDs: []string{peerID}, From: actor.ID})
	return game, nil
}

// StopWatching tells a peer that the actor no longer watches them.
func (s *Service) StopWatching(ctx context.Context, actor access.Actor, peerID string) {
	s.presence.Send(ctx, presence.Order{Kind: presence.Unwatch, PlayerIDs: []string{peerID}, From: actor.ID})
}
