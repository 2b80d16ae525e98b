package rooms

import (
	"errors"
	"time"

	"warren/internal/app"
	"warren/internal/app/meeting"
	"warren/internal/app/room"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// watchInterval is how often a watcher is shown another player's game.
const watchInterval = 250 * time.Millisecond

func (sc *Screens) watch(s *session.Session, args []string) error {
	return enterOrAsk(s, args, roomQuestion{
		verb: "watch", title: "Choose a game to watch", wanted: "a room's four letters, a player's name",
		list: func() error {
			sc.offerPlayers(s)
			return sc.printRooms(s, "watch")
		},
		enter: func(word string) error { return sc.watchRoomOrPlayer(s, word) },
	})
}

// offerPlayers gives a player who can tap a button for each player who can be watched.
func (sc *Screens) offerPlayers(s *session.Session) {
	if !s.CanTap() {
		return
	}
	peers, err := sc.services.Meeting.Who(s.Context(), sc.player.Actor())
	if err != nil { // a teacher may have hidden the players, which leaves the rooms
		return
	}
	var rows []styled.Line
	for _, peer := range peers {
		if canBeWatched(peer) {
			rows = append(rows, styled.Text(styled.Title, render.PlayerName(peer.Name, peer.Bot)).And(styled.Normal, peer.Doing).Offering("watch "+peer.Name))
		}
	}
	s.Print(styled.Table(rows)...)
}

// watchRoomOrPlayer takes a room's code or a player's name. A code wins if a word is both.
func (sc *Screens) watchRoomOrPlayer(s *session.Session, word string) error {
	err := sc.enter(s, word, app.AsWatcher)
	if !errors.Is(err, room.ErrNoRoom) {
		return err
	}
	peer, findErr := sc.services.Meeting.Find(s.Context(), sc.player.Actor(), word)
	switch {
	case errors.Is(findErr, meeting.ErrOff) || errors.Is(findErr, meeting.ErrNoClass):
		return err
	case findErr != nil:
		return findErr
	case peer.Alone:
		sc.watchAlone(s, peer)
		return nil
	}
	seat, err := sc.player.WatchPeer(s.Context(), peer.Room, peer.ID)
	if err == nil {
		sc.sit(s, seat)
	}
	return err
}

// watchAlone follows a player from game to game, for as long as they play alone.
func (sc *Screens) watchAlone(s *session.Session, peer meeting.Peer) {
	view := &controls.GameView{Session: s, Styles: sc.styles, Player: peer.Name}
	timer, watcher := controls.NewAlarm(s), sc.player.Actor()
	update := func() {
		timer.Reset(watchInterval)
		actor := sc.player.Actor()
		actor.ID = watcher.ID // a guest who takes a name is still one watcher
		game, err := sc.services.Meeting.Watch(s.Context(), actor, peer.ID)
		if err != nil {
			s.Home()
			controls.Warn(s, err)
			return
		}
		view.Show(game, peer.Name+" is not in a game that can be watched.")
	}
	s.Goto(&session.Screen{
		Prompt:    func() string { return "watching" },
		Show:      s.Wake,
		Page:      view.Page,
		Picture:   view.Picture,
		Update:    update,
		Watching:  view.IsLive,
		Otherwise: func(string) { s.Print(styled.Text(styled.Hint, "Type a command, or q to go back.")) },
		Leave: func() {
			timer.Stop()
			sc.services.Meeting.StopWatching(s.Context(), watcher, peer.ID)
		},
	})
}
