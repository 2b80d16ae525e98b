package account_test

import (
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"warren/internal/app"
	"warren/internal/fair"
	"warren/internal/testkit/apptest"
)

// guessAtAnn starts wrong guesses on ten connections, ten on each. It returns once they are all queued.
func guessAtAnn(t *testing.T, s *apptest.Server) (connections []*fair.Connection, guessing *sync.WaitGroup) {
	guessing = new(sync.WaitGroup)
	t.Cleanup(guessing.Wait)
	for range 10 {
		connection := fair.NewConnection()
		connections = append(connections, connection)
		for range 10 {
			guessing.Go(func() {
				if _, err := s.Accounts.CheckPass(fair.WithConnection(t.Context(), connection), "Ann", "wrong"); err == nil {
					t.Error("a wrong pass was accepted")
				}
			})
		}
	}
	synctest.Wait()
	return connections, guessing
}

func TestTheOwnerWaitsForOneGuessFromEachConnection(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		pass, started := s.Student("Ann").Pass, time.Now()
		_, guessing := guessAtAnn(t, s)
		s.LogIn("Ann", pass)
		apptest.Equal(t, "the owner's wait", time.Since(started), 10*100*time.Millisecond)

		// The last guess is checked after the other 99, and is refused a second later.
		guessing.Wait()
		apptest.Equal(t, "the time for 100 guesses", time.Since(started), 99*100*time.Millisecond+time.Second)
	})
}

func TestHangingUpDropsQueuedGuessesButNotTheHoldOfOneThatWasChecked(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		pass, started := s.Student("Ann").Pass, time.Now()
		connections, guessing := guessAtAnn(t, s)
		for _, connection := range connections {
			connection.Disconnect()
		}
		guessing.Wait()
		s.LogIn("Ann", pass)
		apptest.Equal(t, "the owner's wait", time.Since(started), 100*time.Millisecond)
	})
}

func TestAConnectionGetsTenNewPassesAndThenOneInTenSeconds(t *testing.T) {
	apptest.Run(t, func(t *testing.T, s *apptest.Server) {
		const tooMany = "too many names or passes"
		ann := s.Student("Ann")
		register := func(name string) error {
			channel := s.ConnectOn(ann.Network, app.Client{})
			_, err := channel.Register(channel.Context, name)
			return err
		}
		apptest.Refused(t, register("Ann"), "is taken") // and does not count
		for number := range 8 {
			apptest.Check(t, register(fmt.Sprint("Pupil", 200+number)))
		}
		pass := apptest.Must(ann.ReplacePass(ann.Context))(t)

		apptest.Refused(t, register("Bo"), tooMany)
		_, err := ann.ReplacePass(ann.Context)
		apptest.Refused(t, err, tooMany)
		apptest.Must(s.Accounts.CheckPass(ann.Context, "Ann", pass))(t)
		s.Student("Cy")

		time.Sleep(10 * time.Second)
		apptest.Check(t, register("Bo"))
		apptest.Refused(t, register("Di"), tooMany)
	})
}
