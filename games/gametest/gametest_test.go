package gametest

import (
	"testing"

	"warren/games"
	"warren/games/manhunt"
)

// faulty is a real level with one fault put in.
type faulty struct {
	games.Level
	solve func([]games.Action) []games.Action
	step  func(old, next games.State, outcome games.Outcome) (games.State, games.Outcome)
	view  func(*games.View)
}

type faultyState struct {
	real  games.State
	level faulty
}

func (f faulty) Start() games.State { return faultyState{f.Level.Start(), f} }

func (f faulty) Solve() []games.Action {
	if f.solve != nil {
		return f.solve(f.Level.Solve())
	}
	return f.Level.Solve()
}

func (s faultyState) Step(action games.Action) (games.State, games.Outcome) {
	next, outcome := s.real.Step(action)
	if s.level.step != nil {
		next, outcome = s.level.step(s.real, next, outcome)
	}
	return faultyState{next, s.level}, outcome
}

func (s faultyState) View(options games.ViewOptions) games.View {
	v := s.real.View(options)
	if s.level.view != nil {
		s.level.view(&v)
	}
	return v
}

func TestEveryRuleCatchesItsFault(t *testing.T) {
	level, err := manhunt.New(games.Point{}, games.Point{Row: 2, Column: 3})
	if err != nil {
		t.Fatal(err)
	}
	steps := 0
	sharedCount := faulty{
		step: func(_, next games.State, o games.Outcome) (games.State, games.Outcome) { steps++; return next, o },
		view: func(v *games.View) { v.Moves = steps },
	}
	faults := map[string]faulty{
		"a step leaves the old state alone": sharedCount,
		"the same moves give the same game": sharedCount,
		"the solution wins":                 {solve: func(a []games.Action) []games.Action { return a[1:] }},
		"no win is shorter": {solve: func(a []games.Action) []games.Action {
			return append([]games.Action{games.Move(games.South), games.Move(games.North)}, a...)
		}},
		"only accepted moves count":    {view: func(v *games.View) { v.Moves *= 2 }},
		"exits are the accepted moves": {view: func(v *games.View) { v.Exits = append(v.Exits, games.West) }},
		"items change hands without a move": {view: func(v *games.View) {
			v.Inventory = &games.Inventory{Here: []games.Item{{Letter: "k"}}}
		}},
		"a finished game refuses everything": {step: func(old, next games.State, o games.Outcome) (games.State, games.Outcome) {
			if view(old).Status == games.Won {
				o.Event = games.Moved
			}
			return next, o
		}},
		"the target is hidden until the win": {view: func(v *games.View) { v.Board = view(games.Play(level, level.Solve())).Board }},
	}
	for _, r := range rules {
		t.Run(r.name, func(t *testing.T) {
			if err := r.check(faulty{Level: level}); err != nil {
				t.Errorf("with no fault: %v", err)
			}
			fault := faults[r.name]
			fault.Level = level
			if r.check(fault) == nil {
				t.Error("the fault went unnoticed")
			}
		})
	}
}
