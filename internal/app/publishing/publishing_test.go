package publishing_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"warren/games"
	"warren/internal/app"
	"warren/internal/app/access"
	"warren/internal/app/publishing"
	"warren/internal/app/room"
	"warren/internal/app/school"
	"warren/internal/fair"
	"warren/internal/play/catalog"
	"warren/internal/store"
	"warren/internal/testkit/apptest"
)

// Three mazes, whose shortest wins are 4, 5 and 6 moves, and a story.
const (
	first  = "XXXXXX\nXS   E\nXXXXXX\n"
	second = "XXXXXXX\nXS    E\nXXXXXXX\n"
	third  = "XXXXXXXX\nXS     E\nXXXXXXXX\n"
	story  = "# Porch\nIt is raining.\n\nnorth: Hall\n\n# Hall (victory)\nIt is dry.\n"
)

const annsShed = "by/Ann/shed"

// A lesson has a teacher, and two students in one class.
type lesson struct {
	*apptest.Server
	t                *testing.T
	teacher, ann, bo *apptest.Client
	class            school.Class
}

func inLesson(t *testing.T, test func(lesson)) {
	t.Helper()
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		l := lesson{Server: s, t: t, teacher: s.NewTeacher()}
		l.class = s.NewClass(l.teacher, "7b")
		l.ann, l.bo = s.Student("Ann", l.class), s.Student("Bo", l.class)
		test(l)
	})
}

func (l lesson) try(c *apptest.Client, name, file string) error {
	_, err := l.Publishing.Publish(c.Context, c.Actor(), name, []byte(file))
	return err
}

func (l lesson) publish(c *apptest.Client, name, file string) publishing.Published {
	l.t.Helper()
	return apptest.Must(l.Publishing.Publish(c.Context, c.Actor(), name, []byte(file)))(l.t)
}

func (l lesson) tryToApprove(name, version string) error {
	_, err := l.Publishing.Approve(l.teacher.Context, l.teacher.Actor(), name, version)
	return err
}

// approved has Ann publish a file as her shed, and the teacher approve it.
func (l lesson) approved(file string) {
	l.t.Helper()
	apptest.Check(l.t, l.tryToApprove(l.publish(l.ann, "shed", file).Name, ""))
}

func (l lesson) reject(name string) {
	l.t.Helper()
	apptest.Must(l.Publishing.Reject(l.teacher.Context, l.teacher.Actor(), name))(l.t)
}

func (l lesson) host(c *apptest.Client, name string) string {
	l.t.Helper()
	c.Seat = apptest.Must(c.Host(c.Context, apptest.Must(c.FindCourse(c.Context, name))(l.t), room.Settings{}, app.AsPlayer))(l.t)
	return c.Seat.Snapshot.Code
}

// wantSeen checks that a client can both list and find a level, or can do neither.
func (l lesson) wantSeen(c *apptest.Client, name string, want bool) {
	l.t.Helper()
	_, err := c.FindLevel(c.Context, name, "")
	if listed := slices.Contains(namesFor(c), name); listed != want || (err == nil) != want {
		l.t.Errorf("for %s, %s is listed: %t, and finding it gives %v", c.Actor().Name, name, listed, err)
	}
}

func namesFor(c *apptest.Client) (names []string) {
	for _, level := range c.Levels(c.Context) {
		names = append(names, level.Name)
	}
	return names
}

func errorOf[T any](_ T, err error) error { return err }

func TestALevelIsPrivateUntilItIsApprovedAndAgainOnceItChanges(t *testing.T) {
	inLesson(t, func(l lesson) {
		wantOpen := func(open bool) {
			l.t.Helper()
			l.wantSeen(l.ann, annsShed, true)
			l.wantSeen(l.teacher, annsShed, true)
			l.wantSeen(l.bo, annsShed, open)
			l.wantSeen(l.Guest(), annsShed, open)
		}
		l.publish(l.ann, "shed", first)
		wantOpen(false)
		apptest.Check(l.t, l.tryToApprove("BY/ann/Shed", ""))
		wantOpen(true)
		apptest.Equal(l.t, "unchanged by its line ends", l.publish(l.ann, "shed.txt", "\ufeff"+strings.ReplaceAll(first, "\n", "\r\n")).Unchanged, true)
		wantOpen(true)
		l.publish(l.ann, "shed", second)
		wantOpen(false)
		apptest.Check(l.t, l.tryToApprove(annsShed, ""))
		l.reject(annsShed)
		apptest.Equal(l.t, "the same file again", l.publish(l.ann, "shed", second).State, publishing.Rejected)
		wantOpen(false)

		l.approved(third)
		l.Restart()
		apptest.Equal(l.t, "the shortest win after a restart", apptest.Must(l.Guest().FindLevel(l.t.Context(), annsShed, ""))(l.t).Shortest, 6)
	})
}

func TestALevelAnswersOnlyToItsFullNameAndIsListedLast(t *testing.T) {
	inLesson(t, func(l lesson) {
		l.publish(l.ann, "attic", first)
		apptest.Check(l.t, l.tryToApprove(l.publish(l.ann, "fork", second).Name, ""))
		apptest.Equal(l.t, "Ann's list", namesFor(l.ann), []string{"corridor", "fork", "by/Ann/fork", "by/Ann/attic"})
		apptest.Equal(l.t, "fork", apptest.Must(l.ann.FindLevel(l.ann.Context, "FORK", ""))(l.t).Name, "fork")
		for _, typed := range []string{"attic", "Ann/attic", "by/Ann/atic"} {
			if _, err := l.ann.FindLevel(l.ann.Context, typed, ""); err == nil || strings.Contains(err.Error(), "by/Ann/attic") {
				l.t.Errorf("%s gives %v", typed, err)
			}
		}
		apptest.Refused(l.t, errorOf(l.bo.FindLevel(l.bo.Context, "by/Ann/fork", games.World)), "is a maze, not a world")
		apptest.Refused(l.t, errorOf(l.bo.FindLevel(l.bo.Context, "by/Ann/attic", games.World)), "There is no world called")
	})
}

func TestATeachersFolderCalledByKeepsItsLevels(t *testing.T) {
	inLesson(t, func(l lesson) {
		l.publish(l.ann, "shed", first)
		l.WriteFile("levels/by/Ann/shed.txt", second)
		apptest.Check(l.t, l.Library.Refresh())
		apptest.Equal(l.t, "Ann's list", namesFor(l.ann), []string{annsShed, "corridor", "fork"})
		apptest.Equal(l.t, "the shortest win", apptest.Must(l.ann.FindLevel(l.ann.Context, annsShed, ""))(l.t).Shortest, 5)
		l.bo.Win("shed")
		apptest.Must(l.Records.Replay(l.t.Context(), access.Actor{}, l.bo.Game.Record().ID))(l.t)
		apptest.Must(l.ann.Join(l.ann.Context, l.host(l.bo, annsShed), app.AsPlayer))(l.t)
		apptest.Refused(l.t, l.try(l.ann, "Shed", third), "A teacher's level is called")
	})
}

func TestAServerWithNoTeacherNeedsNoApproval(t *testing.T) {
	inLesson(t, func(l lesson) {
		l.publish(l.ann, "rejected", second)
		l.reject("by/Ann/rejected")
		l.RemoveTeacher(l.teacher)
		apptest.Equal(l.t, "the state", l.publish(l.ann, "shed", first).State, publishing.Listed)
		l.wantSeen(l.bo, annsShed, true)
		l.wantSeen(l.bo, "by/Ann/rejected", false)

		l.WriteFile("teachers", "a key that was pasted wrongly")
		l.wantSeen(l.bo, annsShed, false)
		teacher := l.NewTeacher()
		l.wantSeen(l.bo, annsShed, false)
		apptest.Equal(l.t, "waiting for the new teacher", apptest.Must(l.Publishing.CountWaiting(teacher.Actor()))(l.t), 1)
	})
}

func TestApprovalIsForTheVersionThatTheTeacherSaw(t *testing.T) {
	for name, look := range map[string]func(lesson){
		"play": func(l lesson) { l.teacher.Start(annsShed) },
		"host": func(l lesson) { l.host(l.teacher, annsShed) },
		"join": func(l lesson) {
			apptest.Must(l.teacher.Join(l.teacher.Context, l.host(l.ann, annsShed), app.AsWatcher))(l.t)
		},
		"read": func(l lesson) { apptest.Must(l.Publishing.Source(l.t.Context(), l.teacher.Actor(), annsShed))(l.t) },
	} {
		t.Run(name, func(t *testing.T) {
			inLesson(t, func(l lesson) {
				seen := l.publish(l.ann, "shed", first)
				look(l)
				apptest.Must(l.Publishing.Unpublish(l.t.Context(), l.ann.Actor(), "shed"))(l.t)
				l.publish(l.ann, "shed", second)
				apptest.Refused(l.t, l.tryToApprove(annsShed, ""), "has changed since you looked")
				apptest.Refused(l.t, l.tryToApprove(annsShed, seen.Version), "not the version")
				l.wantSeen(l.bo, annsShed, false)
				look(l)
				apptest.Check(l.t, l.tryToApprove(annsShed, ""))
				apptest.Check(l.t, l.tryToApprove(annsShed, l.publish(l.ann, "shed", third).Version))
			})
		})
	}
}

func TestWhoMayPublishAndManageALevel(t *testing.T) {
	inLesson(t, func(l lesson) {
		ctx := l.t.Context()
		apptest.Refused(l.t, l.try(l.Guest(), "shed", first), "You are a guest")
		apptest.Refused(l.t, l.try(l.teacher, "shed", first), "A teacher uploads")
		l.approved(first)
		apptest.Refused(l.t, errorOf(l.Publishing.Source(ctx, l.bo.Actor(), annsShed)), "no published level")
		apptest.Refused(l.t, errorOf(l.Publishing.Unpublish(ctx, l.bo.Actor(), annsShed)), "no published level")
		apptest.Equal(l.t, "Bo's levels", len(apptest.Must(l.Publishing.List(l.bo.Actor()))(l.t)), 0)

		// These actors were taken before the teacher acted, as they are while a file waits to be checked.
		ann, bo := l.ann.Actor(), l.bo.Actor()
		apptest.Must(l.Moderation.SetMuted(ctx, l.teacher.Actor(), "Ann", true))(l.t)
		apptest.Must(l.Moderation.SetBanned(ctx, l.teacher.Actor(), "Bo", true))(l.t)
		apptest.Refused(l.t, errorOf(l.Publishing.Publish(ctx, ann, "shed", []byte(second))), "muted")
		apptest.Refused(l.t, errorOf(l.Publishing.Publish(ctx, bo, "shed", []byte(second))), "banned")
	})
}

func TestNamesAndFilesAreChecked(t *testing.T) {
	inLesson(t, func(l lesson) {
		for _, typed := range []string{"shed", "shed.story", "shed.STORY.txt", "shed.txt"} {
			level := l.publish(l.ann, typed, story)
			apptest.Equal(l.t, typed, level.Name+" "+level.Game, annsShed+" world")
		}
		for _, c := range []struct{ name, file, want string }{
			{"../shed", first, "one word"},
			{".story", first, "one word"},
			{"maze:1", first, "one word"},
			{strings.Repeat("a", 31), first, "too long"},
			{"big_shit", first, "not allowed"},
			{"cave_grid.txt", first, "one file"},
			{"shed", "", "empty"},
			{"shed", "XXXX\nXS X\nXXXX\n", "shed:"},
			{"shed.story", strings.Replace(story, "north: Hall", "north: Hal", 1), "shed.story:4: "},
			{"shed", first + strings.Repeat("\n", publishing.MaxBytes), "1 MiB"},
		} {
			apptest.Refused(l.t, l.try(l.ann, c.name, c.file), c.want)
		}
		lines := apptest.Must(l.Publishing.Source(l.t.Context(), l.ann.Actor(), "shed"))(l.t)
		apptest.Equal(l.t, "the file after those refusals", strings.Join(lines, "\n")+"\n", story)
	})
}

func TestARudeWordIsRefusedOnlyWhereNoTeacherWillReadIt(t *testing.T) {
	inLesson(t, func(l lesson) {
		rude := strings.Replace(story, "dry", "shit", 1)
		apptest.Contains(l.t, "the warning", l.publish(l.ann, "shed", rude).Warnings[0].Error(), "shed:7: the word shit can be rude")
		l.RemoveTeacher(l.teacher)
		apptest.Refused(l.t, l.try(l.ann, "hut", rude), "hut:7: the word shit is not allowed")
	})
}

func TestTheWordFilterPassesTheShippedLevels(t *testing.T) {
	inLesson(t, func(l lesson) {
		apptest.Check(l.t, catalog.Install(l.Dir.Path+"/shipped"))
		for _, report := range catalog.Default().Check(l.Dir.Path + "/shipped") {
			if _, multiFile := catalog.Default().LevelOf(report.Path); !multiFile {
				published := l.publish(l.ann, "copy", l.ReadFile(strings.TrimPrefix(report.Path, l.Dir.Path)))
				apptest.Equal(l.t, report.Name, published.Shortest, report.Shortest)
				apptest.Equal(l.t, "its warnings", len(published.Warnings), 0)
			}
		}
	})
}

func TestQuotasHoldWhenLevelsArriveTogether(t *testing.T) {
	inLesson(t, func(l lesson) {
		var all sync.WaitGroup
		var accepted atomic.Int64
		ann := l.ann.Actor()
		for i := range publishing.MaxLevels + 5 {
			all.Go(func() {
				ctx := fair.WithConnection(l.t.Context(), fair.NewConnection())
				if _, err := l.Publishing.Publish(ctx, ann, fmt.Sprint("maze", i), []byte(first)); err == nil {
					accepted.Add(1)
				}
			})
		}
		all.Wait()
		levels := apptest.Must(l.Publishing.List(ann))(l.t)
		apptest.Equal(l.t, "accepted and listed", []int{int(accepted.Load()), len(levels)}, []int{20, 20})
		l.publish(l.ann, path.Base(levels[0].Name), second)
		apptest.Refused(l.t, l.try(l.ann, "more", first), "20 levels and 1 MiB")
		apptest.Must(l.Publishing.Unpublish(l.t.Context(), ann, levels[0].Name))(l.t)
		l.publish(l.ann, "more", first)
	})
}

func TestAPlayerHasOneMebibyte(t *testing.T) {
	inLesson(t, func(l lesson) {
		half := first + strings.Repeat("\n", publishing.MaxBytes/2-len(first))
		l.publish(l.ann, "a", half)
		l.publish(l.ann, "b", half)
		apptest.Refused(l.t, l.try(l.ann, "c", first), "20 levels and 1 MiB")
		l.publish(l.ann, "b", first) // a new version frees the space of the old one
		l.publish(l.ann, "c", first)
		l.publish(l.bo, "a", half)
	})
}

func TestPublishingIsPacedAcrossConnections(t *testing.T) {
	inLesson(t, func(l lesson) {
		for range 3 * publishing.MaxLevels {
			apptest.Refused(l.t, l.try(l.ann, "shed", "?"), "shed:")
		}
		again := l.LogIn("Ann", l.ann.Pass)
		apptest.Refused(l.t, l.try(again, "shed", first), "too fast")
		time.Sleep(5 * time.Second)
		l.publish(again, "shed", first)
	})
}

func TestTeachersAndAuthorsAreTold(t *testing.T) {
	inLesson(t, func(l lesson) {
		told := func(c *apptest.Client) string { return fmt.Sprint(c.ApplyOrders(c.Context)) }
		l.publish(l.ann, "shed", first)
		apptest.Contains(l.t, "the teacher's news", told(l.teacher), "Ann has published a level")
		l.approved(second)
		apptest.Equal(l.t, "the teacher's news of a level that was waiting already", told(l.teacher), "[]")
		apptest.Contains(l.t, "Ann's news", told(l.ann), "has approved "+annsShed)
		apptest.Equal(l.t, "Bo's news", told(l.bo), "[]")
	})
}

func TestARoomFollowsWhatTeachersDecide(t *testing.T) {
	inLesson(t, func(l lesson) {
		l.publish(l.ann, "shed", first)
		code := l.host(l.ann, annsShed)
		apptest.Refused(l.t, errorOf(l.bo.Join(l.bo.Context, code, app.AsWatcher)), "has not approved")
		course := apptest.Must(l.teacher.FindCourse(l.t.Context(), annsShed))(l.t)
		apptest.Refused(l.t, errorOf(l.teacher.Host(l.t.Context(), course, room.Settings{Class: l.class.ID}, app.AsPlayer)), "Approve it first")

		apptest.Check(l.t, l.tryToApprove(annsShed, ""))
		l.bo.Seat = apptest.Must(l.bo.Join(l.bo.Context, code, app.AsPlayer))(l.t)
		apptest.Check(l.t, l.ann.Seat.Start(l.ann.Context, room.Course{}))
		l.publish(l.ann, "shed", second) // the room keeps the version that was approved
		time.Sleep(time.Second)
		apptest.Must(l.bo.Seat.Refresh())(l.t)

		l.reject(annsShed)
		time.Sleep(time.Second)
		apptest.Refused(l.t, errorOf(l.bo.Seat.Refresh()), "closed")
	})
}

func TestOthersCannotWatchAnUnapprovedLevelBeingPlayed(t *testing.T) {
	inLesson(t, func(l lesson) {
		l.publish(l.ann, "shed", first)
		wantWatched := func(want bool) {
			l.t.Helper()
			time.Sleep(time.Minute)
			l.ann.Walk(annsShed, "e")
			who := fmt.Sprint(apptest.Must(l.Meeting.Who(l.bo.Context, l.bo.Actor()))(l.t))
			game := apptest.Must(l.Meeting.Watch(l.bo.Context, l.bo.Actor(), l.ann.Actor().ID))(l.t)
			apptest.Equal(l.t, "who and watch show it", []bool{strings.Contains(who, "shed"), game.ID != ""}, []bool{want, want})
		}
		wantWatched(false)
		apptest.Check(l.t, l.tryToApprove(annsShed, ""))
		wantWatched(true)
	})
}

func TestAWithdrawnLevelCannotBeResumedOrReplayed(t *testing.T) {
	inLesson(t, func(l lesson) {
		l.approved(first)
		l.ann.Win(annsShed)
		won := l.ann.Game.Record().ID
		apptest.Must(l.Records.Replay(l.t.Context(), access.Actor{}, won))(l.t)
		l.bo.Walk(annsShed, "e")
		l.bo.Game.Suspend(l.bo.Context)
		_, offered := l.bo.Unfinished(l.bo.Context)
		apptest.Equal(l.t, "a reminder", offered, true)

		l.reject(annsShed)
		_, offered = l.bo.Unfinished(l.bo.Context)
		apptest.Equal(l.t, "a reminder after the rejection", offered, false)
		apptest.Refused(l.t, errorOf(l.bo.Resume(l.bo.Context)), "withdrawn")
		l.approved(second)
		apptest.Refused(l.t, errorOf(l.bo.Resume(l.bo.Context)), "withdrawn")
		apptest.Refused(l.t, errorOf(l.Records.Replay(l.t.Context(), l.bo.Actor(), won)), "not listed")
	})
}

func TestLevelsFollowARenameAndGoWithTheirAuthor(t *testing.T) {
	inLesson(t, func(l lesson) {
		ctx := l.t.Context()
		l.approved(first)
		l.bo.Win(annsShed)
		_, _, err := l.Moderation.Rename(ctx, l.teacher.Actor(), "Ann", "Anna")
		apptest.Check(l.t, err)
		l.wantSeen(l.bo, "by/Anna/shed", true)
		replay := apptest.Must(l.Records.Replay(ctx, access.Actor{}, l.bo.Game.Record().ID))(l.t)
		apptest.Equal(l.t, "the replay's level", replay.Entry.Name, "by/Anna/shed")

		newcomer := l.Student("Ann")
		apptest.Equal(l.t, "the newcomer's level", l.publish(newcomer, "shed", second).State, publishing.Waiting)
		l.wantSeen(l.bo, annsShed, false)

		l.host(l.bo, "by/Anna/shed")
		apptest.Must(l.Moderation.Forget(ctx, l.teacher.Actor(), "Anna"))(l.t)
		l.wantSeen(l.teacher, "by/Anna/shed", false)
		l.wantSeen(newcomer, annsShed, true)
		apptest.Equal(l.t, "the rooms", l.Rooms.Count(), 0)
	})
}

func TestAnAssignedLevelStaysAsItWas(t *testing.T) {
	inLesson(t, func(l lesson) {
		ctx, request := l.t.Context(), school.AssignRequest{Level: annsShed}
		l.publish(l.ann, "shed", first)
		apptest.Refused(l.t, errorOf(l.School.Assign(ctx, l.teacher.Actor(), l.class, request)), "Approve it first")
		l.approved(first)
		l.Assign(l.teacher, l.class, request)
		apptest.Refused(l.t, l.try(l.ann, "SHED", second), "is assigned")
		apptest.Refused(l.t, errorOf(l.Publishing.Unpublish(ctx, l.ann.Actor(), "shed")), "is assigned")

		_, _, err := l.Moderation.Rename(ctx, l.teacher.Actor(), "Ann", "Anna")
		apptest.Check(l.t, err)
		l.bo.Win(annsShed)
		apptest.Equal(l.t, "Bo has solved it", apptest.Must(l.School.Tasks(ctx, l.bo.Actor()))(l.t)[0].Mark.IsSolved(), true)
		newcomer := l.Student("Ann")
		apptest.Refused(l.t, l.try(newcomer, "shed", second), "in use")
		forgotten := apptest.Must(l.Moderation.Forget(ctx, l.teacher.Actor(), "Anna"))(l.t)
		apptest.Equal(l.t, "the assignments that are left with no level", forgotten.Assigned, []store.AssignedLevel{{Class: "7b", Level: annsShed}})
		apptest.Refused(l.t, l.try(newcomer, "shed", second), "is assigned")
		apptest.Refused(l.t, l.try(newcomer, "Shed", second), "is assigned")
	})
}
