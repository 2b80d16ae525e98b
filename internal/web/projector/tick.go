package projector

import (
	"cmp"

	"warren/games"
	"warren/internal/app/room"
)

// A tick is the part of a snapshot that the page is sent.
type tick struct {
	Code       string       `json:"code"`
	Level      string       `json:"level"`
	Phase      room.Phase   `json:"phase"`
	Chase      bool         `json:"chase,omitzero"`
	Together   bool         `json:"together,omitzero"`
	Ranking    room.Ranking `json:"ranking"`
	Invitation invitation   `json:"invitation,omitzero"`
	Locked     bool         `json:"locked,omitzero"`
	Paused     bool         `json:"paused,omitzero"`
	Closed     bool         `json:"closed,omitzero"`
	// Clock is as in [room.Snapshot]. Seconds and CountingDown are the clock that the players see.
	Clock        *int   `json:"clock,omitzero"`
	Seconds      *int   `json:"seconds,omitzero"`
	CountingDown bool   `json:"countingDown,omitzero"`
	Turn         string `json:"turn,omitzero"`
	TurnLeft     int    `json:"turnLeft,omitzero"`
	// News is the latest thing that a team was told. HasMap is true while its map may be shown.
	News   string `json:"news,omitzero"`
	HasMap bool   `json:"hasMap,omitzero"`
	// Result and Winner are as in [room.Result].
	Result  string    `json:"result,omitzero"`
	Winner  room.Side `json:"winner,omitzero"`
	Players []player  `json:"players"`
	// Podium and Tally hold indices into Players, with the best first.
	Podium []int `json:"podium,omitempty"`
	Tally  []int `json:"tally,omitempty"`
}

// An invitation says whom the wall invites to join. It is empty if nobody can.
type invitation string

const (
	forAnyone invitation = "anyone"
	forClass  invitation = "class" // they must log in first
)

type player struct {
	Seat   int          `json:"seat"`
	Name   string       `json:"name"`
	Bot    bool         `json:"bot,omitzero"`
	Target bool         `json:"target,omitzero"`
	Away   bool         `json:"away,omitzero"`
	Idle   bool         `json:"idle,omitzero"`
	Status games.Status `json:"status,omitzero"`
	At     *cell        `json:"at,omitzero"`
	// The fields below are left out if rankings are hidden.
	Moves  *int  `json:"moves,omitzero"`
	Millis int64 `json:"ms,omitzero"`
	Rank   int   `json:"rank,omitzero"`
	Wins   int   `json:"wins,omitzero"`
}

// A cell is a row and a column.
type cell [2]int

func cellAt(p games.Point) cell { return cell{p.Row, p.Column} }

func tickOf(s *room.Snapshot) tick {
	t := tick{
		Code: s.Code, Level: s.Level, Phase: s.Phase, Chase: s.Chase, Ranking: cmp.Or(s.Settings.Ranking, room.ByTime),
		Invitation: invitationTo(s), Locked: s.Settings.Locked, Paused: s.Paused, Closed: s.Closed,
		Turn: s.Turn, TurnLeft: s.TurnLeft, Result: s.Result.Text, Winner: s.Result.Winner,
		Players: playersOf(s), Podium: podiumOf(s), Tally: s.Tally, Together: s.Settings.Together,
	}
	if isRanked(s) || s.Phase == room.Countdown {
		t.Clock = &s.Clock
	}
	// An unranked round shows no time taken, but its players still need to see the time left.
	seconds, countingDown := s.SecondsShown()
	if started := s.Phase == room.Racing || s.Phase == room.Finished; started && (isRanked(s) || countingDown) {
		t.Seconds, t.CountingDown = &seconds, countingDown
	}
	return t
}

func isRanked(s *room.Snapshot) bool { return s.Settings.Ranking != room.Unranked }

func invitationTo(s *room.Snapshot) invitation {
	switch {
	case s.Closed || s.Settings.Locked:
		return ""
	case s.Settings.Class != "":
		return forClass
	}
	return forAnyone
}

// showsPositions reports whether the wall draws the players on a board.
func showsPositions(s *room.Snapshot) bool { return s.Phase == room.Racing && s.Crowds != nil }

func playersOf(s *room.Snapshot) []player {
	players := make([]player, len(s.Players))
	for i, each := range s.Players {
		p := player{Seat: each.Seat, Name: each.Name, Bot: each.Bot, Target: each.Target, Away: each.Away, Idle: each.Idle, Status: each.Status}
		if isRanked(s) {
			p.Moves, p.Millis, p.Rank, p.Wins = &each.Moves, each.Time.Milliseconds(), each.Rank, each.Wins
		}
		players[i] = p
	}
	if showsPositions(s) {
		for at, crowd := range s.Crowds {
			for _, i := range crowd {
				players[i].At = new(cellAt(at))
			}
		}
	}
	return players
}

func podiumOf(s *room.Snapshot) []int {
	var indices []int
	for i := range s.Podium() {
		indices = append(indices, i)
	}
	return indices
}
