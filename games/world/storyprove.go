package world

import (
	"errors"
	"fmt"
	"slices"

	"warren/games"
)

// prove solves the story's level, or explains why it cannot be won. It warns of
// whatever a player cannot reach, and of where they can be stuck.
func (s *story) prove(level *Level) error {
	reached := level.reachable()
	if err := s.checkVictoryIsReached(level, reached); err != nil {
		return err
	}
	var err error
	switch level.solution, err = level.search(); {
	case errors.Is(err, errNoWin):
		return s.problem(s.places[level.start].line, "the story cannot be won: no one route collects the items that it needs, because of exits that have no way back (%s)", listFirst(level.oneWayExits()))
	case err != nil:
		return s.problem(s.places[level.start].line, "%v; let fewer different items open doors", err)
	}
	s.warnOfUnreached(level, reached)
	s.warnOfTraps(level)
	return nil
}

// checkVictoryIsReached walks backwards from the victories, ignoring locks. The first
// place that a player can come up to has the lock that stops them.
func (s *story) checkVictoryIsReached(level *Level, reached []bool) error {
	entrances, seen := level.entrances(), make([]bool, len(level.places))
	var queue []int
	for i, p := range level.places {
		if p.kind == victory {
			if reached[i] {
				return nil
			}
			queue, seen[i] = append(queue, i), true
		}
	}
	for next := 0; next < len(queue); next++ {
		for _, from := range entrances[queue[next]] {
			if reached[from] {
				return s.problem(s.places[queue[next]].needs.line, "the story cannot be won: %s", s.explainLock(level, queue[next]))
			}
			if !seen[from] {
				queue, seen[from] = append(queue, from), true
			}
		}
	}
	goal := s.places[queue[0]]
	cause := fmt.Sprintf("no exit leads to %s", goal.name)
	if len(entrances[queue[0]]) > 0 {
		cause = fmt.Sprintf("no exit leads to %s from the start, %s, or from any place that a player can reach", listFirst(level.namesOf(queue)), s.places[level.start].name)
	}
	return s.problem(goal.line, `the story cannot be won: %s; an exit goes one way only, so write a line such as "east: %s" in the place that it leads from`, cause, goal.name)
}

// explainLock says why the item that a place needs cannot be fetched.
func (s *story) explainLock(level *Level, locked int) string {
	i := level.itemIndex(level.places[locked].obstacle.Key)
	key := level.items[i]
	withKey := *level
	withKey.items = slices.Clone(level.items)
	withKey.items[i].Place = level.start

	needs := fmt.Sprintf("%s needs %s, which lies", s.places[locked].name, withArticle(key.Name))
	where := fmt.Sprintf("in %s (line %d)", s.places[key.Place].name, s.items[i].line)
	switch {
	case withKey.reachable()[key.Place] && !level.reachable()[key.Place]:
		return needs + " behind its own door, " + where + "; move it to a place that can be reached without it"
	case level.places[key.Place].endsGame():
		return needs + " " + where + ", where the game ends before it can be taken"
	}
	return needs + " " + where + ", a place that cannot be reached"
}

func (s *story) warnOfUnreached(level *Level, reached []bool) {
	var cutOff []int
	explained := map[string]bool{} // by the letter of the needed item
	for i, entrances := range level.entrances() {
		switch o := level.places[i].obstacle; {
		case reached[i]:
		case o != nil && !explained[o.Key] && slices.ContainsFunc(entrances, func(from int) bool { return reached[from] }):
			explained[o.Key] = true
			s.warn(s.places[i].needs.line, "%s", s.explainLock(level, i))
		default:
			cutOff = append(cutOff, i)
		}
	}
	if len(cutOff) > 0 {
		s.warn(s.places[cutOff[0]].line, "%s cannot be reached from the start; an exit goes one way only, so each place needs one that leads to it", listFirst(level.namesOf(cutOff)))
	}
	for _, it := range s.items {
		if level.places[it.place].endsGame() {
			s.warn(it.line, "%s can never be taken, because the game ends in %s", withArticle(it.name), s.places[it.place].name)
		}
	}
}

func (s *story) warnOfTraps(level *Level) {
	traps, err := level.traps()
	if err != nil {
		level.notes = append(level.notes, "too many items open doors to check whether a player can be stuck")
	}
	directions := games.Directions()
	for _, t := range traps {
		from, to := s.places[t.from], s.places[level.places[t.from].links[t.exit]]
		who := "a player who goes " + directions[t.exit].Name() + " from " + from.name + " to " + to.name
		if t.dependsOnItems {
			who += " without the right items"
		}
		back := directions[(t.exit+2)%len(directions)].Name()
		advice := fmt.Sprintf(`add a way back, such as "%s: %s"`, back, from.name)
		if to.exits == [4]reference{} {
			advice += ", or write (death) or (victory) after its name"
		}
		s.warn(to.line, "%s can no longer win; %s", who, advice)
	}
}

// entrances lists, for each place, the places from which a player can walk into it.
func (l *Level) entrances() [][]int {
	entrances := make([][]int, len(l.places))
	for from, p := range l.places {
		for _, to := range p.links {
			if to != nowhere && !p.endsGame() {
				entrances[to] = append(entrances[to], from)
			}
		}
	}
	return entrances
}
