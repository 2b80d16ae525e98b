package account_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"
	"time"

	"warren/internal/app/access"
	"warren/internal/app/account"
	"warren/internal/testkit/apptest"
)

func TestAKeyLogsInFromWhenItIsAddedUntilItIsRemoved(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	ann, bo := s.Student("Ann").Actor(), s.Student("Bo").Actor()
	publicKey, fingerprint := apptest.NewKey(t)
	logIn := func() error {
		_, _, err := s.Accounts.CheckKey(ctx, "Ann", account.Key{Fingerprint: fingerprint})
		return err
	}
	apptest.Refused(t, logIn(), "not one of Ann's")

	added := apptest.Must(s.Accounts.AddKey(ctx, ann, publicKey+" laptop", "the connection's key"))(t)
	apptest.Equal(t, "the key added", added, fingerprint)
	apptest.Equal(t, "Ann's keys", apptest.Must(s.Accounts.Keys(ctx, ann))(t), []string{fingerprint})
	apptest.Equal(t, "Bo's keys", apptest.Must(s.Accounts.Keys(ctx, bo))(t), nil)
	apptest.Refused(t, s.Accounts.RemoveKey(ctx, bo, fingerprint), "no such key")
	apptest.Check(t, logIn())

	apptest.Check(t, s.Accounts.RemoveKey(ctx, ann, fingerprint))
	apptest.Refused(t, logIn(), "not one of Ann's")
}

func TestAPlayerAddsUpToTwentyRealKeys(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	ann := s.Student("Ann").Actor()
	_, err := s.Accounts.AddKey(ctx, ann, "not a key", "the connection's key")
	apptest.Refused(t, err, "not a public key")
	_, err = s.Accounts.AddKey(ctx, ann, "", "")
	apptest.Refused(t, err, "came with no key")

	for i := range 20 {
		apptest.Must(s.Accounts.AddKey(ctx, ann, "", fmt.Sprint("key ", i)))(t)
	}
	_, err = s.Accounts.AddKey(ctx, ann, "", "one more")
	apptest.Refused(t, err, "may have 20 keys")
}

func TestGuestsAndTeachersHaveNoAccountToEdit(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	for _, actor := range []access.Actor{{}, s.Guest().Actor(), s.NewTeacher().Actor()} {
		_, keysErr := s.Accounts.Keys(ctx, actor)
		_, addErr := s.Accounts.AddKey(ctx, actor, "", "a key")
		_, _, passErr := s.Accounts.ReplacePass(ctx, actor)
		for _, err := range []error{keysErr, addErr, passErr, s.Accounts.RemoveKey(ctx, actor, "a key")} {
			apptest.Refused(t, err, access.ErrGuest.Error())
		}
	}
}

func TestAResetEndsEveryWayIn(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, thief := t.Context(), s.Student("Ann")
		stolen := thief.Actor()
		apptest.Must(s.Accounts.AddKey(ctx, stolen, "", "the thief's key"))(t)
		token := account.Token(stolen.Identity, "")

		passes := apptest.Must(s.Accounts.Reset(ctx, s.NewTeacher().Actor(), stolen.ID))(t)
		apptest.Refused(t, thief.Ended(), "new pass")
		_, err := s.Accounts.CheckPass(ctx, "Ann", thief.Pass)
		apptest.Refused(t, err, account.ErrWrongPass.Error())
		_, _, err = s.Accounts.CheckKey(ctx, "Ann", account.Key{Fingerprint: "the thief's key"})
		apptest.Refused(t, err, "not one of Ann's")
		_, err = s.Accounts.CheckToken(ctx, token)
		apptest.Refused(t, err, staleToken)

		// These are requests that were already under way when the teacher reset the name.
		_, _, passErr := s.Accounts.ReplacePass(ctx, stolen)
		_, keyErr := s.Accounts.AddKey(ctx, stolen, "", "another key")
		_, loadErr := s.Accounts.Load(ctx, stolen.Identity)
		for _, err := range []error{passErr, keyErr, loadErr} {
			apptest.Refused(t, err, "has been replaced")
		}
		s.LogIn("Ann", passes[0])
	})
}

const staleToken = "no longer remembers you"

func TestATokenLastsThirtyDays(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, ann := t.Context(), s.Student("Ann").Actor()
		token := account.Token(ann.Identity, "")
		s.Stop() // a running store would wake every two seconds of the month
		time.Sleep(30 * 24 * time.Hour)
		s.Start()
		apptest.Equal(t, "the token's player", apptest.Must(s.Accounts.CheckToken(ctx, token))(t), ann.Identity)

		time.Sleep(time.Second)
		_, err := s.Accounts.CheckToken(ctx, token)
		apptest.Refused(t, err, staleToken)
	})
}

func TestATokenWorksOnlyAsItWasMade(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	s.Student("Bo")
	token := account.Token(s.Student("Ann").Actor().Identity, "")
	parts := strings.Fields(token)
	name, expires, signature := parts[0], parts[1], parts[2]
	for _, changed := range [][]string{
		nil, {name}, {name, expires}, {"Bo", expires, signature}, {"Nobody", expires, signature},
		{name, expires + "0", signature}, {name, expires, signature[1:]},
	} {
		_, err := s.Accounts.CheckToken(ctx, strings.Join(changed, " "))
		apptest.Refused(t, err, staleToken)
	}

	apptest.Must(s.Moderation.Forget(ctx, s.NewTeacher().Actor(), "Ann"))(t)
	s.Student("Ann") // someone else, who takes the free name
	_, err := s.Accounts.CheckToken(ctx, token)
	apptest.Refused(t, err, staleToken)
}

func TestLoadReturnsWhatTeachersHaveDecided(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	teacher := s.NewTeacher()
	class := s.NewClass(teacher, "7b")
	ann := s.Student("Ann", class).Actor().Identity
	apptest.Check(t, s.School.SetChat(ctx, teacher.Actor(), class, false))
	apptest.Must(s.Moderation.SetMuted(ctx, teacher.Actor(), "Ann", true))(t)
	apptest.Equal(t, "the actor", apptest.Must(s.Accounts.Load(ctx, ann))(t), access.Actor{
		Identity: ann, Muted: true, Classes: []access.Class{{ID: class.ID, Name: "7b", NoChat: true}},
	})

	apptest.Must(s.Moderation.SetBanned(ctx, teacher.Actor(), "Ann", true))(t)
	_, err := s.Accounts.Load(ctx, ann)
	apptest.Refused(t, err, "banned")
	apptest.Must(s.Moderation.Forget(ctx, teacher.Actor(), "Ann"))(t)
	_, err = s.Accounts.Load(ctx, ann)
	apptest.Refused(t, err, account.ErrDeleted.Error())
}

func TestATeacherFindsAPlayerByAnyNameThatLooksTheSame(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	teacher, ann := s.NewTeacher().Actor(), s.Student("Ann").Actor()
	for _, typed := range []string{"Ann", "aNN", "\u0410nn"} {
		apptest.Equal(t, typed, apptest.Must(s.Accounts.Find(ctx, teacher, typed))(t), ann.Identity)
	}
	for _, typed := range []string{"Anne", "", strings.Repeat("a", 1000)} {
		_, err := s.Accounts.Find(ctx, teacher, typed)
		apptest.Refused(t, err, "No player has the name")
	}
}

func TestRevokingATokenEndsEveryCopyOfItsLoginAndNoOther(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	ann := s.Student("Ann").Actor().Identity
	expires := time.Now().Add(time.Hour).Unix()
	mac := hmac.New(sha256.New, []byte(ann.PassHash))
	fmt.Fprintln(mac, ann.ID, expires)
	withoutID := fmt.Sprintf("Ann %d %x", expires, mac.Sum(nil))

	for _, token := range []string{account.Token(ann, ""), withoutID} {
		apptest.Must(s.Accounts.CheckToken(ctx, token))(t)
		renewed, other := account.Token(ann, token), account.Token(ann, "")
		apptest.Check(t, s.Accounts.RevokeToken(ctx, renewed))
		for _, revoked := range []string{token, renewed} {
			_, err := s.Accounts.CheckToken(ctx, revoked)
			apptest.Refused(t, err, staleToken)
		}
		apptest.Must(s.Accounts.CheckToken(ctx, other))(t)
	}
	apptest.Check(t, s.Accounts.RevokeToken(ctx, "not a token"))
}
