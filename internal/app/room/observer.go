package room

import (
	"context"
	"errors"

	"warren/internal/play/attempt"
)

// An Observer follows a room without a seat, as the projector does. Players can
// see the projector, so an observer learns no more than they do, unless the host reveals a chase. Anyone with the code can
// be an observer, so it learns nothing about a held or unapproved level.
type Observer struct {
	link Link
	stop func()
	// team is a copy of a team's game in the round that scene is from.
	scene Scene
	team  teamCopy
}

// A Scene holds the parts of a round that are too large to put in every snapshot.
type Scene struct {
	Round int
	Phase Phase
	// Course is zero for a held level.
	Course Course
	// Games holds the players' games once a race has finished.
	Games []attempt.Record
}

// Observe follows a room until [Observer.Stop] is called.
func (h *Hub) Observe(ctx context.Context, code string, wake func()) (*Observer, error) {
	link, err := h.find(code)
	if err == nil && link.Snapshot(false).Settings.Meeting != "" { // it would show who is there to anyone
		err = ErrNoRoom
	}
	if errors.Is(err, ErrNoRoom) {
		DelayRefusal(ctx)
	}
	if err != nil {
		return nil, err
	}
	return &Observer{link: link, stop: link.Subscribe(wake)}, nil
}

// Snapshot returns the latest snapshot for players. It has no positions while the round is
// paused. In a chase it has them only if the host has turned Reveal on, and then it has the
// target's too.
func (o *Observer) Snapshot() *Snapshot {
	snapshot := *o.link.Snapshot(false)
	if snapshot.Chase {
		// One snapshot must decide all of this, so the one for watchers replaces the first.
		snapshot = *o.link.Snapshot(true)
		if !snapshot.Chase || !snapshot.Settings.Reveal {
			snapshot.Crowds = nil
		}
	}
	if snapshot.Paused {
		snapshot.Crowds = nil
	}
	if snapshot.Secrecy.hides(snapshot.Level) {
		snapshot.Level, snapshot.Kind, snapshot.Crowds = heldLevelLabel, "", nil
	}
	return &snapshot
}

// Scene returns the current scene, which may be newer than the latest snapshot.
// It is zero once the room has closed.
func (o *Observer) Scene() Scene { return o.link.Do(Command{Verb: survey}).Scene }

// Stop ends the observer's subscription.
func (o *Observer) Stop() { o.stop() }

func (r *room) scene() Scene {
	scene := Scene{Round: r.number, Phase: r.phase}
	if r.course.hides(r.course.Name) {
		return scene
	}
	scene.Course = r.course
	if r.phase != Finished {
		return scene
	}
	for _, s := range r.seats {
		if game := r.own(s).Game; game.ID != "" {
			scene.Games = append(scene.Games, game)
		}
	}
	return scene
}
