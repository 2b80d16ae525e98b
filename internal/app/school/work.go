package school

import (
	"context"
	"slices"
	"time"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/play/attempt"
	"warren/internal/store"
)

// maxListedAttempts is how many attempts at one assignment [Service.Work] lists. It takes the latest.
const maxListedAttempts = 2000

// Work is all that one student has done for a class.
type Work struct {
	Student access.Identity
	// Tasks has one item for each of the class's assignments, in their order.
	Tasks []TaskWork
}

// TaskWork is one student's work on one assignment.
type TaskWork struct {
	Assignment Assignment
	Mark       Mark
	// Attempts are in the order that they began. There may be fewer than the mark counts.
	Attempts []Attempt
	// HandIns are the versions of a program, oldest first. The one that counts has its Result.
	HandIns []HandIn
}

// An Attempt is one game that was played for an assignment.
type Attempt struct {
	// ReplayID opens the game's replay.
	ReplayID string
	Started  time.Time
	Status   attempt.Status
	// Shortest is 0 for some games that an earlier release saved.
	Moves, Shortest int
	Elapsed         time.Duration
	// MeetsTerms is true for a win that could count, and Counted for one that the computed mark rests on.
	MeetsTerms, Counted bool
	// Late is true if the game ended after the student's due date.
	Late bool
	Flags
}

// Work lists a student's attempts at each of a class's assignments. They may have left the class.
func (s *Service) Work(ctx context.Context, actor access.Actor, class Class, player string) (Work, error) {
	if err := s.mayTeach(ctx, actor, class); err != nil {
		return Work{}, err
	}
	assigned, err := s.store.Assignments(ctx, class.ID)
	if err != nil {
		return Work{}, err
	}
	return s.workOn(ctx, actor, class, player, assigned...)
}

// WorkOn is like [Service.Work], for only one assignment.
func (s *Service) WorkOn(ctx context.Context, actor access.Actor, class Class, task, player string) (Work, error) {
	a, err := s.findAssignment(ctx, actor, class, task)
	if err != nil {
		return Work{}, err
	}
	return s.workOn(ctx, actor, class, player, a)
}

func (s *Service) workOn(ctx context.Context, actor access.Actor, class Class, player string, assigned ...store.Assignment) (Work, error) {
	students, err := s.Students(ctx, actor, class)
	if err != nil {
		return Work{}, err
	}
	who, err := s.findStudent(ctx, actor, class, player)
	if err != nil {
		return Work{}, err
	}
	result := Work{Student: who, Tasks: make([]TaskWork, len(assigned))}
	for i := 0; i < len(assigned) && err == nil; i++ {
		result.Tasks[i], err = s.taskWork(ctx, assigned[i], who, students)
	}
	return result, err
}

func (s *Service) taskWork(ctx context.Context, a store.Assignment, who access.Identity, classmates []Student) (task TaskWork, err error) {
	var played []store.Played
	err = s.marking.Do(ctx, func() (err error) {
		if task.Assignment, err = s.describeAssignment(ctx, a); err != nil {
			return err
		}
		if task.Mark, err = s.mark(ctx, a, who.ID); err != nil {
			return err
		}
		if a.Program > 0 {
			task.HandIns, err = s.handInsForTeacher(ctx, a, who.ID)
			return err
		}
		played, err = s.readAttempts(ctx, a, who.ID)
		return err
	})
	if err != nil {
		return task, err
	}
	played = played[max(0, len(played)-maxListedAttempts):]

	var routes routeTakers
	isRoundabout := func(game store.Played) bool { return game.Status == games.Won && game.Moves > game.Shortest }
	if !isGenerated(a) && slices.ContainsFunc(played, isRoundabout) {
		book, err := s.markBook(ctx, classmates, []store.Assignment{a}, MarksOnly)
		if err != nil {
			return task, err
		}
		routes = book.routesIn(0)
	}
	for _, game := range played {
		task.Attempts = append(task.Attempts, Attempt{
			ReplayID: game.ID, Started: game.Started, Status: game.Status, Moves: game.Moves, Shortest: game.Shortest, Elapsed: game.Elapsed,
			MeetsTerms: meetsTerms(a, game), Late: isLate(game.Ended, task.Mark.Due), Flags: routes.flag(a, who.Name, game),
			Counted: slices.ContainsFunc(task.Mark.counted, func(win store.Played) bool { return win.ID == game.ID }),
		})
	}
	return task, nil
}
