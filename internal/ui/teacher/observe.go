package teacher

import (
	"time"

	"warren/internal/ui/controls"
	"warren/session"
)

const observeInterval = 200 * time.Millisecond

// observe opens a screen that follows one player from game to game, and shows what they see.
func (sc *Screens) observe(s *session.Session, name string) error {
	player, err := sc.services.Moderation.Find(s.Context(), sc.actor(), name)
	if err != nil {
		return err
	}
	view := &controls.GameView{Session: s, Styles: sc.styles, Player: player.Name, KeepsLast: true}
	refresh := func() error {
		seen, err := sc.services.Moderation.Observe(s.Context(), sc.actor(), player)
		switch {
		case err != nil:
		case seen.Connected:
			view.Show(seen.Game, player.Name+" is not in a game.")
		default:
			view.Show(seen.Game, player.Name+" is not connected.")
		}
		return err
	}
	openLiveScreen(s, observeInterval, refresh, &session.Screen{Prompt: func() string { return "observing" }, Page: view.Page})
	return nil
}
