package chase

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"warren/games"
)

func percentFound(team int, searcher, target policy) int {
	const chases = 300
	r, found := rand.New(rand.NewPCG(1, 2)), 0
	for range chases {
		g := New(r, team)
		if play(r, g, team, searcher, target); g.Status == games.Won {
			found++
		}
	}
	return (100*found + chases/2) / chases
}

func TestBalance(t *testing.T) {
	styles := []struct {
		name string
		play policy
	}{{"follow", follow}, {"improvise", improvise}}
	table := "\n| Searchers | Searches | Style | Still | Random | Fleeing | Look-ahead |\n|---|---|---|---|---|---|---|"
	for _, team := range []int{1, 2, 3, 4, 5, 10, 30} {
		for _, style := range styles {
			against := func(target policy) int { return percentFound(team, style.play, target) }
			still, random, fleeing, clever := against(keepStill), against(wander), against(flee), against(lookAhead)
			row := fmt.Sprintf("| %d | %d | %s | %d%% | %d%% | %d%% | %d%% |", team, SearchLimit(team), style.name, still, random, fleeing, clever)
			table += "\n" + row
			if min(fleeing, clever) < 15 || max(fleeing, clever) > 85 {
				t.Errorf("one side nearly always wins: %s", row)
			}
			if min(still, random) < max(fleeing, clever)+10 {
				t.Errorf("running away gains too little: %s", row)
			}
		}
	}
	t.Log(table)
}
