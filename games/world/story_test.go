package world_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"warren/games"
	"warren/games/gametest"
	"warren/games/world"
)

const shed = `The Locked Shed

It has begun to rain.

# Lawn
The grass is already wet.
north: Greenhouse
east: Shed
south: Pond

# Greenhouse
Half the panes are missing.
south: Lawn
item: rusty key, 5 points: Its label says SHED.

# Pond (death)
The bank was slippery.

# Shed (victory)
needs: rusty key: The door is locked.
You sit on a sack of potatoes.
`

// editedShed returns the shed with pairs of old and new text replaced.
func editedShed(t *testing.T, edits ...string) games.File {
	t.Helper()
	text := shed
	for edit := range slices.Chunk(edits, 2) {
		if !strings.Contains(text, edit[0]) {
			t.Fatalf("the story has no %q", edit[0])
		}
		text = strings.Replace(text, edit[0], edit[1], 1)
	}
	return storyFile(text)
}

func storyFile(text string) games.File { return games.File{Name: "shed.story", Data: []byte(text)} }

func parseStory(t *testing.T, f games.File) *world.Level {
	t.Helper()
	level, warnings, err := world.ParseStory(f)
	if err != nil || len(warnings) > 0 {
		t.Fatalf("got %v, %v for\n%s", err, warnings, f.Data)
	}
	return level
}

func storedForm(t *testing.T, level *world.Level) string {
	t.Helper()
	data, err := json.Marshal(level)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const cellar = `Down Below
ending: That is all.

# Hall
A clock ticks.
scenery: the clock, hands: It is
  ten to two.
item: Ann's key, 5 points: It is small.
lying: A key hangs on a nail.
item: kite
carried: A kite trails behind you.
down: Cellar

# Cellar
needs: key: It is locked.
opens: The key turns.
It is damp.
up: Hall
east: Garden

# Garden (victory)
Daylight.
`

func TestStoryPlay(t *testing.T) {
	level := parseStory(t, storyFile(cellar))
	gametest.Run(t, level)
	state := level.Start()
	first := state.View(games.ViewOptions{})
	wantHere := []games.Item{
		{Letter: "k", Text: "A key (k) hangs on a nail.", Name: "Ann's key", Detail: "It is small."},
		{Letter: "i", Text: "You can see the kite (i) here.", Name: "kite", Detail: "You see nothing special about the kite."},
	}
	wantScenery := []games.Item{{Name: "clock", Detail: "It is ten to two."}, {Name: "hands", Detail: "It is ten to two."}}
	if first.Message != "Down Below\n\nA clock ticks." || !slices.Equal(first.Inventory.Here, wantHere) || !slices.Equal(first.Scenery, wantScenery) {
		t.Errorf("the first view is %+v with %+v", first, first.Inventory)
	}
	play := func(action games.Action, want string) games.View {
		t.Helper()
		var outcome games.Outcome
		if state, outcome = state.Step(action); outcome.Message != want {
			t.Fatalf("%v gave %q, want %q", action, outcome.Message, want)
		}
		return state.View(games.ViewOptions{})
	}
	play(games.Move(games.South), "It is locked.")
	if got := play(take("i"), "You take the kite (i).").Inventory.Carried[0].Text; got != "A kite (i) trails behind you." {
		t.Errorf("the carried kite is %q", got)
	}
	play(take("k"), "You take Ann's key (k).")
	play(games.Move(games.South), "The key turns.")
	if got := play(games.Action{Verb: games.Drop, Item: "k"}, "You drop Ann's key (k).").Inventory.Here[0].Text; got != "You can see Ann's key (k) here." {
		t.Errorf("the dropped key is %q", got)
	}
	play(games.Move(games.North), "")
	play(games.Move(games.South), "") // the door has stayed open
	if end := play(games.Move(games.East), ""); end.Status != games.Won || end.Message != "Daylight.\n\nThat is all." {
		t.Errorf("the last view is %+v", end)
	}
}

func TestAStorySurvivesStoringAndPrinting(t *testing.T) {
	level := parseStory(t, storyFile(cellar))
	want := storedForm(t, level)
	var restored world.Level
	if err := json.Unmarshal([]byte(want), &restored); err != nil {
		t.Fatal(err)
	}
	if storedForm(t, &restored) != want || restored.Title() != "Down Below" ||
		!reflect.DeepEqual(restored.Start().View(games.ViewOptions{}), level.Start().View(games.ViewOptions{})) {
		t.Errorf("restored as %s", storedForm(t, &restored))
	}
	if got := storedForm(t, parseStory(t, storyFile(level.String()))); got != want {
		t.Errorf("the printed story reads as\n%s\nwant\n%s", got, want)
	}
}

func TestStoryNotes(t *testing.T) {
	want := []string{
		"a story of 4 places; 1 item", "title: The Locked Shed", "start: Lawn", "victory: Shed", "death: Pond",
		"items: rusty key (k) in Greenhouse", "locked: Shed needs the rusty key (k)",
	}
	if got := parseStory(t, storyFile(shed)).Notes(); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAnySpellingGivesTheSameStory(t *testing.T) {
	want := storedForm(t, parseStory(t, storyFile(shed)))
	files := []games.File{
		storyFile("\uFEFF\r\n" + strings.ReplaceAll(shed, "\n", " \r\n")),
		storyFile(strings.ReplaceAll(shed, "\n", "\r")),
		storyFile(strings.ReplaceAll(shed, "\n", "\n\n")),
		storyFile(strings.ReplaceAll(shed, "\n", "\n\t")),
		storyFile("# " + strings.ReplaceAll(shed, "# ", "## ")),
		storyFile("Title: " + shed),
	}
	for edit := range slices.Chunk([]string{
		"east: Shed", "East : shed", "east: Shed", "e:the SHED.", "east: Shed", "- Go east: to the “Shed”",
		"east: Shed", "**East:** Shed (victory)", "north:", "up:", "# Lawn", "#Lawn", "# Lawn", "### The Lawn (Start) ###",
		"(victory)", "[ WIN ]", "# Pond", "-----\n// a comment\n# Pond",
		"item: rusty key, 5 points", "Item: a rusty key (5 pts)", "key, 5 points", "key, 5", "key, 5 points", "key worth 5 points",
		"label says", "label\n  says", "needs: rusty key", "Needs: the ‘Rusty Key’", "needs: rusty key", "need: a key",
	}, 2) {
		files = append(files, editedShed(t, edit...))
	}
	for _, f := range files {
		if got := storedForm(t, parseStory(t, f)); got != want || !world.IsStory(f) {
			t.Errorf("%s\nreads as %s", f.Data, got)
		}
	}
}

func TestProseWithAColonIsProse(t *testing.T) {
	for _, prose := range []string{"Warning: wet grass.", "A sign says: KEEP OFF.", "You notice one\nthing: it is wet.", "It is 10:30.", "The path runs\neast, to the shed."} {
		level := parseStory(t, editedShed(t, "The grass is already wet.", prose))
		if got := level.Start().View(games.ViewOptions{}).Message; !strings.HasSuffix(got, "\n"+prose) {
			t.Errorf("%q is shown as %q", prose, got)
		}
	}
}

// A slip is some edits to the shed, and the line and words of the report on them.
type slip struct {
	edits []string
	line  int
	want  string
}

func (s slip) matches(p games.Problem) bool {
	return p.Line == s.line && strings.Contains(p.Cause, s.want)
}

func TestStoryErrors(t *testing.T) {
	const key = "item: rusty key, 5 points: Its label says SHED.\n"
	for _, s := range []slip{
		{[]string{"north: Greenhouse", "north: Grenhuose"}, 7, "did you mean Greenhouse?"},
		{[]string{"north: Greenhouse", "North: the hills are far away."}, 7, "if this line is description"},
		{[]string{"north: Greenhouse", "north Greenhouse"}, 7, "needs a colon"},
		{[]string{"north: Greenhouse", "north -> Greenhouse"}, 7, "needs a colon"},
		{[]string{"north: Greenhouse", "nroth: Greenhouse"}, 7, "not a direction"},
		{[]string{"north: Greenhouse", "north-east: Greenhouse"}, 7, "not a direction"},
		{[]string{"north: Greenhouse", "north:"}, 7, "needs the name of a place"},
		{[]string{"# Greenhouse", "# Floor 1", "north: Greenhouse", "north: Floor -1"}, 7, "did you mean Floor 1?"},
		{[]string{"Half the", strings.Repeat("very ", 801) + "Half the"}, 12, "at most 4000 characters"},
		{[]string{"SHED.", strings.Repeat("SHED ", 801)}, 14, "at most 4000 characters"},
		{[]string{"east: Shed", "east: Shed\nscenery:"}, 9, "needs its names"},
		{[]string{"needs: rusty key", "_needs_: lamp"}, 20, "lamp"},
		{[]string{"east: Shed", "up: Shed"}, 8, "already has a way north, on line 7"},
		{[]string{"east: Shed", "east: Shed, west: Pond"}, 8, "only the name of one place"},
		{[]string{"east: Shed\n", ""}, 18, "no exit leads to Shed"},
		{[]string{"# Pond", "Pond"}, 9, "if it begins on line 16, put a #"},
		{[]string{"# Pond", "# the lawn"}, 16, "already a place called Lawn, on line 5"},
		{[]string{"(death)", "(deth)"}, 16, `not "deth"`},
		{[]string{"The bank was slippery.", ""}, 16, "Pond has no description"},
		{[]string{" (victory)", ""}, 19, "no victory"},
		{[]string{"# Lawn", "# Lawn (death)"}, 5, "cannot end the game"},
		{[]string{"# Lawn", "# Lawn (start)", "# Greenhouse", "# Greenhouse (start)"}, 11, "one start"},
		{[]string{"The Locked", "# The Locked"}, 1, "remove the # if this is the title"},
		{[]string{"The Locked Shed", strings.Repeat("long ", 20)}, 1, "short title"},
		{[]string{"# Lawn\n", ""}, 6, "no place has begun"},
		{[]string{"east: Shed", "east: Shed\nneeds: key"}, 9, "in the place behind the door"},
		{[]string{"east: Shed", "east: Shed\nopens: Click."}, 9, "has no needs: line"},
		{[]string{"east: Shed", "east: Shed\nlying: Here."}, 9, "below an item: line"},
		{[]string{"east: Shed", "east: Shed\nending: Bye."}, 9, "above the first place"},
		{[]string{"east: Shed", "east: Shed\nscenery: grass"}, 9, "a colon and a description"},
		{[]string{"east: Shed", "east: Shed\nitem: the Rusty Key"}, 15, "already an item"},
		{[]string{"key, 5 points", "key, lamp"}, 14, "one item on each line"},
		{[]string{"5 points", "5000000 points"}, 14, "points must be"},
		{[]string{"needs: rusty key", "needs: rsuty key"}, 20, `did you mean "rusty key"?`},
		{[]string{"needs: rusty key", "needs: rusty key and lamp"}, 20, "only one item"},
		{[]string{"needs: rusty key", "needs: key", key, key + "item: gold key\n"}, 21, `"rusty key" or "gold key"`},
		{[]string{key, "", "You sit", key + "You sit"}, 19, "the rusty key, which lies behind its own door, in Shed (line 20)"},
		{[]string{"Half the", "needs: key\nHalf the"}, 21, "behind its own door, in Greenhouse (line 15)"},
		{[]string{"north: Greenhouse\n", ""}, 19, "in Greenhouse (line 13), a place that cannot be reached"},
		{[]string{key, "", "The bank", key + "The bank"}, 20, "where the game ends"},
		{[]string{"south: Lawn\n", ""}, 5, "no way back (from Lawn to Greenhouse)"},
	} {
		_, _, err := world.ParseStory(editedShed(t, s.edits...))
		if problem, ok := errors.AsType[games.Problem](err); !ok || !s.matches(problem) {
			t.Errorf("%q: got %v, want %q on line %d", s.edits, err, s.want, s.line)
		}
	}
}

func TestStoryWarnings(t *testing.T) {
	const last = "potatoes.\n"
	for _, s := range []slip{
		{[]string{" (death)", ""}, 16, `from Lawn to Pond can no longer win; add a way back, such as "north: Lawn", or write (death)`},
		{[]string{"east: Shed", "east: Porch", last, last + "# Porch\nDry.\neast: Shed"}, 22, "to Porch without the right items can no longer win"},
		{[]string{last, last + "# Attic\nDusty.\nsouth: Lawn"}, 22, "Attic cannot be reached"},
		{[]string{"east: Shed", "east: Shed\nwest: Safe", last, last + "# Safe\nneeds: code\nitem: code\nSmall."}, 24, "behind its own door"},
		{[]string{last, last + "west: Lawn"}, 22, "can never be used"},
		{[]string{last, last + "item: potato"}, 22, "can never be taken"},
		{[]string{last, last + "scenery: sack: Lumpy."}, 22, "can never be examined"},
		{[]string{"south: Pond", "south: Pond - death", "# Pond (death)", "# Pond - death\nnorth: Lawn"}, 16, "put it in brackets"},
		{[]string{"needs:", "neds:"}, 20, `did you mean "needs:"?`},
		{[]string{"needs:", "Requires:"}, 20, "not a keyword"},
		{[]string{"needs:", "needs"}, 20, "no colon follows"},
		{[]string{"label says", "label\nsays"}, 15, "begin it with two spaces"},
		{[]string{"key, 5 points: Its", "key: 5 points: Its"}, 14, "worth no points"},
		{[]string{"The Locked Shed\n", "It is late and\nyou are cold."}, 1, "read as the title"},
	} {
		_, warnings, err := world.ParseStory(editedShed(t, s.edits...))
		if err != nil || len(warnings) != 1 || !s.matches(warnings[0]) {
			t.Errorf("%q: got %v, %v, want %q on line %d", s.edits, warnings, err, s.want, s.line)
		}
	}
}

func TestAStoryHasALetterForEachOf26Items(t *testing.T) {
	var items strings.Builder
	for i := range 25 {
		fmt.Fprintf(&items, "item: key %d\n", i)
	}
	level := parseStory(t, editedShed(t, "south: Lawn\n", "south: Lawn\n"+items.String()))
	letters := map[string]bool{}
	for _, it := range viewAfter(level, "n").Inventory.Here {
		letters[it.Letter] = true
	}
	if len(letters) != 26 {
		t.Errorf("the letters are %v", letters)
	}
	if _, _, err := world.ParseStory(editedShed(t, "south: Lawn\n", "item: extra\n"+items.String())); err == nil || !strings.Contains(err.Error(), "at most 26 items") {
		t.Errorf("27 items gave %v", err)
	}
}

func FuzzParseStory(f *testing.F) {
	f.Add(shed)
	f.Add(cellar)
	f.Fuzz(func(t *testing.T, text string) {
		level, _, err := world.ParseStory(storyFile(text))
		if err != nil {
			if problem, ok := errors.AsType[games.Problem](err); !ok || problem.Line < 1 {
				t.Fatalf("%v names no line", err)
			}
			return
		}
		var restored world.Level
		if err := json.Unmarshal([]byte(storedForm(t, level)), &restored); err != nil {
			t.Fatal(err)
		}
		if games.Play(&restored, level.Solve()).View(games.ViewOptions{}).Status != games.Won {
			t.Fatalf("the solution does not win\n%s", level)
		}
		if !world.IsStory(storyFile(text)) {
			t.Fatal("the story is not recognised by its contents")
		}
	})
}
