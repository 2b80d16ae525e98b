package access_test

import (
	"errors"
	"testing"

	"warren/internal/app/access"
)

func TestRights(t *testing.T) {
	var (
		guest      = access.Identity{ID: "1", Name: "BoldFox12"}
		ann        = access.Identity{ID: "2", Name: "Ann", Named: true}
		oneIsQuiet = []access.Class{{ID: "a"}, {ID: "b", NoChat: true}}
	)
	// Each error is what the right returns. nil means that the actor has the right.
	for name, test := range map[string]struct {
		actor                    access.Actor
		teach, edit, play, speak error
	}{
		"a visitor": {teach: access.ErrNotTeacher, edit: access.ErrGuest},
		"a guest":   {actor: access.Actor{Identity: guest}, teach: access.ErrNotTeacher, edit: access.ErrGuest},
		"a player":  {actor: access.Actor{Identity: ann}, teach: access.ErrNotTeacher},
		"a teacher": {actor: access.Actor{Teacher: "staff"}, edit: access.ErrGuest},
		"someone called Teacher": {
			actor: access.Actor{Identity: access.Identity{Name: "Teacher"}}, teach: access.ErrNotTeacher, edit: access.ErrGuest,
		},
		"shut out": {actor: access.Actor{Identity: ann, ShutOut: true}, teach: access.ErrNotTeacher, play: access.ErrShutOut},
		"muted":    {actor: access.Actor{Identity: ann, Muted: true}, teach: access.ErrNotTeacher, speak: access.ErrMuted},
		"chat off": {actor: access.Actor{Identity: ann, Classes: oneIsQuiet}, teach: access.ErrNotTeacher, speak: access.ErrChatOff},
		"muted, and chat off": {
			actor: access.Actor{Identity: ann, Muted: true, Classes: oneIsQuiet}, teach: access.ErrNotTeacher, speak: access.ErrChatOff,
		},
	} {
		check := func(right string, got, want error) {
			if !errors.Is(got, want) {
				t.Errorf("%s: %s returned %v, want %v", name, right, got, want)
			}
		}
		check("MayTeach", test.actor.MayTeach(), test.teach)
		check("MayEditAccount", test.actor.MayEditAccount(), test.edit)
		check("MayPlay", test.actor.MayPlay(), test.play)
		check("MaySpeak", test.actor.MaySpeak(), test.speak)
	}
}

func TestTheStrictestClassApplies(t *testing.T) {
	for _, test := range []struct {
		classes                  []access.Class
		hearsChat, hidesRankings bool
	}{
		{nil, true, false},
		{[]access.Class{{}, {}}, true, false},
		{[]access.Class{{}, {NoChat: true}}, false, false},
		{[]access.Class{{HideRankings: true}, {}}, true, true},
	} {
		actor := access.Actor{Classes: test.classes, Muted: true} // a mute affects neither
		if actor.HearsChat() != test.hearsChat || actor.HidesRankings() != test.hidesRankings {
			t.Errorf("in %+v, HearsChat is %t and HidesRankings is %t", test.classes, actor.HearsChat(), actor.HidesRankings())
		}
	}
}

func TestAMoveNeedsAnOpenServerAndNoPause(t *testing.T) {
	for want, actor := range map[error]access.Actor{nil: {Muted: true}, access.ErrPaused: {Paused: true}, access.ErrShutOut: {ShutOut: true}} {
		if err := actor.MayMove(); !errors.Is(err, want) {
			t.Errorf("%+v: MayMove returned %v, want %v", actor, err, want)
		}
	}
}
