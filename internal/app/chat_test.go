package app_test

import (
	"fmt"
	"testing"
	"time"

	"warren/internal/app/chatlog"
	"warren/internal/app/moderation"
	"warren/internal/app/room"
	"warren/internal/app/school"
	"warren/internal/testkit/apptest"
)

func say(t *testing.T, c *apptest.Client, text string) {
	t.Helper()
	time.Sleep(2 * time.Second)
	apptest.Check(t, c.Seat.Say(c.Context, text))
}

// loggedChat returns the log as a teacher reads it, with each message as "stored name/text".
func loggedChat(t *testing.T, s *apptest.Server, class school.Class) (lines []string) {
	t.Helper()
	for _, message := range apptest.Must(s.Chat.Read(t.Context(), s.NewTeacher().Actor(), class))(t) {
		lines = append(lines, fmt.Sprint(message.Player, "/", message.Text))
	}
	return lines
}

func TestTheLogHasWhatRoomsHeardAndNothingElse(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ann, bo := s.Student("Ann"), s.Student("Bo")
		join(t, host(t, ann, "corridor", room.Settings{}), bo)
		apptest.Must(s.Moderation.SetMuted(t.Context(), s.NewTeacher().Actor(), "Bo", true))(t)
		say(t, ann, "oh shit\x1b")
		apptest.Refused(t, bo.Seat.Say(bo.Context, "muted"), "muted")
		heard := chatIn(refresh(t, bo))
		s.Restart()
		apptest.Equal(t, "the log", loggedChat(t, s, moderation.Everyone), []string{"Ann/" + heard[0][len("Ann: "):]})
	})
}

func TestAClassesChatIncludesWhatOthersSaidToIt(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		teacher := s.NewTeacher()
		class := s.NewClass(teacher, "7b")
		ann, stranger, bo := s.Student("Ann", class), s.Guest(), s.Student("Bo")
		join(t, host(t, ann, "corridor", room.Settings{}), stranger)
		host(t, bo, "corridor", room.Settings{})
		host(t, teacher, "corridor", room.Settings{Class: class.ID})
		say(t, stranger, "hello")
		say(t, bo, "elsewhere")
		say(t, ann, "who are you")
		say(t, teacher, "welcome")
		apptest.Equal(t, "the class's chat", loggedChat(t, s, class), []string{"/hello", "Ann/who are you", "/welcome"})
	})
}

func TestForgettingAPlayerDeletesWhatTheySaidAsAGuestToo(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		ctx, bo, guest, other := t.Context(), s.Student("Bo"), s.Guest(), s.Guest()
		join(t, host(t, guest, "corridor", room.Settings{}), other)
		say(t, guest, "before")
		say(t, other, "not Bo's")
		apptest.Must(guest.Register(ctx, "Maya"))(t)
		apptest.Must(other.LoginByPass(other.Context, "Bo", bo.Pass))(t)
		say(t, guest, "after")
		apptest.Equal(t, "the log", loggedChat(t, s, moderation.Everyone), []string{"Maya/before", "/not Bo's", "Maya/after"})
		apptest.Must(s.Moderation.Forget(ctx, s.NewTeacher().Actor(), "Maya"))(t)
		apptest.Equal(t, "what is left", loggedChat(t, s, moderation.Everyone), []string{"/not Bo's"})
	})
}

func TestChatIsDeletedAfterAWeek(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		add := func(text string) {
			apptest.Check(t, s.Chat.Add(t.Context(), s.Guest().Actor(), chatlog.Place{Code: "BCDF"}, text))
		}
		add("old")
		time.Sleep(time.Hour)
		add("new")
		time.Sleep(7*24*time.Hour - 30*time.Minute)
		apptest.Equal(t, "the log", loggedChat(t, s, moderation.Everyone), []string{"/new"})
		go s.Chat.KeepTrimmed(t.Context())
		time.Sleep(2 * time.Minute)
		apptest.Equal(t, "the stored messages", len(apptest.Must(s.Store.Chat(t.Context(), time.Time{}, ""))(t)), 1)
	})
}
