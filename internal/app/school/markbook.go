package school

import (
	"cmp"
	"context"

	"warren/internal/app/access"
	"warren/internal/store"
)

// A MarkBook is a table of a class's marks, with a row for each student and a
// column for each assignment.
type MarkBook struct {
	Assignments []Assignment
	Rows        []MarkRow
}

// A MarkRow holds one student's marks, in the order of the book's assignments.
type MarkRow struct {
	Student
	Cells []MarkCell
}

// A MarkCell is a mark, with the figure to compare its Best with.
type MarkCell struct {
	Mark
	// Shortest is the fewest moves that could win the levels that Best was made
	// on, as those levels were at the time. If the student has no win, it is for
	// the level that they would play now, or 0 if there is no single such level.
	Shortest int
	// Flags are about the student's first win that counts, and their best one.
	Flags
}

// Detail says how much a mark book holds.
type Detail int

// The amounts of detail.
const (
	// MarksOnly leaves every Shortest at 0.
	MarksOnly Detail = iota
	// WithShortest may have to generate and solve a level for each student.
	WithShortest
)

// MarkBook works out all of a class's marks.
func (s *Service) MarkBook(ctx context.Context, actor access.Actor, class Class, detail Detail) (MarkBook, error) {
	students, err := s.Students(ctx, actor, class)
	if err != nil {
		return MarkBook{}, err
	}
	assigned, err := s.store.Assignments(ctx, class.ID)
	if err != nil {
		return MarkBook{}, err
	}
	return s.markBook(ctx, students, assigned, detail)
}

func (s *Service) markBook(ctx context.Context, students []Student, assigned []store.Assignment, detail Detail) (MarkBook, error) {
	assignments, err := s.assignmentsOf(ctx, assigned)
	if err != nil {
		return MarkBook{}, err
	}
	bases := make([]map[string]store.MarkBasis, len(assigned))
	for i, a := range assigned {
		err := s.marking.Do(ctx, func() (err error) {
			bases[i], err = s.store.MarkBases(ctx, a)
			return err
		})
		if err != nil {
			return MarkBook{}, err
		}
	}
	book, cache := MarkBook{Assignments: assignments}, shortestCache{}
	for _, student := range students {
		row := MarkRow{Student: student, Cells: make([]MarkCell, len(assigned))}
		// Each student is a job of its own, so that a large class does not hold others up.
		err := s.marking.Do(ctx, func() (err error) {
			for i := 0; i < len(assigned) && err == nil; i++ {
				cell := &row.Cells[i]
				cell.Mark, err = s.markFrom(ctx, assigned[i], student.PlayerID, bases[i][student.PlayerID])
				if err == nil && detail == WithShortest {
					cell.Shortest, err = s.shortest(ctx, assigned[i], student.PlayerID, cell.Mark, cache)
				}
			}
			return err
		})
		if err != nil {
			return MarkBook{}, err
		}
		book.Rows = append(book.Rows, row)
	}
	for column, a := range assigned {
		routes := book.routesIn(column)
		authors, err := s.authorsFor(ctx, a)
		if err != nil {
			return MarkBook{}, err
		}
		for _, row := range book.Rows {
			cell := &row.Cells[column]
			cell.Flags = routes.flag(a, row.Player, cell.flaggedWins()...)
			cell.SameProgram = authors.besides(row.Player, cell.textHash)
		}
	}
	return book, nil
}

// shortest computes [MarkCell.Shortest].
func (s *Service) shortest(ctx context.Context, a store.Assignment, playerID string, mark Mark, cache shortestCache) (int, error) {
	switch {
	case mark.bestGames != nil:
		return cache.total(ctx, s.store, mark.bestGames)
	case a.Fresh > 0 || a.Program > 0:
		return 0, nil
	case a.Own:
		own, err := s.ownLevel(ctx, a, playerID)
		return own.Shortest, err
	}
	level, _, err := s.assignedLevel(ctx, a)
	return level.Shortest, err
}

// A shortestCache maps stored levels' hashes to the moves in their shortest wins. It is for the
// games that an earlier release saved without that figure, so that each level is solved only once.
type shortestCache map[string]int

// of returns the moves in the shortest win of a game's level.
func (c shortestCache) of(ctx context.Context, db *store.Store, game store.Played) (int, error) {
	if known := cmp.Or(game.Shortest, c[game.LevelHash]); known > 0 {
		return known, nil
	}
	entry, err := db.Level(ctx, game.LevelHash)
	c[game.LevelHash] = entry.Shortest
	return entry.Shortest, err
}

func (c shortestCache) total(ctx context.Context, db *store.Store, played []store.Played) (int, error) {
	total := 0
	for _, game := range played {
		shortest, err := c.of(ctx, db, game)
		if err != nil {
			return 0, err
		}
		total += shortest
	}
	return total, nil
}
