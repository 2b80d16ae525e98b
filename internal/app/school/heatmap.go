package school

import (
	"context"

	"warren/internal/app/access"
	"warren/internal/app/finder"
	"warren/internal/play/catalog"
	"warren/internal/text/safe"
)

// maxHeatGames is how many of each student's games a heat map reads. It takes the latest.
const maxHeatGames = 20

// A Heatmap shows where a class went wrong on a level.
type Heatmap struct {
	// Level is the level as it is now. Games on earlier versions of it are left out.
	Level catalog.Entry
	// Students counts those who have played it.
	Students int
	// Spots are sorted with the worst first.
	Spots []Spot
}

// Worst returns as many of the spots as are worth listing in a table.
func (h Heatmap) Worst() []Spot { return h.Spots[:min(len(h.Spots), 10)] }

// Heatmap counts a class's wrong turns and losses on an assigned level.
func (s *Service) Heatmap(ctx context.Context, actor access.Actor, class Class, level string) (Heatmap, error) {
	a, err := s.findAssignment(ctx, actor, class, level)
	if err != nil {
		return Heatmap{}, err
	}
	if a.Program > 0 {
		return Heatmap{}, badTerm("level", "%s is marked on hidden levels, so there is no one map.", a.Task).withAdvice("Type grading list %s %s.", class.Name, a.Task)
	}
	if isGenerated(a) {
		return Heatmap{}, safe.Errorf("Each student plays a different level in %s, so there is no one map.", a.Name)
	}
	entry, err := s.findForTeacher(ctx, a.Level)
	if finder.IsNoSuchLevel(err) || (err == nil && entry.Name != a.Level) {
		err = safe.Errorf("%s is no longer among the levels.", a.Level)
	}
	if err != nil {
		return Heatmap{}, err
	}
	students, err := s.store.Students(ctx, class.ID)
	if err != nil {
		return Heatmap{}, err
	}
	counter, played := newMistakeCounter(entry), 0
	for _, student := range students {
		err := s.marking.Do(ctx, func() error {
			records, err := s.store.AssignmentRecords(ctx, a, student.PlayerID, entry, maxHeatGames)
			if len(records) > 0 {
				counter.addStudent(records)
				played++
			}
			return err
		})
		if err != nil {
			return Heatmap{}, err
		}
	}
	return Heatmap{Level: entry, Students: played, Spots: counter.worstFirst()}, nil
}
