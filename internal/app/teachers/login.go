package teachers

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"warren/internal/app/access"
	"warren/internal/app/account"
	"warren/internal/fair"
	"warren/internal/store"
	"warren/internal/text/safe"
)

const (
	// LoginLife is how long a browser stays logged in.
	LoginLife = 12 * time.Hour
	// maxLogins is how many browsers one teacher may be logged in on. One more ends the oldest log-in.
	maxLogins = 20
)

// No name is ever locked, because any student could then lock out their teacher. Instead a pass has
// 48 random bits, and a node refuses at most 200 guesses a second, for which connections take turns.
const (
	wordsInPass   = 6
	guessesAtOnce = 20
	// wrongGuessHold is how long a wrong guess keeps its place, and wrongGuessWait how long the guesser waits for the refusal.
	wrongGuessHold = 100 * time.Millisecond
	wrongGuessWait = time.Second
	// maxWaitingGuesses is as many as the connections that a server allows by default.
	maxWaitingGuesses = 20_000
)

// ErrLoggedOut is returned for a token that does not work, or no longer does.
const ErrLoggedOut = safe.Error("You are not logged in. Please log in again.")

// A Login is a browser's new log-in.
type Login struct {
	// Actor is the teacher, for the request that logged them in.
	Actor access.Actor
	// Token is for the browser to keep until it Expires. Only its hash is stored.
	Token   string
	Expires time.Time
	// NewPass is set if the teacher has just been given one. It cannot be shown again.
	NewPass string
}

func hashToken(token string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(token))) }

func (s *Service) newLogin(teacher Teacher, passHash string) (Login, store.TeacherLogin) {
	login := Login{Actor: s.rights.Actor(teacher), Token: rand.Text(), Expires: time.Now().Add(LoginLife)}
	return login, store.TeacherLogin{TokenHash: hashToken(login.Token), TeacherID: teacher.ID, PassHash: passHash, Expires: login.Expires}
}

func (s *Service) newLoginAndPass(teacher Teacher) (Login, store.TeacherLogin) {
	pass := account.RandomPass(wordsInPass)
	login, row := s.newLogin(teacher, account.HashPass(pass))
	login.NewPass = pass
	return login, row
}

// LogIn logs in the teacher who has a name and a pass. It returns [account.ErrWrongPass] if there is none,
// and logs the failure with the client's address.
func (s *Service) LogIn(ctx context.Context, name, pass, address string) (Login, error) {
	done, err := s.guesses.Wait(ctx)
	if err != nil {
		return Login{}, err
	}
	teacher, login, err := s.tryPass(ctx, name, pass)
	if errors.Is(err, account.ErrWrongPass) {
		// What was typed is never logged, because people type their pass into the wrong field.
		s.failures.Warn("teacher's log-in failed", slog.String("teacher", teacher.Name), slog.String("address", address))
		// A timer ends the turn, so that a guesser cannot end it early by hanging up.
		time.AfterFunc(wrongGuessHold, func() { done(0) })
		fair.Penalise(ctx, wrongGuessWait)
	} else {
		done(0)
	}
	return login, err
}

// tryPass returns the teacher who has the name, if there is one, even when the pass is wrong.
func (s *Service) tryPass(ctx context.Context, name, pass string) (Teacher, Login, error) {
	listed, err := s.list.current(ctx)
	if err != nil {
		return Teacher{}, Login{}, err
	}
	teacher, found := listed.named(name)
	if !found {
		return Teacher{}, Login{}, account.ErrWrongPass
	}
	hash, err := s.store.TeacherPass(ctx, teacher.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return teacher, Login{}, err
	}
	if !account.PassMatches(pass, hash) {
		return teacher, Login{}, account.ErrWrongPass
	}
	login, row := s.newLogin(teacher, hash)
	if err := s.store.AddTeacherLogin(ctx, row, maxLogins); err != nil {
		return teacher, Login{}, err
	}
	return teacher, login, nil
}

// Actor returns the teacher whose browser holds a token, for one request. It returns [ErrLoggedOut]
// if the log-in has ended, or they are no longer a teacher.
func (s *Service) Actor(ctx context.Context, token string) (access.Actor, error) {
	id, err := s.store.LoggedInTeacher(ctx, hashToken(token))
	if errors.Is(err, store.ErrNotFound) {
		return access.Actor{}, ErrLoggedOut
	} else if err != nil {
		return access.Actor{}, err
	}
	listed, err := s.list.current(ctx)
	if err != nil {
		return access.Actor{}, err
	}
	teacher, found := listed.withID(id)
	if !found {
		return access.Actor{}, ErrLoggedOut
	}
	return s.rights.Actor(teacher), nil
}

// LogOut ends the log-in that has a token, if there is one. The teacher's other browsers stay logged in.
func (s *Service) LogOut(ctx context.Context, token string) error {
	if err := s.store.DeleteTeacherLogin(ctx, hashToken(token)); !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return nil
}

// ReplacePass gives the teacher who is asking a new pass, and a new log-in that ends all their others.
func (s *Service) ReplacePass(ctx context.Context, actor access.Actor) (Login, error) {
	own, err := s.OwnSummary(ctx, actor)
	if err != nil {
		return Login{}, err
	}
	login, row := s.newLoginAndPass(own.Teacher)
	if err := s.store.SetTeacherPass(ctx, row); err != nil {
		return Login{}, err
	}
	return login, nil
}
