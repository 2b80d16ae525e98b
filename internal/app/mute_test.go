package app_test

import (
	"testing"

	"warren/internal/app"
	"warren/internal/app/room"
	"warren/internal/testkit/apptest"
)

func setMuted(t *testing.T, s *apptest.Server, name string, muted bool) {
	t.Helper()
	apptest.Must(s.Moderation.SetMuted(t.Context(), s.NewTeacher().Actor(), name, muted))(t)
}

func TestUnmutingANameFreesTheConnectionsThatItHasLeft(t *testing.T) {
	s := apptest.New(t)
	c := s.Student("Ann")
	setMuted(t, s, "Ann", true)
	c.Logout(c.Context)
	pass := apptest.Must(c.Register(c.Context, "Bo"))(t).NewPass
	apptest.Equal(t, "the next student at her computer is muted", c.Actor().Muted, true)

	setMuted(t, s, "Ann", false)
	apptest.Equal(t, "he is muted once she is not", c.Actor().Muted, false)
	apptest.Equal(t, "he is muted elsewhere", s.LogIn("Bo", pass).Actor().Muted, false)
}

func TestUnmutingSomeoneLiftsAMuteThatWasLeftBehindButNotOneInUse(t *testing.T) {
	s := apptest.New(t)
	ann := s.Student("Ann")
	guest := s.ConnectOn(ann.Network, app.Client{})
	setMuted(t, s, "Ann", true)
	setMuted(t, s, guest.Actor().Name, false)
	apptest.Equal(t, "Ann is muted", ann.Actor().Muted, true)

	ann.Disconnect()
	setMuted(t, s, guest.Actor().Name, false)
	apptest.Equal(t, "the guest is muted", guest.Actor().Muted, false)
}

func TestAGuestWhoRejoinsGetsTheirMuteBack(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		guest := s.Guest()
		course := apptest.Must(guest.FindCourse(guest.Context, "fork"))(t)
		guest.Seat = apptest.Must(guest.Host(guest.Context, course, room.Settings{}, app.AsPlayer))(t)
		setMuted(t, s, guest.Actor().Name, true)
		guest.ApplyOrders(guest.Context)
		guest.Disconnect()

		back := s.Guest()
		back.Seat = apptest.Must(back.Rejoin(back.Context, guest.Seat.RejoinCode()))(t)
		apptest.Refused(t, back.Seat.Say(back.Context, "hello"), "muted")
	})
}
