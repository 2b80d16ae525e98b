package team

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"warren/games"
	"warren/games/world"
)

const letters = "abc"

// randomWorld returns a small world that can be won, full of one-way links, deaths and obstacles.
func randomWorld(dice *rand.Rand) games.Level {
	for {
		const places = 8
		var nodes, items strings.Builder
		fmt.Fprintf(&nodes, "%d\n1 %d 0 0\nN 0 0 0 0 0\n", places+1, places)
		for place := 1; place <= places; place++ {
			links := fmt.Sprint(dice.IntN(places+1), dice.IntN(places+1), dice.IntN(places+1)*dice.IntN(2), 0)
			switch roll := dice.IntN(6); {
			case place == places || (place > 1 && roll < 2):
				fmt.Fprintf(&nodes, "O 0 %s %c 0 1\n", links, letters[dice.IntN(len(letters))])
			case place > 1 && roll == 2:
				nodes.WriteString("D 0 0 0 0 0\n")
			default:
				fmt.Fprintf(&nodes, "N 0 %s\n", links)
			}
		}
		fmt.Fprintln(&items, len(letters))
		for _, letter := range letters {
			fmt.Fprintf(&items, "\n%c %d 1\nIt lies here.\nYou have it.\n", letter, 1+dice.IntN(places-1))
		}
		level, _, err := world.Parse(world.Files{
			Nodes: games.File{Name: "w_nodes.txt", Data: []byte(nodes.String())},
			Items: games.File{Name: "w_items.txt", Data: []byte(items.String())},
			Text:  games.File{Name: "w_text.txt", Data: []byte("2\n\nA place.\n\nIt opens.\n")},
		})
		if err == nil && len(level.Solve()) > 3 {
			return level
		}
	}
}

func randomAction(dice *rand.Rand, players int) games.Action {
	letter := string(letters[dice.IntN(len(letters))])
	switch roll := dice.IntN(40); {
	case roll < 14:
		return games.Move(games.Directions()[dice.IntN(3)])
	case roll < 26:
		return games.Action{Verb: games.Take, Item: letter}
	case roll < 28:
		return games.Action{Verb: games.Drop, Item: letter}
	case roll < 33:
		return Give(letter, 1+dice.IntN(players))
	default:
		return []games.Action{Join, Join, Join, Join, Rest, Leave, Restart}[roll-33]
	}
}

// copyOf returns a game that may go another way, which a fork may not.
func copyOf(g *Game) *Game {
	other := g.fork()
	other.entered = maps.Clone(g.entered)
	return other
}

// visit has a player walk to every place that they can, without touching an item or dying.
// It calls found with the game and their view in each, until that returns true.
func visit(g *Game, number int, found func(*Game, games.View) bool) bool {
	visited := map[int]bool{}
	for queue := []*Game{copyOf(g)}; len(queue) > 0; queue = queue[1:] {
		view, _ := queue[0].View(number)
		if visited[view.Place] {
			continue
		}
		visited[view.Place] = true
		if found(queue[0], view) {
			return true
		}
		for _, d := range view.Exits {
			if next := copyOf(queue[0]); !next.Step(number, games.Move(d), 0).died {
				queue = append(queue, next)
			}
		}
	}
	return false
}

// canArrive reports whether a player can reach the goal with no help. They fetch every item that
// they can, and bring it to the start.
func canArrive(g *Game, number int) bool {
	g = copyOf(g)
	takeAll := func(g *Game) (took bool) {
		for _, letter := range letters {
			took = !g.Step(number, games.Action{Verb: games.Take, Item: string(letter)}, 0).Refused() || took
		}
		return took
	}
	for {
		g.Step(number, Restart, 0)
		takeAll(g)
		progress := visit(g, number, func(there *Game, view games.View) bool {
			if view.Status != games.Won && !takeAll(there) {
				return false
			}
			g = there
			return true
		})
		if arrived := g.Part(number).State == Arrived; arrived || !progress {
			return arrived
		}
	}
}

// countItems counts each item in the players' hands, and on the ground as a player there would see it.
func countItems(g *Game, probes map[int]games.State) map[string]int {
	counts := map[string]int{}
	for _, p := range g.players {
		view, _ := g.View(p.number)
		for _, item := range view.Inventory.Carried {
			if p.State == Active || p.State == Arrived { // with anyone else, it would be lost
				counts[item.Letter]++
			}
		}
	}
	for _, probe := range probes {
		for _, item := range g.stateOf(&player{number: -1, own: probe}).View(games.ViewOptions{}).Inventory.Here {
			counts[item.Letter]++
		}
	}
	return counts
}

// probesOf returns a state in each place that a player who has every key can stand in.
func probesOf(level games.Level) map[int]games.State {
	probes := map[int]games.State{}
	for queue := []games.State{level.Start().(sharedWorld).Amid(0, nil, func(int) bool { return true })}; len(queue) > 0; queue = queue[1:] {
		if view := queue[0].View(games.ViewOptions{}); probes[view.Place] == nil && view.Status == games.Playing {
			probes[view.Place] = queue[0]
			for _, d := range view.Exits {
				next, _ := queue[0].Step(games.Move(d))
				queue = append(queue, next)
			}
		}
	}
	return probes
}

// checkWinnable has all but one of the players leave, and checks that the last can still win.
func checkWinnable(t *testing.T, g *Game, last int) {
	t.Helper()
	g = copyOf(g)
	g.Step(last, Join, 0)
	for _, p := range slices.Clone(g.players) {
		if p.number != last {
			g.Step(p.number, Leave, 0)
		}
	}
	if !g.Won() && !canArrive(g, last) {
		t.Fatalf("player %d cannot win alone", last)
	}
}

func TestNoItemIsDoubledOrLostAndTheGameCanAlwaysBeWon(t *testing.T) {
	const players = 4
	happened := map[string]int{}
	for seed := range uint64(80) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			dice := rand.New(rand.NewPCG(seed, 0))
			level := randomWorld(dice)
			g, probes := New(level), probesOf(level)
			defer func() {
				if t.Failed() {
					t.Logf("%v\n%s", level, g.Journal())
				}
			}()
			want := countItems(g, probes)
			for step := 0; step < 300 && !g.Won(); step++ {
				deed := g.Step(1+dice.IntN(players), randomAction(dice, players), time.Duration(step)*time.Second)
				if got := countItems(g, probes); !maps.Equal(got, want) {
					t.Fatalf("the items are %v, want %v", got, want)
				}
				if !deed.Refused() {
					checkWinnable(t, g, 1+dice.IntN(players))
					happened[fmt.Sprint(deed.action.Verb, deed.died, len(deed.lost) > 0)]++
				}
			}
			checkJournal(t, g)
		})
	}
	for _, each := range []string{fmt.Sprint(games.Go, true, true), fmt.Sprint(leave, false, true), fmt.Sprint(rest, false, true), fmt.Sprint(give, false, false)} {
		if happened[each] < 20 {
			t.Errorf("the walks have too few steps of the kind %q: %v", each, happened)
		}
	}
}

// checkJournal checks that a game's journal leads to the same game.
func checkJournal(t *testing.T, g *Game) {
	t.Helper()
	again := New(g.level)
	if err := again.Follow(g.Journal(), nil); err != nil {
		t.Fatal(err)
	}
	for _, p := range g.players {
		got, _ := again.View(p.number)
		if want, _ := g.View(p.number); !reflect.DeepEqual(got, want) || again.Part(p.number) != p.Part {
			t.Fatalf("the journal leaves player %d with %+v, want %+v", p.number, got, want)
		}
	}
	if string(again.Journal()) != string(g.Journal()) || again.Won() != g.Won() {
		t.Fatalf("the journal is played again as %s", again.Journal())
	}
}
