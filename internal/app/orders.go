package app

import (
	"context"
	"errors"
	"time"

	"warren/internal/app/presence"
	"warren/internal/app/school"
	"warren/internal/fair"
	"warren/internal/text/safe"
)

// A Notice is something that a teacher has done, which the front end must show or act on.
type Notice struct {
	Kind NoticeKind
	Text string
}

// NoticeKind says what a notice is about.
type NoticeKind int

// The kinds of notice.
const (
	// Announced has the teacher's message as its text.
	Announced NoticeKind = iota + 1
	// Renamed has the player's new name as its text.
	Renamed
	// Pulled has the code of a room as its text. Pass it to [Player.FollowPull].
	Pulled
	// Called has the code of a room as its text. The player's class has been pulled into
	// it, but the player is in a round that they must not be pulled out of.
	Called
	// Paused has [Player.PauseNotice] as its text. It is sent again if the player stays
	// paused while another of their pauses begins or ends.
	Paused
	// Unpaused says that the last of the player's pauses has ended.
	Unpaused
	// Told has news about a published level or a mark as its text.
	Told
)

// ApplyOrders carries out the orders that teachers have sent to this connection, and
// returns the notices that result. Call it whenever the connection is woken.
func (p *Player) ApplyOrders(ctx context.Context) []Notice {
	orders := p.connection.TakeOrders()
	if !p.retryReload.IsZero() && !time.Now().Before(p.retryReload) {
		orders = append(orders, presence.Order{Kind: presence.Reload})
	}
	var notices []Notice
	for _, order := range orders {
		switch order.Kind {
		case presence.Announce:
			notices = append(notices, Notice{Announced, order.Text})
		case presence.Tell, presence.TellTeachers:
			concerned := order.Kind == presence.Tell || p.Actor().ReachesPlayer(order.From)
			if concerned && !p.client.OneCommand { // a script would not expect it
				notices = append(notices, Notice{Told, order.Text})
			}
		case presence.Reload:
			name := p.current.Name
			p.reload(forTeacher(ctx))
			if p.current.Name != name {
				notices = append(notices, Notice{Renamed, p.current.Name})
			}
		case presence.Pull:
			notices = append(notices, p.answerPull(order)...)
		}
	}
	if muted := p.connection.Muted(); muted != p.wasMuted {
		p.wasMuted = muted
		p.updateSeats()
	}
	if notice, changed := p.followPauses(); changed {
		notices = append(notices, notice)
	}
	return notices
}

// forTeacher returns a context for carrying out a teacher's order. That work does not count
// against the client's limits, and is done even while the client is away.
func forTeacher(ctx context.Context) context.Context {
	return fair.WithConnection(ctx, fair.NewConnection())
}

// reloadRetryWait is long enough that a database which is down does not keep a session waiting.
const reloadRetryWait = 10 * time.Second

// reload reads a named player's name, mute and classes again. It ends the connection if
// the player has been banned or deleted, or has a new pass. If the database fails,
// ApplyOrders tries again later.
func (p *Player) reload(ctx context.Context) {
	p.retryReload = time.Time{}
	if !p.current.Named {
		return
	}
	actor, err := p.services.Accounts.Load(ctx, p.current.Identity)
	if reason, refused := safe.As(err); refused && !errors.Is(err, fair.ErrBusy) {
		p.connection.End(reason)
	} else if err != nil {
		p.logFailure(ctx, "cannot read a player's status", err)
		p.retryReload = time.Now().Add(reloadRetryWait)
		time.AfterFunc(reloadRetryWait, p.client.Wake)
	} else {
		// This never unmutes, because what it read may be older than a mute that has just arrived.
		if actor.Muted {
			p.connection.SetMuted(actor.ID, true)
		}
		p.setActor(ctx, actor)
		p.updateToken()
	}
}

// Enrol puts the player into the class that has an enrol code.
func (p *Player) Enrol(ctx context.Context, code string) (school.Enrolment, error) {
	enrolment, err := p.services.School.Enrol(ctx, p.Actor(), code)
	if err != nil {
		return enrolment, err
	}
	if !enrolment.Already {
		p.client.Log.Info("player enrolled", "player", p.current.Name, "class", enrolment.ClassName)
	}
	p.reload(ctx)
	return enrolment, nil
}
