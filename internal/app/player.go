package app

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"warren/internal/app/access"
	"warren/internal/app/account"
	"warren/internal/app/audit"
	"warren/internal/app/presence"
	"warren/internal/app/records"
)

// A Client describes a new connection to the services.
type Client struct {
	presence.Client
	// TeacherKey is the fingerprint of the SSH key with which the client logged in
	// as a teacher. It is empty for anyone else.
	TeacherKey string
	// Remember is set for a browser. It receives a token that logs in as the
	// current player, or "" when the browser must forget its token.
	Remember func(token string)
	// Identify is set for a browser. It receives the current player's name.
	Identify func(name string, guest bool)
	// Offline is set for a browser, whose session outlasts its link. It returns the total
	// length of the breaks in the link that have ended.
	Offline func() time.Duration
	// Log has attributes that identify the connection.
	Log *slog.Logger
}

// A Player is one connection's state in the services: who is using it, the games
// that they have played as a guest, and their seat. It calls the services with the
// right actor, and keeps them all in step when that actor changes.
//
// A Player belongs to its connection's goroutine.
type Player struct {
	services   *Services
	client     Client
	connection *presence.Connection
	recorder   *records.Recorder

	// current holds the identity and classes. Actor adds the parts that other
	// goroutines can change.
	current access.Actor
	// token is the last one that a browser was given. It is empty for a guest.
	token string
	// heldLevels names the held levels that the player could play in a room when last read.
	heldLevels []string
	// wasPaused and wasMuted are the player's state at the last call of ApplyOrders.
	wasPaused, wasMuted bool
	// retryReload is when to read the player again after a failure. It is zero if none has failed.
	retryReload time.Time
	// seats usually has at most one seat. It has two for a moment when the player
	// goes from one room to another.
	seats []*Seat
	// keptRoom is the code of the room that the player last stepped out of, if they have
	// taken a seat in no other since.
	keptRoom string
	// lastSpeaker is the ID of whoever chatted last on this connection.
	lastSpeaker string
	// away is as last given to SetAway.
	away bool
}

// Connect registers a new connection, which starts as a guest or as a teacher. The
// returned context is cancelled if the connection must end, as after a kick, and
// its cause is the reason to show. Call [Player.Close] when the session has ended.
func (s *Services) Connect(ctx context.Context, client Client) (context.Context, *Player) {
	ctx, connection := s.presence.Connect(ctx, client.Client)
	p := &Player{
		services: s, client: client, connection: connection,
		recorder: s.Records.NewRecorder(connection, client.Log),
	}
	p.becomeGuestOrTeacher(ctx)
	return ctx, p
}

// Close removes the connection from the server. Save any game first.
func (p *Player) Close() { p.connection.Close() }

// Actor returns who is using the connection, with their rights at this moment.
func (p *Player) Actor() access.Actor {
	actor := p.status()
	// A key that has passed to another teacher gives nothing to a connection that was opened before.
	if teacher := p.asTeacher(); teacher.ID == actor.ID {
		actor.Teacher, actor.OwnClassesOnly, actor.Reach = teacher.Teacher, teacher.OwnClassesOnly, teacher.Reach
	}
	return actor
}

// status is like Actor, but leaves out a teacher's rights, and so never reads the
// teachers file. It is cheap enough to call for every move.
func (p *Player) status() access.Actor {
	actor := p.current
	actor.Muted, actor.Paused, actor.ShutOut = p.connection.Muted(), p.connection.Paused(), p.connection.ShutOut()
	return actor
}

// MayPlay returns an error if the server is closed to the player.
func (p *Player) MayPlay() error { return p.status().MayPlay() }

// MayMove returns an error if the player is paused, or the server is closed to them.
//
// A pause counts only once [Player.ApplyOrders] has reported it. A front end holds
// input back from then on, and a move that it had read just before is not lost.
func (p *Player) MayMove() error {
	actor := p.status()
	actor.Paused = actor.Paused && p.wasPaused
	return actor.MayMove()
}

// Audit records a command in the audit log, if the actor who gave it is a teacher.
func (p *Player) Audit(actor access.Actor, command, arguments string, err error) {
	if actor.IsTeacher() {
		audit.New(p.client.Log).Record(actor.Teacher, command, arguments, err)
	}
}

// asTeacher returns the teacher who is connected, or the zero actor.
func (p *Player) asTeacher() access.Actor {
	if p.client.TeacherKey == "" {
		return access.Actor{}
	}
	return p.services.Teacher(p.client.TeacherKey)
}

// IsGuest reports whether the player has no stored name.
func (p *Player) IsGuest() bool { return !p.current.Named }

// Paused reports whether a teacher has paused the player.
func (p *Player) Paused() bool { return p.connection.Paused() }

// PausedFor returns the total length of the pauses that have ended on this connection.
func (p *Player) PausedFor() time.Duration { return p.connection.PausedFor() }

// OfflineFor returns the total length of the breaks in this connection's link that have ended.
func (p *Player) OfflineFor() time.Duration {
	if p.client.Offline == nil {
		return 0
	}
	return p.client.Offline()
}

// becomeGuestOrTeacher makes the player a new guest, or the teacher whose key they have.
func (p *Player) becomeGuestOrTeacher(ctx context.Context) {
	who := account.NewGuest()
	if teacher := p.asTeacher(); teacher.IsTeacher() {
		who = teacher.Identity
	}
	p.heldLevels = nil
	p.setActor(ctx, access.Actor{Identity: who})
}

// setActor changes who is using the connection, and tells the registry and any room.
func (p *Player) setActor(ctx context.Context, actor access.Actor) {
	previous := p.current
	p.current = actor
	p.connection.SetPerson(presence.Person{
		ID: actor.ID, Name: actor.Name, Named: actor.Named, Teacher: p.asTeacher().IsTeacher(), Classes: actor.ClassIDs(),
		HidesRankings: actor.HidesRankings(),
	})
	if tookName := !previous.Named && actor.Named; previous.ID != actor.ID && !tookName {
		p.keptRoom = "" // that seat is not for whoever uses the connection next
	}
	if len(p.seats) > 0 || p.keptRoom != "" {
		p.readHeldLevels(ctx)
		p.updateSeats()
	}
	if p.keptRoom != "" {
		p.services.Rooms.UpdateKeptSeat(p.keptRoom, previous.ID, p.member(AsPlayer))
	}
}

func (p *Player) updateSeats() {
	for _, seat := range p.seats {
		seat.UpdateMember(p.member(AsPlayer))
	}
}

// logFailure logs an error that the player need not hear about. It ignores one that
// happened only because the connection has ended.
func (p *Player) logFailure(ctx context.Context, message string, err error) {
	if ctx.Err() == nil && !errors.Is(err, context.Canceled) {
		p.client.Log.Error(message, "player", p.current.Name, "cause", err)
	}
}
