package account

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/fair"
	"warren/internal/testkit/storetest"
	"warren/internal/text/safe"
)

func withAnn(t *testing.T) (a *Service, ann access.Identity, pass string) {
	t.Helper()
	a = New(storetest.New(t).Open(t), presence.NewRegistry(nil, nil))
	ann, pass, err := a.Register(t.Context(), "Ann", "key")
	if err != nil {
		t.Fatal(err)
	}
	return a, ann, pass
}

func TestThereIsAWordForEachByte(t *testing.T) {
	if distinct := slices.Compact(slices.Sorted(slices.Values(passWords))); len(distinct) != 256 || len(passWords) != 256 {
		t.Errorf("%d words, %d distinct", len(passWords), len(distinct))
	}
}

func TestAPassOpensItsNameHoweverItIsTyped(t *testing.T) {
	a, ann, pass := withAnn(t)
	for _, typed := range []string{pass, strings.ToUpper(pass), strings.ReplaceAll(pass, "-", " "), strings.ReplaceAll(pass, "-", "")} {
		if who, err := a.CheckPass(t.Context(), "aNN", typed); err != nil || who != ann {
			t.Errorf("%q: %v, error %v", typed, who, err)
		}
	}
	if _, _, err := a.Register(t.Context(), "АNN", ""); !errors.Is(err, errTaken) {
		t.Errorf("claiming a look-alike: %v", err)
	}
}

func TestAKeyOpensItsOwnNameOrAFreeOne(t *testing.T) {
	a, ann, _ := withAnn(t)
	if who, pass, err := a.CheckKey(t.Context(), "ann", Key{Fingerprint: "key"}); err != nil || who != ann || pass != "" {
		t.Errorf("her own key: %v, %q, error %v", who, pass, err)
	}
	if who, _, err := a.CheckKey(t.Context(), "ann", Key{Fingerprint: "other"}); !errors.As(err, new(safe.Error)) || who.Named {
		t.Errorf("another key: %v, error %v", who, err)
	}
	if who, pass, err := a.CheckKey(t.Context(), "Bo", Key{Fingerprint: "other"}); err != nil || who.Name != "Bo" || pass == "" {
		t.Errorf("a free name: %v, %q, error %v", who, pass, err)
	}
}

func TestANewPassEndsTheOldOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, ann, old := withAnn(t)
		_, pass, err := a.ReplacePass(t.Context(), access.Actor{Identity: ann})
		if err != nil {
			t.Fatal(err)
		}
		for typed, want := range map[[2]string]error{{"Ann", pass}: nil, {"Ann", old}: ErrWrongPass, {"Ann", ""}: ErrWrongPass, {"Bo", pass}: ErrWrongPass} {
			if _, err := a.CheckPass(t.Context(), typed[0], typed[1]); !errors.Is(err, want) {
				t.Errorf("%q: error %v, want %v", typed, err, want)
			}
		}
	})
}

func TestWrongGuessesAreSlowedAndTheOwnerGetsIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const connections, channels = 10, 5
		a, ann, pass := withAnn(t)
		start := time.Now()
		var guessers sync.WaitGroup
		for range connections {
			guesser := fair.NewConnection()
			for range channels {
				guessers.Go(func() {
					if _, err := a.CheckPass(fair.WithConnection(t.Context(), guesser), "Ann", "wrong"); !errors.Is(err, ErrWrongPass) || time.Since(start) < wrongGuessWait {
						t.Errorf("a wrong guess: %v after %v", err, time.Since(start))
					}
				})
			}
		}
		synctest.Wait()
		if who, err := a.CheckPass(t.Context(), "Ann", pass); err != nil || who != ann || time.Since(start) > connections*wrongGuessHold {
			t.Errorf("the owner: %v, error %v, after %v", who, err, time.Since(start))
		}
		guessers.Wait()
		if took := time.Since(start); took < connections*channels*wrongGuessHold {
			t.Errorf("all the guesses together took only %v", took)
		}
	})
}
