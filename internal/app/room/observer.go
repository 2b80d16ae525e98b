package room

import "warren/internal/play/attempt"

// An Observer follows a room without a seat in it, and knows no more than its racers.
type Observer struct {
	link Link
	stop func()
}

// A Scene is the part of a round that is too large for every snapshot.
type Scene struct {
	Round  int
	Phase  Phase
	Course Course
	// Games are given once the round has finished.
	Games []attempt.Record
}

// Observe follows a room until Stop. wake is called after each snapshot, and must not block.
func (h *Hub) Observe(code string, wake func()) (*Observer, error) {
	l, err := h.find(code)
	if err != nil {
		return nil, err
	}
	return &Observer{link: l, stop: l.Listen(wake)}, nil
}

// Snapshot is the newest that the players have.
func (o *Observer) Snapshot() *Snapshot { return o.link.Snapshot(false) }

// Scene may be ahead of the snapshot. It is zero once the room has closed.
func (o *Observer) Scene() Scene { return o.link.Do(Command{Verb: survey}).Scene }

// Stop ends the wakes.
func (o *Observer) Stop() { o.stop() }

func (r *room) scene() Scene {
	scene := Scene{Round: r.number, Phase: r.phase, Course: r.course}
	for _, s := range r.seats {
		if r.phase == Finished && s.game != nil {
			scene.Games = append(scene.Games, s.game.Record())
		}
	}
	return scene
}
