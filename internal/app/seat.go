package app

import (
	"cmp"
	"context"
	"slices"
	"time"

	"warren/games"
	"warren/internal/app/chatlog"
	"warren/internal/app/records"
	"warren/internal/app/room"
	"warren/internal/fair"
	"warren/internal/play/attempt"
)

// A Seat is a player's place in a room. It adds to [room.Seat] the rules that a room
// cannot apply itself: saving the player's races, and whether they may chat.
type Seat struct {
	*room.Seat
	player *Player

	// unsaved is the player's race as of their last move, until it is saved. savedID
	// is the ID of the last race that was saved.
	unsaved attempt.Record
	savedID string
}

// addSeat takes the result of asking the hub for a seat.
func (p *Player) addSeat(inRoom *room.Seat, err error) (*Seat, error) {
	if err != nil {
		return nil, err
	}
	seat := &Seat{Seat: inRoom, player: p}
	if record, racing := inRoom.Record(); racing && len(record.Journal) > 0 {
		// The player made these moves on an earlier connection, whose node may
		// have stopped before saving them. Saving a game twice is harmless.
		seat.unsaved = record
	}
	if p.away { // they have been pulled in
		seat.SetAway(true)
	}
	// One connection must not hold many rooms open. A visit to the lobby costs no seat.
	if p.keptRoom != "" && p.keptRoom != seat.Snapshot.Code && seat.Meeting() != room.Lobby {
		p.services.Rooms.LeaveKeptSeat(p.keptRoom, p.current.ID)
		p.keptRoom = ""
	}
	p.noteLook(forTeacher(context.Background()), seat.Course().Entry)
	p.seats = append(p.seats, seat)
	p.announceRoom()
	return seat, nil
}

// A Move is the result of [Seat.Move].
type Move struct {
	// If Wait is not 0, the action was not played. Try it again after that long.
	Wait    time.Duration
	Outcome games.Outcome
	// Receipt is set if the action ended the player's race.
	Receipt records.Receipt
}

// Move plays an action. If that ends the player's race, Move saves the race before it returns.
func (s *Seat) Move(ctx context.Context, action games.Action) (Move, error) {
	// The room itself makes a paused player's move wait.
	if err := s.player.MayPlay(); err != nil {
		return Move{}, err
	}
	outcome, wait, err := s.Seat.Move(action)
	move := Move{Wait: wait, Outcome: outcome}
	game := s.Game()
	if err != nil || wait > 0 || game == nil {
		return move, err
	}
	if !outcome.Refused() && s.player.IsGuest() {
		game.MarkAsGuest()
	}
	record := game.Record()
	s.unsaved = record
	if record.Status == games.Playing {
		s.player.Checkpoint(record)
	} else {
		move.Receipt = s.SaveRace(ctx)
	}
	return move, nil
}

// FollowRound saves the player's last race once it is over, and lets teachers see the one that
// is on. Call it whenever [Seat.Refresh] brings a new round or phase.
func (s *Seat) FollowRound(ctx context.Context) (receipt records.Receipt) {
	s.player.noteLook(ctx, s.Course().Entry) // the host may have chosen another level
	current, racing := s.Record()
	isOn := racing && current.Status == games.Playing && s.Snapshot.Phase == room.Racing
	if !isOn || current.ID != s.unsaved.ID {
		receipt = s.SaveRace(ctx)
	}
	if isOn {
		s.unsaved = current
		s.player.Checkpoint(current)
	}
	return receipt
}

// SaveRace saves the player's race as it was after their last move, unless it is saved already.
func (s *Seat) SaveRace(ctx context.Context) records.Receipt {
	record := s.unsaved
	s.unsaved = attempt.Record{}
	if record.ID == "" || record.ID == s.savedID {
		return records.Receipt{}
	}
	s.savedID = record.ID
	return s.player.Save(ctx, records.Final(record))
}

// Leave saves the player's race, and gives the seat up.
func (s *Seat) Leave(ctx context.Context) records.Receipt {
	defer s.Seat.Leave()
	return s.release(ctx)
}

// Drop saves the player's race, and has the room keep the seat for a while. Call it
// instead of Leave when the player has not asked to leave.
func (s *Seat) Drop(ctx context.Context, why room.Absence) records.Receipt {
	defer s.Seat.Drop(why)
	if why == room.SteppedOut && !s.IsOwnRoom() {
		s.player.keptRoom = s.Snapshot.Code
	}
	return s.release(ctx)
}

func (s *Seat) release(ctx context.Context) records.Receipt {
	s.player.seats = slices.DeleteFunc(s.player.seats, func(each *Seat) bool { return each == s })
	s.player.announceRoom()
	return s.SaveRace(ctx)
}

// Start begins a round, for the host. The zero course means the same one as before, or a new
// random level if that one was random.
func (s *Seat) Start(ctx context.Context, course room.Course) (err error) {
	if random := s.Snapshot.NextLevel(); course.Name == "" && random != "" {
		if course, err = s.player.FindCourse(ctx, random); err != nil {
			return err
		}
	}
	if s.player.Actor().IsTeacher() {
		course.OpenTo = s.Snapshot.Settings.Class
	}
	return s.asHost().Start(course)
}

// End stops the round, for the host.
func (s *Seat) End() error { return s.asHost().End() }

// Set changes some of the room's settings, for the host.
func (s *Seat) Set(change room.Change) error { return s.asHost().Set(change) }

// PickTarget makes the player who has a name the target of the next chase, for the host.
func (s *Seat) PickTarget(name string) error { return s.asHost().PickTarget(name) }

// Paused reports whether a teacher has paused the seat's player.
func (s *Seat) Paused() bool { return s.player.Paused() }

// Remove sends the member who has a name out of the room, for the host.
func (s *Seat) Remove(name string) error { return s.asHost().Remove(name) }

// asHost returns the seat, ready for one of the host's commands. A teacher may give those, so
// the room must first hear if this one has lost their key or a class.
func (s *Seat) asHost() *room.Seat {
	if s.player.client.TeacherKey != "" {
		s.UpdateMember(s.player.member(AsPlayer))
	}
	return s.Seat
}

// IsOwnRoom reports whether the player is the teacher who opened the room.
func (s *Seat) IsOwnRoom() bool { return s.Snapshot.Owner == s.player.current.ID }

// MayRun reports whether the player may give the host's commands.
func (s *Seat) MayRun() bool {
	return s.Meeting() == "" && (s.IsHost() || s.Snapshot.IsOverseenBy(s.player.member(AsPlayer)))
}

// checkClass returns an error if the player is a teacher who no longer reaches the room's class.
func (s *Seat) checkClass() error {
	if actor := s.player.Actor(); actor.OwnClassesOnly {
		return actor.MayTeachClassOrAll(s.Snapshot.Settings.Class)
	}
	return nil
}

// chatPace limits each connection, whatever rooms it goes to and whoever logs in on it.
var chatPace = fair.NewPace(room.ChatRate)

// MaySpeak returns an error if the player may not chat in this room.
func (s *Seat) MaySpeak() error {
	if s.Meeting() != "" {
		return s.player.Actor().MaySpeakToStrangers()
	}
	return s.player.Actor().MaySpeak()
}

// Say sends a chat message, if the player may speak, and logs it for teachers. Chat goes on
// even if the log cannot be written.
func (s *Seat) Say(ctx context.Context, text string) error {
	p := s.player
	actor := p.Actor()
	if err := cmp.Or(s.MaySpeak(), s.checkMeeting(ctx), s.checkClass()); err != nil {
		return err
	}
	if err := chatPace.Try(ctx, room.ErrTooFast, func() error { return s.Seat.Say(text) }); err != nil {
		return err
	}
	p.lastSpeaker = actor.ID
	place := chatlog.Place{Code: s.Snapshot.Code, ClassID: s.Snapshot.Settings.Class}
	if err := p.services.Chat.Add(ctx, actor, place, room.FilterChat(text)); err != nil {
		p.logFailure(ctx, "cannot log a chat message", err)
	}
	return nil
}

// HasSpoken reports whether the player has chatted on this connection, as who they are now.
func (p *Player) HasSpoken() bool { return p.lastSpeaker == p.current.ID }

// Refresh reads the room's latest snapshot, and returns the new events that the
// player may hear. An error means that the seat is lost, and says why.
func (s *Seat) Refresh() ([]room.Event, error) {
	if err := cmp.Or(s.checkMeeting(context.Background()), s.checkClass()); err != nil {
		return nil, err
	}
	events, err := s.Seat.Refresh()
	return slices.DeleteFunc(slices.Clone(events), func(event room.Event) bool { return !s.hears(event) }), err
}

// LatestEvents yields the room's events that the player may hear, newest first.
func (s *Seat) LatestEvents(yield func(room.Event) bool) {
	for _, event := range slices.Backward(s.Snapshot.Events) {
		if s.hears(event) && !yield(event) {
			return
		}
	}
}

// HearsChat reports whether the seat is shown what people say. Nothing else decides which events it is shown.
func (s *Seat) HearsChat() bool { return s.player.current.HearsChat() }

func (s *Seat) hears(event room.Event) bool { return event.From == "" || s.HearsChat() }
