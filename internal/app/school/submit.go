package school

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"warren/internal/app/access"
	"warren/internal/fair"
	"warren/internal/play/attempt"
	"warren/internal/play/grading"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// MaxVersions is how many versions a student keeps for one assignment.
const MaxVersions = 50

// programLimits keep hand-ins and their results from crowding out other work.
type programLimits struct {
	// saving gives the database's writer one hand-in at a time, and its cost is bytes.
	saving *fair.Queue
	// replaying finds pars, and replays reported games.
	replaying *fair.Queue
	// These are for each student, whichever connections they use.
	handIns, bytes, results fair.Limiters
}

func newProgramLimits() programLimits {
	return programLimits{
		saving:    fair.NewQueue(fair.QueueOptions{Workers: 1, MaxWaiting: 1000, Total: fair.Rate{PerSecond: 4 << 20, Burst: 16 << 20}}),
		replaying: fair.NewQueue(fair.QueueOptions{Workers: 1, MaxWaiting: 1000}),
		handIns:   fair.NewLimiters(fair.Every(30*time.Second, 2*MaxVersions)),
		bytes:     fair.NewLimiters(fair.Rate{PerSecond: grading.MaxBytes / (10 * time.Minute).Seconds(), Burst: 20 * grading.MaxBytes}),
		results:   fair.NewLimiters(fair.Rate{PerSecond: 2, Burst: 200}),
	}
}

const (
	errTooManyHandIns = safe.Error("You have handed in very often. Wait half a minute, and try again.")
	errTooManyBytes   = safe.Error("You have handed in a great deal. Hand in only the sources, or wait 10 minutes.")
)

func submitCommand(task string) string { return "submit " + task + " FILENAME" }

// matchingPrograms returns the program assignments that a student may mean by TASK or CLASS/TASK.
func matchingPrograms(typed string, assigned []classAssignment) []classAssignment {
	return slices.DeleteFunc(slices.Clone(assigned), func(a classAssignment) bool {
		return a.Program == 0 || !slices.ContainsFunc([]string{a.Task, a.className + "/" + a.Task, a.Name}, func(name string) bool { return strings.EqualFold(name, typed) })
	})
}

// submitName returns the shortest name by which a student can tell a program assignment from their others.
func submitName(a classAssignment, assigned []classAssignment) string {
	if len(matchingPrograms(a.Task, assigned)) > 1 {
		return a.className + "/" + a.Task
	}
	return a.Task
}

// findOwnProgram finds the open program assignment that a student has named, and what to call it.
func (s *Service) findOwnProgram(ctx context.Context, actor access.Actor, typed string) (_ classAssignment, name string, _ error) {
	if err := actor.MayHandIn(); err != nil {
		return classAssignment{}, "", err
	}
	assigned, err := s.assignedTo(ctx, actor)
	if err != nil {
		return classAssignment{}, "", err
	}
	switch matches := matchingPrograms(typed, assigned); len(matches) {
	case 0:
		err = safe.Errorf("You have no task called %q that takes a program. Type tasks to list yours.", styled.Shorten(typed, 40))
	case 1:
		return matches[0], submitName(matches[0], assigned), nil
	default:
		err = safe.Errorf("More than one of your classes has that task. Say which, as in %s or %s.", submitName(matches[0], assigned), submitName(matches[1], assigned))
	}
	return classAssignment{}, "", err
}

// CheckSubmit returns an error if the actor could hand in nothing for a task. It lets a front
// end refuse before it asks for the file.
func (s *Service) CheckSubmit(ctx context.Context, actor access.Actor, task string) error {
	_, _, err := s.findOwnProgram(ctx, actor, task)
	return err
}

// A Receipt is the result of [Service.Submit].
type Receipt struct {
	HandIn
	// SubmitAs is as in [Task].
	SubmitAs string
	Due      time.Time
	// LatePercent is the percentage of the points that late work earns.
	LatePercent int
	// CountingVersion is the version that the student's mark now rests on.
	CountingVersion int
}

// Submit stores a program as the actor's next version for a task. Its time is that of this call.
func (s *Service) Submit(ctx context.Context, actor access.Actor, task string, program grading.Program) (Receipt, error) {
	now := storedNow()
	a, name, err := s.findOwnProgram(ctx, actor, task)
	if err != nil {
		return Receipt{}, err
	}
	basis, err := s.store.MarkBasis(ctx, a.Assignment, actor.ID)
	if err != nil {
		return Receipt{}, err
	}
	due := dueWith(a.Assignment, basis.Extension)
	h := store.HandIn{ID: attempt.NewID(), ClassID: a.ClassID, Key: a.Key(), PlayerID: actor.ID, Player: actor.Name, Time: now}
	var counting store.HandIn
	err = fair.Try(s.programs.handIns.Of(actor.ID), errTooManyHandIns, func() error {
		// A program that is refused counts too, because checking a large one takes time.
		if !s.programs.bytes.Of(actor.ID).AllowN(time.Now(), min(program.Size(), grading.MaxBytes)) {
			return errTooManyBytes
		}
		return s.programs.saving.DoCosting(ctx, func() (cost int, err error) {
			if err := describeProgram(&h, program); err != nil {
				return 0, err
			}
			counting, err = s.addVersion(ctx, a.Assignment, due, &h, program)
			return h.Size, err
		})
	})
	if errors.Is(err, store.ErrNotFound) { // the player has just been deleted
		err = access.ErrGuest
	}
	if err != nil {
		return Receipt{}, err
	}
	return Receipt{handInOf(a, due, h, counting, true), name, due, a.Late, counting.Version}, nil
}

// addVersion stores a hand-in and fills in its version. It returns the one that counts afterwards.
func (s *Service) addVersion(ctx context.Context, a store.Assignment, due time.Time, h *store.HandIn, program grading.Program) (store.HandIn, error) {
	earlier, err := s.store.HandIns(ctx, a, h.PlayerID)
	if err != nil {
		return store.HandIn{}, err
	}
	counting := countingVersion(append(earlier, *h), due)
	h.Version, err = s.store.AddHandIn(ctx, *h, program, MaxVersions, counting.ID)
	if counting.ID == h.ID {
		counting = *h
	}
	return counting, err
}

// describeProgram checks a program, and fills in what a hand-in says about it.
func describeProgram(h *store.HandIn, program grading.Program) (err error) {
	if err := program.Check(); err != nil {
		return err
	}
	h.Files, h.Size, h.Hash, h.TextHash = len(program.Files), program.Size(), receiptHash(program), textHash(program)
	h.Language, err = program.Language()
	return err
}

// receiptHash returns the start of the SHA-256 of the files, joined in order of name. For one
// file, it is what sha256sum prints.
func receiptHash(program grading.Program) string {
	sum := sha256.New()
	for _, f := range slices.SortedFunc(slices.Values(program.Files), func(a, b grading.File) int { return strings.Compare(a.Name, b.Name) }) {
		sum.Write(f.Content)
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:6])
}

// textHash returns [store.HandIn.TextHash].
func textHash(program grading.Program) string {
	var sums []string
	for _, f := range program.Files {
		if text := bytes.TrimRight(bytes.ReplaceAll(f.Text(), []byte("\r"), []byte("\n")), "\n"); len(text) > 0 {
			sums = append(sums, fmt.Sprintf("%x", sha256.Sum256(text)))
		}
	}
	slices.Sort(sums)
	sum := sha256.Sum256([]byte(strings.Join(sums, "")))
	return fmt.Sprintf("%x", sum[:16])
}
