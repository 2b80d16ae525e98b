package projector

import (
	"warren/games"
	"warren/internal/app/room"
)

// A tick is the part of a snapshot that the page is sent.
type tick struct {
	Code    string     `json:"code"`
	Level   string     `json:"level"`
	Phase   room.Phase `json:"phase"`
	Clock   *int       `json:"clock,omitzero"`
	Turn    string     `json:"turn,omitzero"`
	Paused  bool       `json:"paused,omitzero"`
	Closed  bool       `json:"closed,omitzero"`
	Players []player   `json:"players"`
}

type player struct {
	Seat   int          `json:"seat"`
	Name   string       `json:"name"`
	Bot    bool         `json:"bot,omitzero"`
	Target bool         `json:"target,omitzero"`
	Away   bool         `json:"away,omitzero"`
	Status games.Status `json:"status,omitzero"`
	At     *cell        `json:"at,omitzero"`
	// The fields below are left out if rankings are hidden.
	Moves  *int  `json:"moves,omitzero"`
	Millis int64 `json:"ms,omitzero"`
	Rank   int   `json:"rank,omitzero"`
}

// A cell is a row and a column.
type cell [2]int

func cellAt(p games.Point) cell { return cell{p.Row, p.Column} }

func tickOf(s *room.Snapshot) tick {
	t := tick{Code: s.Code, Level: s.Level, Phase: s.Phase, Turn: s.Turn, Paused: s.Paused, Closed: s.Closed, Players: make([]player, len(s.Players))}
	ranked := s.Settings.Ranking != room.Unranked
	if ranked || s.Phase == room.Countdown {
		t.Clock = &s.Clock
	}
	for i, each := range s.Players {
		t.Players[i] = player{Seat: each.Seat, Name: each.Name, Bot: each.Bot, Target: each.Target, Away: each.Away, Status: each.Status}
		if ranked {
			t.Players[i].Moves, t.Players[i].Millis, t.Players[i].Rank = &each.Moves, each.Time.Milliseconds(), each.Rank
		}
	}
	if s.Phase == room.Racing {
		for at, crowd := range s.Crowds {
			for _, i := range crowd {
				t.Players[i].At = new(cellAt(at))
			}
		}
	}
	return t
}
