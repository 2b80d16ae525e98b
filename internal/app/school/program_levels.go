package school

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"time"

	"warren/internal/play/catalog"
	"warren/internal/play/grading"
	"warren/internal/store"
)

const (
	// practiceLevels is how many levels of a program assignment are open to the students.
	practiceLevels = 3
	// maxHiddenCells limits the cells in all of an assignment's hidden levels, and so the size
	// of a report and the work of replaying it.
	maxHiddenCells = 100_000
	maxLevelSets   = 16
)

// secretNumber returns a number that cannot be known without the assignment's secret.
func secretNumber(a store.Assignment, purpose string, numbers ...int) uint64 {
	sum := sha256.Sum256(fmt.Appendln(nil, a.Secret, a.Level, purpose, numbers))
	return binary.BigEndian.Uint64(sum[:])
}

// practiceNames returns the names of the practice levels, whose seeds are short enough to type.
func practiceNames(a store.Assignment) (names []string) {
	const spacing = 10_000 // keeps the seeds distinct
	for i := range practiceLevels {
		names = append(names, fmt.Sprintf("%s:%d", a.Level, uint64(i+1)*spacing+secretNumber(a, "practice", i)%spacing))
	}
	return names
}

// hiddenNames returns the names of the hidden levels. They all depend on how many there are, so
// that a teacher can replace levels that have become known.
func hiddenNames(a store.Assignment) (names []string) {
	for i := range a.Program {
		names = append(names, fmt.Sprintf("%s:%d", a.Level, secretNumber(a, "hidden", i, a.Program)))
	}
	return names
}

// gradingTerms returns [grading.Work.Terms]. Dates and points are not among them, because
// they do not change how a game scores.
func gradingTerms(a store.Assignment) string {
	return fmt.Sprintf("%016x", secretNumber(a, fmt.Sprint("terms ", a.Fog), a.Program))
}

// checkProgramSize refuses a program assignment whose levels are too large together.
func (s *Service) checkProgramSize(ctx context.Context, a store.Assignment) error {
	if a.Program == 0 {
		return nil
	}
	sample, err := s.findForTeacher(ctx, a.Level+":1")
	if err != nil {
		return err
	}
	size := sample.Level.Size()
	switch most := maxHiddenCells / (size.Rows * size.Columns); {
	case most < practiceLevels:
		return badTerm("level", "%s is too large for a program assignment. A level can have at most %d cells.", a.Level, maxHiddenCells/practiceLevels)
	case a.Program > most:
		return badTerm("program", "Hidden levels can have %d cells in all, which is %d of %s. Choose fewer levels, or smaller ones.", maxHiddenCells, most, a.Level)
	}
	return nil
}

// A parLevel is a level of a program assignment, with what a game on it is measured against.
type parLevel struct {
	entry catalog.Entry
	par   int
}

// programLevels returns an assignment's practice levels and hidden levels.
func (s *Service) programLevels(ctx context.Context, a store.Assignment) (practice, hidden []parLevel, err error) {
	levels, known := s.levelSets.Get(gradingTerms(a))
	if !known {
		for _, name := range append(practiceNames(a), hiddenNames(a)...) {
			level, err := s.measureLevel(ctx, a, name)
			if err != nil {
				return nil, nil, err
			}
			levels = append(levels, level)
		}
		s.levelSets.Add(gradingTerms(a), levels)
	}
	return levels[:practiceLevels], levels[practiceLevels:], nil
}

func (s *Service) measureLevel(ctx context.Context, a store.Assignment, name string) (level parLevel, err error) {
	if level.entry, err = s.findForTeacher(ctx, name); err != nil {
		return level, withoutSeed(a, err)
	}
	err = s.programs.replaying.Do(ctx, func() error {
		level.par = grading.Par(level.entry, a.Fog)
		return nil
	})
	return level, err
}

// areLevelsShown reports whether students may learn a program assignment's hidden levels. They may
// once its due date and all its extensions have passed.
func (s *Service) areLevelsShown(ctx context.Context, a store.Assignment) (bool, error) {
	now := time.Now()
	if a.Program == 0 || !isOpen(a) || !isLate(now, a.Due) {
		return false, nil
	}
	extensions, err := s.store.Extensions(ctx, a)
	for _, due := range extensions {
		if !isLate(now, due) {
			return false, err
		}
	}
	return err == nil, err
}
