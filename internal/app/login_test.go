package app_test

import (
	"testing"
	"time"

	"warren/internal/app"
	"warren/internal/app/access"
	"warren/internal/app/account"
	"warren/internal/app/presence"
	"warren/internal/testkit/apptest"
	"warren/internal/text/safe"
)

// newBrowser connects a guest, and returns the token that their browser holds.
func newBrowser(s *apptest.Server) (c *apptest.Client, token *string) {
	token = new(string)
	return s.Connect(app.Client{Remember: func(latest string) { *token = latest }}), token
}

func TestANameAndItsClassesOutliveARestart(t *testing.T) {
	s := apptest.New(t)
	ann := s.Student("Ann", s.NewClass(s.NewTeacher(), "7b"))
	before := ann.Actor()
	apptest.Equal(t, "her classes", len(before.Classes), 1)
	s.Restart()
	apptest.Equal(t, "the actor", s.LogIn("ann", ann.Pass).Actor(), before)
	apptest.Equal(t, "the logins counted", s.Metrics.Logins, 2)
}

func TestAWrongPassIsCountedAndLeavesAGuest(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann, guest := s.Student("Ann"), s.Guest()
		_, err := guest.LoginByPass(t.Context(), "Ann", "wrong")
		apptest.Refused(t, err, "do not match")
		apptest.Equal(t, "named", guest.Actor().Named, false)
		apptest.Equal(t, "the refusals counted", s.Metrics.Refusals, []string{"login"})
		apptest.Check(t, ann.Ended())
	})
}

func TestOnlyAGuestTakesAName(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	ann, bo := s.Student("Ann"), s.Student("Bo")
	for c, refusal := range map[*apptest.Client]string{ann: "You are Ann already", s.NewTeacher(): "takes no name"} {
		_, err := c.Register(ctx, "Cy")
		apptest.Refused(t, err, refusal)
		_, err = c.LoginByPass(ctx, "Bo", bo.Pass)
		apptest.Refused(t, err, refusal)
	}
	apptest.Check(t, bo.Ended())
	apptest.Must(ann.LoginByPass(ctx, "Ann", ann.Pass))(t) // her own name again is harmless
	apptest.Check(t, ann.Ended())
}

func TestAKeyRegistersAFreeNameAndShowsItsPassOnce(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	first := apptest.Must(s.Guest().LoginByKey(ctx, "Ann", account.Key{Fingerprint: "her key"}))(t)
	s.LogIn("Ann", first.NewPass)
	apptest.Equal(t, "the next login", apptest.Must(s.Guest().LoginByKey(ctx, "ann", account.Key{Fingerprint: "her key"}))(t), app.Login{Name: "Ann"})
}

func TestABannedNameCannotLogInByAnyMeans(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	ann, token := newBrowser(s)
	pass := apptest.Must(ann.LoginByKey(ctx, "Ann", account.Key{Fingerprint: "her key"}))(t).NewPass
	apptest.Must(s.Moderation.SetBanned(ctx, s.NewTeacher().Actor(), "Ann", true))(t)

	guest := s.Guest()
	_, err := guest.LoginByPass(ctx, "Ann", pass)
	apptest.Refused(t, err, "banned")
	_, err = guest.LoginByKey(ctx, "Ann", account.Key{Fingerprint: "her key"})
	apptest.Refused(t, err, "banned")
	apptest.Refused(t, guest.LoginByToken(ctx, *token), "banned")
	apptest.Equal(t, "named", guest.Actor().Named, false)
}

func TestLoggingInEndsAnOlderConnectionButNotACommand(t *testing.T) {
	s := apptest.New(t)
	old := s.Student("Ann")
	command := s.Connect(app.Client{Client: presence.Client{OneCommand: true}})
	apptest.Must(command.LoginByPass(t.Context(), "Ann", old.Pass))(t)
	apptest.Check(t, old.Ended())

	s.LogIn("Ann", old.Pass)
	apptest.Refused(t, old.Ended(), "another connection")
	apptest.Check(t, command.Ended())
}

func TestLoggingOutLeavesNothingOfThePlayer(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	c := s.Student("Ann", s.NewClass(s.NewTeacher(), "7b"))
	ann := c.Actor()
	c.Win("corridor")
	c.Logout(ctx)
	guest := c.Actor()
	if guest.Named || guest.ID == ann.ID || len(guest.Classes) > 0 || len(c.Solved(ctx)) > 0 {
		t.Errorf("after logging out, %+v has solved %v", guest, c.Solved(ctx))
	}

	c.Win("fork")
	c.Logout(ctx)
	apptest.Equal(t, "the games that the next person gets", apptest.Must(c.Register(ctx, "Bo"))(t).GuestGames.Count, 0)
}

func TestABrowserIsRememberedUntilItLogsOut(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	first, firstToken := newBrowser(s)
	apptest.Must(first.Register(ctx, "Ann"))(t)

	next, token := newBrowser(s)
	apptest.Check(t, next.LoginByToken(ctx, *firstToken))
	apptest.Equal(t, "the name", next.Actor().Name, "Ann")
	apptest.Must(s.Accounts.CheckToken(ctx, *token))(t)
	next.Logout(ctx)
	apptest.Equal(t, "the token", *token, "")
}

func TestANewPassLogsOutEveryBrowserButThisOne(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	ann, token := newBrowser(s)
	_, err := ann.ReplacePass(ctx)
	apptest.Refused(t, err, access.ErrGuest.Error())
	apptest.Must(ann.Register(ctx, "Ann"))(t)
	other, otherToken := newBrowser(s)
	*otherToken = *token

	pass := apptest.Must(ann.ReplacePass(ctx))(t)
	apptest.Refused(t, other.LoginByToken(ctx, *otherToken), "no longer remembers")
	apptest.Equal(t, "the other browser's token", *otherToken, "")
	apptest.Must(s.Accounts.CheckToken(ctx, *token))(t)
	s.LogIn("Ann", pass)
}

func TestABrowserKeepsItsTokenWhileTheDatabaseIsDown(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	c, token := newBrowser(s)
	*token = account.Token(s.Student("Ann").Actor().Identity, "")
	apptest.Check(t, s.Store.Close())

	err := c.LoginByToken(ctx, *token)
	if _, isSafe := safe.As(err); err == nil || isSafe || *token == "" {
		t.Errorf("got the error %#v, and the token is %q", err, *token)
	}
}

func TestOneNameLogsInTenTimesASecondOnAllItsConnections(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		timeToLogIn := func(name string, times int) time.Duration {
			began := time.Now()
			for range times {
				c := s.Guest()
				apptest.Must(c.LoginByKey(c.Context, name, account.Key{Fingerprint: name}))(t)
				c.Disconnect()
			}
			return time.Since(began).Round(time.Millisecond)
		}
		apptest.Equal(t, "the first 30", timeToLogIn("Ann", 30), 0)
		apptest.Equal(t, "someone else", timeToLogIn("Bo", 1), 0)
		apptest.Equal(t, "20 more", timeToLogIn("Ann", 20), 2*time.Second)
	})
}
