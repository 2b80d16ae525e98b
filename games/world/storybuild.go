package world

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// build turns the story into a graph world, which has yet to be solved.
func (s *story) build() (*Level, error) {
	start, err := s.findStart()
	if err != nil {
		return nil, err
	}
	level := &Level{
		title: s.title, start: start, closing: s.ending.oneLine(),
		opening: strings.TrimSpace(s.title + "\n\n" + s.opening.paragraphs()),
	}
	for _, it := range s.items {
		level.items = append(level.items, it.build(chooseLetter(it.name, level.items)))
	}
	for _, p := range s.places {
		if err := s.addPlace(level, p); err != nil {
			return nil, err
		}
	}
	if !slices.ContainsFunc(s.places, func(p *storyPlace) bool { return p.kind == victory }) {
		last := s.place()
		return nil, s.problem(last.line, `the story has no victory; write (victory) after the name of the place that wins, as in "# %s (victory)"`, last.name)
	}
	if p := s.places[start]; p.exits == [4]reference{} {
		return nil, s.problem(p.line, `%s is the start, but has no exits; add one such as "north: %s", or remove the # if this is the title`, p.name, s.places[(start+1)%len(s.places)].name)
	}
	return level, nil
}

// findStart returns the place that is marked as the start, or else the first.
func (s *story) findStart() (int, error) {
	start := max(0, slices.IndexFunc(s.places, func(p *storyPlace) bool { return p.isStart }))
	p := s.places[start]
	for _, other := range s.places[start+1:] {
		if other.isStart {
			return 0, s.problem(other.line, "a story has one start, and that is already %s, on line %d", p.name, p.line)
		}
	}
	switch {
	case p.kind != plain:
		return 0, s.problem(p.line, "%s is the first place and so the start, which cannot end the game; put another place first, or write (start) after its name", p.name)
	case p.needs.line > 0:
		return 0, s.problem(p.needs.line, "%s is the start, so it cannot need an item; needs: goes in the place behind the door", p.name)
	}
	return start, nil
}

func (it *storyItem) build(letter string) item {
	built := item{Letter: letter, Place: it.place, Points: it.points, Name: it.name}
	built.Detail = cmp.Or(it.detail.oneLine(), "You see nothing special about "+withArticle(it.name)+".")
	built.Lying, built.Carried = built.lyingAnywhere(), "You have "+built.called()+"."
	if sentence := it.lying.oneLine(); sentence != "" {
		built.Lying = built.withLetter(sentence)
	}
	if sentence := it.carried.oneLine(); sentence != "" {
		built.Carried = built.withLetter(sentence)
	}
	return built
}

func (s *story) addPlace(level *Level, p *storyPlace) (err error) {
	built := place{kind: p.kind, description: level.addDescription(p.description.paragraphs())}
	for i, exit := range p.exits {
		if built.links[i], err = s.follow(exit); err != nil {
			return err
		}
		if exit.line > 0 && built.endsGame() {
			s.warn(exit.line, "this exit can never be used, because the game ends in %s", p.name)
		}
	}
	if level.descriptions[built.description] == "" {
		return s.problem(p.line, "%s has no description; write what the player sees on the line below its name, with no spaces before it", p.name)
	}
	if built.obstacle, err = s.buildObstacle(level, p); err != nil {
		return err
	}
	for _, thing := range p.scenery {
		if thing.detail.oneLine() == "" {
			return s.problem(thing.line, sceneryCause)
		}
		if built.endsGame() {
			s.warn(thing.line, "this scenery can never be examined, because the game ends in %s", p.name)
		}
		built.scenery = append(built.scenery, scenery{thing.names, thing.detail.oneLine()})
	}
	level.places, level.placeNames = append(level.places, built), append(level.placeNames, p.name)
	return nil
}

func (l *Level) addDescription(text string) int {
	l.descriptions = append(l.descriptions, text)
	return len(l.descriptions) - 1
}

// findPlace returns the place that an exit names. The exit may repeat the place's
// mark, or begin with "to".
func (s *story) findPlace(name string) (int, bool) {
	if bare, mark := cutMark(name); marks[mark] != "" {
		name = bare
	}
	place, found := s.placesByKey[nameKey(name)]
	if !found {
		place, found = s.placesByKey[nameKey(strings.TrimPrefix(strings.ToLower(name), "to "))]
	}
	return place, found
}

// follow returns the place that an exit leads to, or nowhere if there is no exit.
func (s *story) follow(exit reference) (int, error) {
	if exit.line == 0 {
		return nowhere, nil
	}
	if to, found := s.findPlace(exit.name); found {
		return to, nil
	}
	return 0, s.problem(exit.line, "there is no place called %.50q; %s", exit.name, s.adviseOnExit(exit.name))
}

func (s *story) adviseOnExit(name string) string {
	key := nameKey(name)
	for _, l := range s.lines {
		if bare, _ := cutMark(l.text); !isHeading(l) && nameKey(bare) == key {
			return fmt.Sprintf("if it begins on line %d, put a # at the start of that line", l.number)
		}
	}
	if strings.Contains(name, ":") {
		return "an exit holds only the name of one place, and needs: goes in the place behind the door"
	}
	names := make([]string, len(s.places))
	for i, p := range s.places {
		names[i] = p.name
	}
	if nearest := nearestName(name, names); nearest != "" {
		return "did you mean " + nearest + "?"
	}
	return "add the place, or if this line is description, reword it so that it does not begin with a direction and a colon"
}

func (s *story) buildObstacle(level *Level, p *storyPlace) (*obstacle, error) {
	if p.needs.line == 0 {
		if p.opens.line > 0 {
			return nil, s.problem(p.opens.line, "opens: tells how a player gets past needs:, but %s has no needs: line; both go in the place behind the door", p.name)
		}
		return nil, nil
	}
	i, err := s.findItem(p.needs)
	if err != nil {
		return nil, err
	}
	key := level.items[i]
	return &obstacle{
		Key: key.Letter, StaysOpen: true,
		Refusal: level.addDescription(cmp.Or(p.refusal.oneLine(), "You need "+withArticle(key.Name)+" to go that way.")),
		Passage: level.addDescription(cmp.Or(p.opens.oneLine(), "You use "+withArticle(key.Name)+".")),
	}, nil
}

// findItem returns the item that a place needs. Some words of its name will do, if
// no other item has them.
func (s *story) findItem(needs reference) (int, error) {
	var names []string
	var partial []int
	wanted := nameKey(needs.name)
	for i, it := range s.items {
		if it.key == wanted {
			return i, nil
		}
		if names = append(names, it.name); hasWords(it.key, wanted) {
			partial = append(partial, i)
		}
	}
	if len(partial) == 1 {
		return partial[0], nil
	}
	advice := `put a line such as "item: rusty key" in the place where it lies`
	switch nearest := nearestName(needs.name, names); {
	case len(partial) > 1:
		advice = fmt.Sprintf("did you mean %q or %q?", names[partial[0]], names[partial[1]])
	case notInName.MatchString(needs.name) || strings.Contains(wanted, " and "):
		advice = `a place can need only one item, and a colon follows its name, as in "needs: rusty key: The door is locked."`
	case nearest != "":
		advice = fmt.Sprintf("did you mean %q?", nearest)
	}
	return 0, s.problem(needs.line, "there is no item called %.50q; %s", needs.name, advice)
}
