package teacher

import (
	"context"
	"slices"
	"strings"
	"time"

	"warren/internal/app/school"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/session"
)

func describeAssignment(a store.Assignment) string {
	due := "no due date"
	if !a.Due.IsZero() {
		due = "due " + school.When(a.Due) + a.Due.Format(" MST")
	}
	return strings.TrimSuffix(a.Name+", "+due+", "+school.Terms(a), ", ")
}

func (d *Desk) listAssignments(s *session.Session, class store.Class, asJSON bool) error {
	type row struct {
		Level    string    `json:"level"`
		Name     string    `json:"name"`
		Due      time.Time `json:"due,omitzero"`
		MaxMoves int       `json:"max_moves,omitempty"`
		Bot      bool      `json:"bot"`
		Own      bool      `json:"own"`
		Fresh    int       `json:"fresh,omitempty"`
	}
	assigned, err := d.Store.Assignments(s.Context(), class.ID)
	if err != nil {
		return err
	}
	if !asJSON {
		s.Print(assignmentKey(class, assigned)...)
		return nil
	}
	var rows []row
	for _, a := range assigned {
		rows = append(rows, row{a.Level, a.Name, a.Due, a.MaxMoves, a.Bot, a.Own, a.Fresh})
	}
	return session.PrintJSON(s, rows)
}

// assignmentKey numbers the assignments, as the columns of progress are.
func assignmentKey(class store.Class, assigned []store.Assignment) []styled.Line {
	if len(assigned) == 0 {
		return []styled.Line{styled.Textf(styled.Normal, "Nothing is assigned to %[1]s. Type assign %[1]s LEVEL.", class.Name)}
	}
	var key []styled.Line
	for i, a := range assigned {
		key = append(key, styled.Textf(styled.Key, "%3d  ", i+1).And(styled.Normal, describeAssignment(a)))
	}
	return key
}

// assignment finds one by its task name, or by any name of its level.
func (d *Desk) assignment(ctx context.Context, className string, level []string) (store.Class, store.Assignment, error) {
	class, err := d.class(ctx, className)
	if err != nil {
		return class, store.Assignment{}, err
	}
	assigned, err := d.Store.Assignments(ctx, class.ID)
	if err != nil {
		return class, store.Assignment{}, err
	}
	typed := strings.Join(level, " ")
	entry, _ := d.Levels.Find(typed, "") // its file may have gone
	recipe, _ := d.recipe(typed)
	for _, name := range []string{typed, entry.Name, recipe, strings.ToLower(typed)} {
		if i := slices.IndexFunc(assigned, func(a store.Assignment) bool { return a.Level == name || a.Name == name }); i >= 0 {
			return class, assigned[i], nil
		}
	}
	return class, store.Assignment{}, safe.Errorf("%q is not assigned to %[2]s. Type assign %[2]s to see what is.", styled.Shorten(typed, 40), class.Name)
}
