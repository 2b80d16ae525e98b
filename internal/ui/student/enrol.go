// Package student holds a student's commands: joining a class, and its tasks.
package student

import (
	"errors"
	"log/slog"
	"strings"
	"time"

	"warren/internal/app/account"
	"warren/internal/app/school/roster"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/session"
)

// wrongCodeWait slows guessing.
const wrongCodeWait = time.Second

// An Enrolment is one connection's way into a class.
type Enrolment struct {
	Store *store.Store
	Who   func() account.Identity
	// Reload has the player's classes read again.
	Reload func(*session.Session)
	Log    *slog.Logger
}

// Commands returns enrol.
func (e *Enrolment) Commands() []session.Command {
	return []session.Command{{Name: "enrol", Args: "CODE", Summary: "Join your teacher's class", Run: e.enrol}}
}

func (e *Enrolment) enrol(s *session.Session, args []string) error {
	if len(args) == 0 {
		return session.ErrUsage
	}
	who := e.Who()
	if !who.Named {
		return safe.Error("You need a name to join a class. Type name NAME, or login NAME PASS, and then enrol.")
	}
	class, err := e.Store.ClassByCode(s.Context(), roster.ParseCode(strings.Join(args, "")))
	if errors.Is(err, store.ErrNotFound) {
		s.Delay(wrongCodeWait)
		return safe.Error("No class has that code. Check it with your teacher.")
	}
	added := false
	if err == nil {
		added, err = e.Store.AddStudent(s.Context(), class.ID, who.ID)
	}
	if err != nil {
		e.Log.Error("cannot enrol a player", "cause", err)
		return safe.Error("The server could not enrol you. Please try again.")
	}
	e.Reload(s)
	if !added {
		s.Print(styled.Textf(styled.Normal, "You are in %s already.", class.Name))
		return nil
	}
	e.Log.Info("player enrolled", "player", who.Name, "class", class.Name)
	s.Print(styled.Textf(styled.Good, "You are now in %s. Type tasks to see what is set.", class.Name))
	return nil
}
