package world

import (
	"fmt"
	"slices"
	"strings"

	"warren/games"
)

// describe returns the notes that tell an author how their story was understood.
func (s *story) describe(level *Level) []string {
	var notes, items, locks []string
	ends := map[kind][]string{}
	for i, p := range level.places {
		ends[p.kind] = append(ends[p.kind], level.placeNames[i])
		if p.obstacle != nil {
			locks = append(locks, level.placeNames[i]+" needs "+level.items[level.itemIndex(p.obstacle.Key)].called())
		}
	}
	for _, it := range level.items {
		items = append(items, fmt.Sprintf("%s (%s) in %s", it.Name, it.Letter, level.placeNames[it.Place]))
	}
	note := func(heading string, list ...string) {
		if text := listFirst(list); text != "" {
			notes = append(notes, heading+": "+text)
		}
	}
	notes = append(notes, fmt.Sprintf("a story of %d places; %s", len(level.places), countItems(len(level.items))))
	note("title", s.title)
	note("start", level.placeNames[level.start])
	note("victory", ends[victory]...)
	note("death", ends[death]...)
	note("items", items...)
	note("locked", locks...)
	note("no way straight back", level.oneWayExits()...)
	return notes
}

// listFirst lists the first few names, and counts the rest.
func listFirst(names []string) string {
	if len(names) > maxItems {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxItems], ", "), len(names)-maxItems)
	}
	return strings.Join(names, ", ")
}

func (l *Level) namesOf(places []int) []string {
	names := make([]string, len(places))
	for i, place := range places {
		names[i] = l.placeNames[place]
	}
	return names
}

// oneWayExits names the exits of a story that lead to a place with no exit back.
func (l *Level) oneWayExits() []string {
	var exits []string
	for from, p := range l.places {
		for _, to := range p.links {
			if to != nowhere && !p.endsGame() && !l.places[to].endsGame() && !slices.Contains(l.places[to].links[:], from) {
				exits = append(exits, "from "+l.placeNames[from]+" to "+l.placeNames[to])
			}
		}
	}
	return exits
}

// printStory writes the level as a story file, with every default filled in.
func (l *Level) printStory(b *strings.Builder) {
	if l.opening != "" {
		fmt.Fprintln(b, l.opening)
	}
	if l.closing != "" {
		fmt.Fprintln(b, "\nending:", l.closing)
	}
	for i, p := range l.places {
		mark := map[kind]string{death: " (death)", victory: " (victory)"}[p.kind]
		if i == l.start {
			mark = " (start)"
		}
		fmt.Fprintf(b, "\n# %s%s\n%s\n", l.placeNames[i], mark, l.descriptions[p.description])
		if o := p.obstacle; o != nil {
			fmt.Fprintf(b, "needs: %s: %s\nopens: %s\n", l.items[l.itemIndex(o.Key)].Name, l.descriptions[o.Refusal], l.descriptions[o.Passage])
		}
		for exit, to := range p.links {
			if to != nowhere {
				fmt.Fprintf(b, "%s: %s\n", games.Directions()[exit].Name(), l.placeNames[to])
			}
		}
		for _, it := range l.items {
			if it.Place == i {
				fmt.Fprintf(b, "item: %s, %d points: %s\nlying: %s\ncarried: %s\n", it.Name, it.Points, it.Detail, it.Lying, it.Carried)
			}
		}
		for _, thing := range p.scenery {
			fmt.Fprintf(b, "scenery: %s: %s\n", strings.Join(thing.Names, ", "), thing.Detail)
		}
	}
}
