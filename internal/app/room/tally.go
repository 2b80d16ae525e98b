package room

import (
	"slices"

	"warren/games"
)

// A Side is one of the two sides of a chase, or a team.
type Side string

// The sides.
const (
	Searchers Side = "searchers"
	Target    Side = "target"
	Team      Side = "team"
)

// A Result says how a round ended.
type Result struct {
	// Text is a sentence, such as "Time is up."
	Text string
	// Winner is the side that won a chase or a team's game. It is empty for a race, whose winners are in the
	// standings, and for a round that was ended early.
	Winner Side
}

// countWins adds the round that has just finished to the tally. Whoever is ranked first has won,
// and when the searchers win a chase, so has each of them who searched.
func (r *room) countWins() {
	if r.effectiveSettings().Ranking == Unranked {
		return
	}
	for _, player := range r.standings() {
		searched := r.result.Winner == Searchers && player.Moves > 0 && player.Status != games.Lost
		if player.Rank == 1 || searched {
			r.wins[r.byNumber[player.Seat].key()]++
		}
	}
}

// tallyOf returns the indices of the players who have won a round, with the most wins first.
func tallyOf(players []Standing) []int {
	var tally []int
	for i, player := range players {
		if player.Wins > 0 {
			tally = append(tally, i)
		}
	}
	slices.SortFunc(tally, func(a, b int) int {
		if players[a].Wins != players[b].Wins {
			return players[b].Wins - players[a].Wins
		}
		return players[a].Seat - players[b].Seat
	})
	return tally
}
