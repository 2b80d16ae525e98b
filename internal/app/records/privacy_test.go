package records_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"warren/internal/app/access"
	"warren/internal/app/records"
	"warren/internal/app/school"
	"warren/internal/play/attempt"
	"warren/internal/testkit/apptest"
	"warren/internal/text/safe"
)

// board describes each score that a client sees on the corridor, as in "2 Ann in 4, own, replay".
func board(t *testing.T, c *apptest.Client, limit int) (rows []string) {
	t.Helper()
	level := apptest.Must(c.FindLevel(t.Context(), "corridor", ""))(t)
	for _, score := range apptest.Must(c.Scores(t.Context(), level, limit))(t) {
		row := fmt.Sprintf("%d %s in %d", score.Rank, score.Player, score.Moves)
		if score.Bot {
			row += ", bot"
		}
		if score.Own {
			row += ", own"
		}
		if score.ReplayID != "" {
			row += ", replay"
		}
		rows = append(rows, row)
	}
	return rows
}

func TestScoresListTheBestPlayersThenYourOwnThenTheBots(t *testing.T) {
	s := apptest.New(t)
	ann, bo, cy := s.Student("Ann"), s.Student("Bo"), s.Student("Cy")
	ann.Walk("corridor", "ewewee")
	ann.Walk("corridor", "ee")
	bo.Walk("corridor", "ewee")
	cy.Walk("corridor", "ewewee")
	bo.StartBot("corridor")
	bo.Step(apptest.Moves("ee")...)
	s.Guest().Win("corridor")

	apptest.Equal(t, "the top one for Cy", board(t, cy, 1), []string{"1 Ann in 2, replay", "3 Cy in 6, own, replay", "1 Bo in 2, bot, replay"})
	apptest.Equal(t, "the top one for Ann", board(t, ann, 1), []string{"1 Ann in 2, own, replay", "1 Bo in 2, bot, replay"})
	apptest.Equal(t, "all, for a guest", board(t, s.Guest(), 10), []string{"1 Ann in 2", "2 Bo in 4", "3 Cy in 6", "1 Bo in 2, bot"})
}

func TestAClassThatHidesRankingsIsOffTheBoardExceptForTeachers(t *testing.T) {
	s := apptest.New(t)
	teacher := s.NewTeacher()
	class := s.NewClass(teacher, "7b")
	apptest.Check(t, s.School.SetRankings(t.Context(), teacher.Actor(), class, false))
	ann, bo := s.Student("Ann", class), s.Student("Bo")
	bo.Walk("corridor", "ewee")
	apptest.Equal(t, "for Ann, before she wins", board(t, ann, 10), nil)
	ann.Win("corridor")

	apptest.Equal(t, "for Ann", board(t, ann, 10), []string{"0 Ann in 2, own, replay"})
	apptest.Equal(t, "for Bo", board(t, bo, 10), []string{"1 Bo in 4, own, replay"})
	apptest.Equal(t, "for a teacher", board(t, teacher, 10), []string{"1 Ann in 2, replay", "2 Bo in 4, replay"})

	cy := s.Student("Cy", class)
	cy.Walk("corridor", "ewewee")
	apptest.Equal(t, "for Cy, who has no rank although Bo is ahead", board(t, cy, 10), []string{"0 Cy in 6, own, replay"})
}

func TestAnyoneWithAReplaysIDMayWatchIt(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	game := s.Student("Ann").Win("corridor").Game
	replay := apptest.Must(s.Records.Replay(ctx, access.Actor{}, strings.ToUpper(game.ID)))(t)
	apptest.Equal(t, "the player", replay.PlayerName, "Ann")
	apptest.Equal(t, "the journal", replay.Journal, game.Journal)
	for _, id := range []string{"", "nothing", game.ID[1:], "\x00\xff"} {
		_, err := s.Records.Replay(ctx, access.Actor{}, id)
		apptest.Refused(t, err, records.ErrNoReplay.Error())
	}
}

func TestHomeworksAnswersArePrivateUntilItIsDueForEveryone(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, teacher, former := t.Context(), s.NewTeacher(), s.NewTeacher()
		s.RemoveTeacher(former)
		class := s.NewClass(teacher, "7b")
		ann, bo := s.Student("Ann"), s.Student("Bo", class) // Ann is not even in the class
		game, unassigned := ann.Win("corridor").Game, ann.Win("fork").Game
		bo.Walk("corridor", "ewee")

		// check asks through each of the three ways in which an answer could be shown. until is
		// the sentence that says how long the answers are private, or is empty if they are not.
		check := func(when, until string) {
			t.Helper()
			var refusal error
			annsRow, private := "1 Ann in 2, replay", until != ""
			if private {
				refusal, annsRow = safe.Errorf("%s %s", records.ErrPrivateReplay, until), "1 Ann in 2"
			}
			for _, actor := range []access.Actor{{}, s.Guest().Actor(), bo.Actor(), former.Actor()} {
				_, err := s.Records.Replay(ctx, actor, game.ID)
				apptest.Equal(t, "the replay "+when, err, refusal)
			}
			apptest.Equal(t, "Bo's board "+when, board(t, bo, 10), []string{annsRow, "2 Bo in 4, own, replay"})
			shown := apptest.Must(s.Records.MayShowSolution(ctx, game.Entry, []attempt.Record{game}))(t)
			apptest.Equal(t, "the projector shows the solution "+when, shown, !private)

			apptest.Must(s.Records.Replay(ctx, ann.Actor(), game.ID))(t)
			apptest.Must(s.Records.Replay(ctx, teacher.Actor(), game.ID))(t)
			apptest.Must(s.Records.Replay(ctx, bo.Actor(), unassigned.ID))(t)
		}
		inAMinute := func() string { return "They open after " + time.Now().Add(time.Minute).Format("2006-01-02 15:04 MST.") }
		check("before it is assigned", "")
		s.Assign(teacher, class, school.AssignRequest{Level: "corridor"})
		check("with no due date", "It has no due date, so they are private until the teacher withdraws it.")
		s.Assign(teacher, class, school.AssignRequest{Level: "corridor", Due: new(school.FormatTime(time.Now().Add(time.Minute)))})
		check("before it is due", inAMinute())
		time.Sleep(time.Minute + time.Second)
		check("after it is due", "")
		apptest.Must(s.School.Extend(ctx, teacher.Actor(), class, "corridor", "Bo", time.Now().Add(time.Minute)))(t)
		check("during an extension", inAMinute())
		time.Sleep(time.Minute + time.Second)
		check("after the extension", "")
	})
}

func TestTheProjectorShowsNoSolutionUntilSomeoneWinsOrIfTheDatabaseFails(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	guest := s.Guest()
	guest.Walk("corridor", "e")
	raced := []attempt.Record{guest.Game.GiveUp(ctx).Game}
	apptest.Equal(t, "shown with no winner", apptest.Must(s.Records.MayShowSolution(ctx, raced[0].Entry, raced))(t), false)

	apptest.Check(t, s.Store.Close())
	if shown, err := s.Records.MayShowSolution(ctx, raced[0].Entry, append(raced, guest.Win("corridor").Game)); shown || err == nil {
		t.Errorf("with no database, shown is %t and the error is %v", shown, err)
	}
}
