package world_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"warren/games"
	"warren/games/gametest"
	"warren/games/world"
)

// The key lies west of the start, and opens the door to the north.
const (
	vaultNodes = "6\n1 4\nN 0 0 0 0 0\nN 1 3 0 5 2\nN 2 0 0 1 0\nO 3 4 1 0 0 k 5 6\nN 4 0 0 0 0\nD 0 0 0 0 0\n"
	vaultItems = "2\n\nk 2 3\nA key.\nYour key.\n\nr 1 -5\nA rat.\nYour rat.\n"
)

func graphFiles(nodes, items string) world.Files {
	f := files(laterGrid, sevenText)
	f.Nodes = games.File{Name: "nodes", Data: []byte(nodes)}
	f.Items = games.File{Name: "items", Data: []byte(items)}
	return f
}

func parseVault(t *testing.T) *world.Level {
	t.Helper()
	level, warnings, err := world.Parse(graphFiles(vaultNodes, vaultItems))
	if err != nil || len(warnings) > 0 {
		t.Fatal(warnings, err)
	}
	return level
}

func take(letter string) games.Action { return games.Action{Verb: games.Take, Item: letter} }

func TestGraphPlay(t *testing.T) {
	north, drop := games.Move(games.North), games.Action{Verb: games.Drop, Item: "k"}
	state := parseVault(t).Start()
	for i, step := range []struct {
		action  games.Action
		event   games.Event
		message string
	}{
		{north, games.Blocked, "five"},
		{take("k"), games.Invalid, "There is no such item here."},
		{drop, games.Invalid, "You are not carrying that."},
		{take("r"), games.Took, "You take (r)."},
		{take("r"), games.Invalid, "You already have that."},
		{games.Move(games.West), games.Moved, ""},
		{take("k"), games.Took, "You take (k)."},
		{games.Move(games.East), games.Revisited, ""},
		{north, games.Moved, "six\n  and more"},
		{drop, games.Dropped, "You drop (k)."},
	} {
		var got games.Outcome
		if state, got = state.Step(step.action); got.Event != step.event || got.Message != step.message {
			t.Fatalf("step %d: got %v, want %v", i, got, step)
		}
	}
	want := games.View{
		Status: games.Playing, Moves: 3, Place: 3, Message: "three",
		Exits: []games.Direction{games.North, games.South}, Tried: []games.Direction{games.South},
		Inventory: &games.Inventory{
			Here: []games.Item{{Letter: "k", Text: "A key."}}, Carried: []games.Item{{Letter: "r", Text: "Your rat."}}, Points: -5,
		},
	}
	if got := state.View(games.ViewOptions{}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAStoredGraphKeepsItsFormAndSolution(t *testing.T) {
	level := parseVault(t)
	data, err := json.Marshal(level)
	var restored world.Level
	if err := errors.Join(err, json.Unmarshal(data, &restored)); err != nil {
		t.Fatal(err)
	}
	want := []games.Action{games.Move(games.West), take("k"), games.Move(games.East), games.Move(games.North), games.Move(games.North)}
	if !reflect.DeepEqual(restored.Solve(), want) || restored.String() != level.String() {
		t.Errorf("restored %v, solved by %v", &restored, restored.Solve())
	}
	for _, part := range []string{`"o":{"key":"k","refusal":5,"passage":6}`, `{"letter":"k","place":2,"points":3,"lying":"A key.","carried":"Your key."}`} {
		if !strings.Contains(string(data), part) {
			t.Errorf("%s lacks %s", data, part)
		}
	}
	if json.Unmarshal([]byte(strings.Replace(string(data), `"key":"k"`, `"key":""`, 1)), new(world.Level)) == nil {
		t.Error("a damaged obstacle was accepted")
	}
}

func TestGraphIsDescribed(t *testing.T) {
	level := parseVault(t)
	got := level.String() + strings.Join(level.Notes(), "\n")
	for _, want := range []string{"\n1\t1\t3\t5\t-\t2\tstart\n", "needs k: text 5 without, 6 with", "Item r, at node 1, worth -5", "6 nodes; 2 items\nvictory: four"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

func TestGraphSlips(t *testing.T) {
	for _, c := range []struct{ old, slip, want string }{
		{"6\n1 4", "7\n1 4", "nodes:1: the count is 7"},
		{"6\n1 4", "40001\n1 4", "nodes:1: the count of nodes must be"},
		{"1 4\n", "1 4 0\n", "nodes:2: this line needs 2"},
		{"1 4\n", "1 1\n", "nodes:2: node 1 is both"},
		{"1 4\n", "1 5\n", "nodes:8: node 5 is the victory"},
		{"N 2", "X 2", "nodes:5: node 2 must start"},
		{"N 2", "N 7", "nodes:5: a description in"},
		{"N 2 0", "N 2 6", "nodes:5: the node to the north"},
		{"O 3", "N 3", "nodes:6: this node has 9"},
		{"k 5 6", "k 5", "nodes:6: this obstacle has 8"},
		{"k 2 3", "k 3 3", "nodes:2: the world cannot be won"},
		{"N 2 0 0 1", "N 2 0 0 0", "nodes:2: the world cannot be won"},
		{"r 1", "K 1", "items:7: the letter k already"},
		{"Your key.\n", "", "items:3: item k needs two"},
		{"A rat.", "A\nrat.", "items:10: an item has only two"},
		{"2\n\nk", "3\n\nk", "items:1: the count is 3"},
		{"2\n\nk", "1\n\nk", "warning [items:7: this line and those after"},
		{"3 0 5 2", "3 0 0 2", "warning [nodes:8: node 5 cannot be reached"},
		{"r 1", "r 4", "warning [items:7: item r can never"},
	} {
		_, warnings, err := world.Parse(graphFiles(strings.Replace(vaultNodes, c.old, c.slip, 1), strings.Replace(vaultItems, c.old, c.slip, 1)))
		got := fmt.Sprint("warning ", warnings)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.slip, got, c.want)
		}
	}
}

func TestAnySpellingGivesTheSameGraph(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	respell := func(file string) string {
		spelled, end := pick("", "\uFEFF")+pick("", "Lab 4\n", "# 12\n"), pick("\n", "\r\n", "\r", " \n\n", "\n,,,\n")
		for line := range strings.SplitSeq(file, "\n") {
			if !strings.HasSuffix(line, ".") {
				line = strings.ReplaceAll(pick(strings.ToLower(line), strings.ToUpper(line)), " ", pick("  ", "\t", ",", "; ")) + pick("", " // note")
			}
			spelled += pick("", " ") + line + end
		}
		return spelled + pick("", "\nThe end")
	}
	want := parseVault(t).String()
	for range 300 {
		nodes, items := respell(vaultNodes), respell(vaultItems)
		if level, warnings, err := world.Parse(graphFiles(nodes, items)); err != nil || len(warnings) > 0 || level.String() != want {
			t.Fatalf("%q with %q: %v, %v", nodes, items, warnings, err)
		}
	}
}

func TestRandomGraphsKeepTheContract(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	const count = 12
	for checked := 0; checked < 12; {
		nodes, items := fmt.Sprintf("%d\n1 2 0 1\n", count), "3\n"
		for range count {
			links := fmt.Sprint(random.IntN(count), random.IntN(count), random.IntN(count), 0)
			nodes += []string{"N 1 " + links, fmt.Sprintf("O 2 %s %c 3 4", links, 'a'+random.IntN(3))}[random.IntN(2)] + "\n"
		}
		for _, letter := range "abc" {
			items += fmt.Sprintf("%c %d 1\nHere.\nHeld.\n", letter, random.IntN(count))
		}
		if level, _, err := world.Parse(graphFiles(nodes, items)); err == nil && len(level.Solve()) > 4 {
			gametest.Run(t, level)
			checked++
		}
	}
}

// A corridor has a key in a side room at each step, then a door for each key.
func TestTheSearchLimit(t *testing.T) {
	const keys = 26
	var corridor, rooms, doors, items string
	for i := range keys {
		next := i + 2
		if i == keys-1 {
			next = 2*keys + 1
		}
		corridor += fmt.Sprintf("N 0 %d 0 %d 0\n", next, keys+1+i)
		rooms += fmt.Sprintf("N 0 0 0 0 %d\n", i+1)
		doors += fmt.Sprintf("O 0 %d 0 0 0 %c 0 0\n", (2*keys+2+i)%(3*keys+1), 'a'+i)
		items += fmt.Sprintf("%c %d 1\nHere.\nHeld.\n", 'a'+i, keys+1+i)
	}
	_, _, err := world.Parse(graphFiles("79\n1 78\nN 0 0 0 0 0\n"+corridor+rooms+doors, "26\n"+items))
	if err == nil || !strings.Contains(err.Error(), "nodes:2: no win was found within the search limit of 250000") {
		t.Errorf("got %v", err)
	}
}

func FuzzParseGraph(f *testing.F) {
	f.Add(vaultNodes, vaultItems)
	f.Fuzz(func(t *testing.T, nodes, items string) {
		level, _, err := world.Parse(graphFiles(nodes, items))
		if err != nil {
			if problem := (games.Problem{}); !errors.As(err, &problem) || problem.Line < 1 {
				t.Fatalf("%v names no line", err)
			}
		} else if games.Play(level, level.Solve()).View(games.ViewOptions{}).Status != games.Won {
			t.Fatal("the solution does not win")
		}
	})
}
