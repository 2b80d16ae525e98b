package world

// A trap is an exit after which a player is alive, but can no longer win.
type trap struct {
	from, exit int // a place, and an index of its links
	// dependsOnItems is true if a player who brings the right items can still win.
	dependsOnItems bool
}

// A step is a move from one situation to another, or the taking of a key.
type step struct {
	from int // the index of a situation
	exit int // an index of its place's links, or taking
}

const taking = -1

// traps returns the level's traps. Unlike [Level.search], it lets the player walk past
// a key. It does not consider dropping one.
func (l *Level) traps() ([]trap, error) {
	if len(l.oneWayExits()) == 0 {
		return nil, nil // every move can be undone
	}
	situations, stepsInto, err := l.explore()
	if err != nil {
		return nil, err
	}
	canWin := l.winnable(situations, stepsInto)
	var traps []trap
	fatal, survived := map[trap]bool{}, map[trap]bool{}
	for i, steps := range stepsInto {
		for _, s := range steps {
			switch t := (trap{from: situations[s.from].at, exit: s.exit}); {
			case canWin[i]:
				survived[t] = true
			case canWin[s.from] && !fatal[t]:
				traps, fatal[t] = append(traps, t), true
			}
		}
	}
	for i, t := range traps {
		traps[i].dependsOnItems = survived[t]
	}
	return traps, nil
}

// explore returns every situation that a living player can be in, and the steps that
// lead into each.
func (l *Level) explore() (situations []situation, stepsInto [][]step, err error) {
	keys, indexes := l.keysByPlace(), map[situation]int{}
	add := func(next situation, by ...step) {
		i, seen := indexes[next]
		if !seen {
			i, indexes[next] = len(situations), len(situations)
			situations, stepsInto = append(situations, next), append(stepsInto, nil)
		}
		stepsInto[i] = append(stepsInto[i], by...)
	}
	add(situation{at: l.start})
	for from := 0; from < len(situations); from++ {
		if len(situations) > searchLimit {
			return nil, nil, errSearchLimit
		}
		now := situations[from]
		if l.places[now.at].endsGame() {
			continue
		}
		for left := keys[now.at] &^ now.held; left != 0; left &= left - 1 {
			add(situation{now.at, now.held | left&-left}, step{from, taking})
		}
		for exit, to := range l.places[now.at].links {
			if l.admits(to, now.held) {
				add(situation{to, now.held}, step{from, exit})
			}
		}
	}
	return situations, stepsInto, nil
}

// winnable reports, for each situation, whether some steps lead from it to a victory.
func (l *Level) winnable(situations []situation, stepsInto [][]step) []bool {
	canWin := make([]bool, len(situations))
	var queue []int
	for i, s := range situations {
		if l.places[s.at].kind == victory {
			canWin[i], queue = true, append(queue, i)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, s := range stepsInto[queue[0]] {
			if !canWin[s.from] {
				canWin[s.from], queue = true, append(queue, s.from)
			}
		}
	}
	return canWin
}
