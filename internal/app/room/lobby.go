package room

import (
	"warren/games"
	"warren/internal/text/safe"
)

const errNoGameInLobby = safe.Error("Nothing is played in the lobby. Type quick or host.")

// lobbyMode is the mode in which no round ever starts. That leaves what every room has: seats and chat.
type lobbyMode struct{}

func (lobbyMode) start([]*seat, int) (string, safe.Error) { return "", errNoGameInLobby }
func (lobbyMode) act(*seat, games.Action) Reply           { return Reply{Refusal: errNoGameInLobby} }
func (lobbyMode) show(snapshot *Snapshot) *Snapshot       { return snapshot }
func (lobbyMode) hasPlayed(*seat) bool                    { return false }
func (lobbyMode) result() (Result, bool)                  { return Result{}, false }
func (lobbyMode) restore(savedRoom) error                 { return nil }

func (lobbyMode) add(*seat)                 {}
func (lobbyMode) remove(*seat)              {}
func (lobbyMode) handOver(*seat)            {}
func (lobbyMode) view(*seat, *Own)          {}
func (lobbyMode) standing(*seat, *Standing) {}
func (lobbyMode) tick()                     {}
func (lobbyMode) save(*savedRoom)           {}
