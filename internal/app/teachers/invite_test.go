package teachers_test

import (
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"warren/internal/app/teachers"
	"warren/internal/testkit/apptest"
)

const spent = string(teachers.ErrNoInvitation)

func TestThereIsOnlyOneFirstTeacher(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	links := []teachers.Invitation{apptest.Must(s.Staff.InviteFirst(ctx))(t), apptest.Must(s.Staff.InviteFirst(ctx))(t)}
	for name, want := range map[string]string{`""`: "needs a name", strings.Repeat("é", 61): "too long"} {
		apptest.Contains(t, "a bad name", errorOf(s.Teachers.Accept(ctx, links[0].Token, name)), want)
	}
	apptest.Equal(t, "there is no teacher", s.Staff.IsEmpty(), true)
	var clicks sync.WaitGroup
	for i := range 6 {
		clicks.Go(func() { _, _ = s.Teachers.Accept(ctx, links[i%2].Token, fmt.Sprint("teacher ", i)) })
	}
	clicks.Wait()
	all := apptest.Must(s.Staff.All(ctx))(t)
	apptest.Equal(t, "the teachers", len(all), 1)
	apptest.Equal(t, "they are limited", all[0].OwnClassesOnly, false)
	apptest.Equal(t, "there is still no teacher", s.Staff.IsEmpty(), false)
}

func TestTheFirstInvitationStopsWorkingOnceTheFileHasATeacher(t *testing.T) {
	s := apptest.New(t)
	link := apptest.Must(s.Staff.InviteFirst(t.Context()))(t)
	s.WriteFile("teachers", "a key that was pasted badly")
	apptest.Equal(t, "with a faulty file", errorOf(s.Teachers.Accept(t.Context(), link.Token, "eve")), spent)
	s.NewTeacher()
	apptest.Equal(t, "with a key", errorOf(s.Teachers.Accept(t.Context(), link.Token, "eve")), spent)
}

func TestAnotherNodeHearsOfTheFirstTeacher(t *testing.T) {
	s := apptest.New(t)
	other := teachers.NewList(t.Context(), teachers.Open(s.Dir.TeachersFile(), slog.Default()), s.Store)
	s.InvitedTeacher("abel", true)
	apptest.Equal(t, "the other node has no teacher", other.IsEmpty(), false)
}

func TestWhatEndsAnInvitation(t *testing.T) {
	for name, end := range map[string]func(*testing.T, *apptest.Server, *apptest.Client, teachers.Invitation){
		"use": func(t *testing.T, s *apptest.Server, _ *apptest.Client, link teachers.Invitation) {
			login := apptest.Must(s.Teachers.Accept(t.Context(), link.Token, "another name"))(t)
			apptest.Equal(t, "the teacher", fmt.Sprint(login.Actor.Teacher, " ", login.Actor.OwnClassesOnly), "bell true")
		},
		"a day": func(*testing.T, *apptest.Server, *apptest.Client, teachers.Invitation) { time.Sleep(time.Minute) },
		"withdrawal": func(t *testing.T, s *apptest.Server, head *apptest.Client, _ teachers.Invitation) {
			apptest.Check(t, s.Teachers.Withdraw(t.Context(), head.Actor(), "bell"))
		},
		"a newer one": func(t *testing.T, s *apptest.Server, head *apptest.Client, _ teachers.Invitation) {
			apptest.Must(s.Teachers.Invite(t.Context(), head.Actor(), "Bell", true))(t)
		},
		"the inviter's removal": func(_ *testing.T, s *apptest.Server, head *apptest.Client, _ teachers.Invitation) {
			s.RemoveTeacher(head)
		},
	} {
		t.Run(name, func(t *testing.T) {
			apptest.Run(t, func(t *testing.T, s *apptest.Server) {
				head := s.NewTeacher()
				link := apptest.Must(s.Teachers.Invite(t.Context(), head.Actor(), "bell", false))(t)
				time.Sleep(24*time.Hour - time.Minute)
				apptest.Must(s.Teachers.CheckInvitation(t.Context(), link.Token))(t)
				end(t, s, head, link)
				apptest.Equal(t, "accepting", errorOf(s.Teachers.Accept(t.Context(), link.Token, "")), spent)
			})
		})
	}
}

func TestInvitationsAreLimited(t *testing.T) {
	s := apptest.New(t)
	for i := range 200 {
		apptest.Must(s.Staff.Invite(t.Context(), fmt.Sprint(i), false))(t)
	}
	apptest.Contains(t, "one more", errorOf(s.Staff.Invite(t.Context(), "more", false)), "the limit")
	apptest.Must(s.Staff.Invite(t.Context(), "7", false))(t)
}

func TestATeacherWithAKeyKeepsTheirRightsWithAPass(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	head, abel := s.NewTeacher(), s.NewLimitedTeacher("abel")
	class := s.NewClass(abel, "7b")
	apptest.Contains(t, "inviting a namesake", errorOf(s.Teachers.Invite(ctx, head.Actor(), "ABEL", false)), "called abel already")
	apptest.Contains(t, "promoting", errorOf(s.Staff.Invite(ctx, "abel", true)), "cannot make them an administrator")

	login := s.InvitedTeacher("abel", false)
	apptest.Check(t, login.Actor.MayOwnClass(class.ID, class.OwnerID))
	apptest.Equal(t, "an administrator", login.Actor.IsAdministrator(), false)
	s.RemoveTeacher(abel)
	apptest.Equal(t, "the holder once the key's line is deleted", holderOf(t, s, login.Token), "")
}

func TestNamesAreUniqueAcrossTheFileAndTheDatabase(t *testing.T) {
	s, ctx := apptest.New(t), t.Context()
	invited := s.InvitedTeacher("Abel", false)
	link := apptest.Must(s.Staff.Invite(ctx, "bell", false))(t)
	abel, bell := s.NewLimitedTeacher("abel"), s.NewLimitedTeacher("bell")
	late := apptest.Must(s.Teachers.Accept(ctx, link.Token, ""))(t)
	apptest.Equal(t, "the names", []string{holderOf(t, s, invited.Token), abel.Actor().Teacher, bell.Actor().Teacher, late.Actor.Teacher},
		[]string{"Abel", "abel-2", "bell", "bell-2"})

	class := s.NewClass(bell, "7b")
	apptest.Must(s.School.Share(ctx, bell.Actor(), class, "abel"))(t)
	apptest.Check(t, apptest.Must(s.Teachers.Actor(ctx, invited.Token))(t).MayTeachClass(class.ID))
	apptest.Equal(t, "abel-2 reaches the class", abel.Actor().ReachesClass(class.ID), false)
}
