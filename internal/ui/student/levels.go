package student

import (
	"slices"
	"strings"
	"sync"

	"warren/games"
	"warren/internal/app/school"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/mazes"
)

const errNoSuchTask = safe.Error("You have no task with that name. Type tasks to list yours.")

// Levels lists the library, less what is held back from this player.
func (t *Tasks) Levels() []mazes.Entry {
	all, visible := t.Library.Levels(), t.visibility()
	hidden := func(entry mazes.Entry) bool { return !visible(entry.Name) }
	if !slices.ContainsFunc(all, hidden) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), hidden)
}

// Find gives a level that the player may see, or their level for a task.
func (t *Tasks) Find(name string, kind games.Kind) (mazes.Entry, error) {
	task := strings.ToLower(strings.Trim(name, `"' `))
	if !strings.HasPrefix(task, school.TaskPrefix) {
		return t.Library.FindAmong(name, kind, t.visibility())
	}
	assigned, err := t.assignments()
	if err != nil {
		return mazes.Entry{}, err
	}
	i := slices.IndexFunc(assigned, func(a assignment) bool { return school.Seeded(a.Assignment) && a.Name == task })
	if i < 0 {
		return mazes.Entry{}, errNoSuchTask
	}
	entry, err := school.Deal(t.Library, assigned[i].Assignment, t.Who().ID)
	if err == nil && kind != "" && entry.Level.Kind() != kind {
		return mazes.Entry{}, safe.Errorf("%s is a %s, not a %s.", task, entry.Level.Kind(), kind)
	}
	return entry, t.explain(err)
}

// visibility asks the database once at most, and only on meeting a held level.
func (t *Tasks) visibility() func(name string) bool {
	teacher := sync.OnceValue(t.IsTeacher)
	assigned := sync.OnceValue(func() []assignment {
		list, _ := t.assignments() // logged; the levels stay held
		return list
	})
	return func(name string) bool {
		return !school.Held(name) || teacher() ||
			slices.ContainsFunc(assigned(), func(a assignment) bool { return a.Name == name })
	}
}

// An assignment has the name of its class.
type assignment struct {
	store.Assignment
	class string
}

func (t *Tasks) assignments() ([]assignment, error) {
	var all []assignment
	for _, class := range t.Standing().Classes {
		list, err := t.Store.Assignments(t.Context, class.ID)
		if err != nil {
			return nil, t.explain(err)
		}
		for _, a := range list {
			all = append(all, assignment{a, class.Name})
		}
	}
	return all, nil
}
