package room

import (
	"cmp"
	"slices"

	"warren/games"
)

// standings lists the players, with the winners first. Those who are still playing
// stay in order of arrival, because sorting them by progress would be a hint.
func (r *room) standings() []Standing {
	list := make([]Standing, 0, len(r.seats))
	for _, s := range r.seats {
		if s.Watcher {
			continue
		}
		list = append(list, Standing{Seat: s.Seat, Name: s.Name, Bot: s.Bot, House: s.House, Away: !s.connected()})
		r.mode.standing(s, &list[len(list)-1])
		if s.resigned {
			list[len(list)-1].Status = games.Lost
		}
	}
	if r.effectiveSettings().Ranking == Unranked {
		return list
	}
	for i := range list {
		list[i].Wins = r.wins[r.byNumber[list[i].Seat].key()]
	}
	slices.SortStableFunc(list, r.settings.Ranking.compare)
	ranks := map[bool]int{} // people and bots are ranked separately
	for i := 0; i < len(list) && list[i].Status == games.Won; i++ {
		ranks[list[i].IsProgram()]++
		list[i].Rank = ranks[list[i].IsProgram()]
	}
	return list
}

// compare orders people who have won, then bots that have won, then those still
// playing, and then those who have lost. The ranking orders the winners.
func (by Ranking) compare(a, b Standing) int {
	tier := func(s Standing) int {
		switch {
		case s.Status == games.Won && !s.IsProgram():
			return 0
		case s.Status == games.Won:
			return 1
		case s.Status == games.Lost:
			return 3
		}
		return 2
	}
	switch {
	case a.Status != games.Won || tier(a) != tier(b):
		return tier(a) - tier(b)
	case by == ByMoves:
		return cmp.Or(a.Moves-b.Moves, cmp.Compare(a.Time, b.Time))
	}
	return cmp.Or(cmp.Compare(a.Time, b.Time), a.Moves-b.Moves)
}
