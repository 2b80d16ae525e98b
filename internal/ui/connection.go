package ui

import (
	"context"

	"warren/internal/app"
	"warren/internal/text/styled"
	"warren/internal/transport/term"
	"warren/internal/ui/bots"
	"warren/internal/ui/controls"
	"warren/internal/ui/player"
	"warren/internal/ui/rooms"
	"warren/internal/ui/solo"
	"warren/internal/ui/student"
	"warren/internal/ui/teacher"
	"warren/session"
)

// A connection holds one session's player, and its screens for each feature.
type connection struct {
	player *app.Player
	client term.Client

	solo    *solo.Screens
	rooms   *rooms.Screens
	bots    *bots.Screens
	account *player.Screens
	student *student.Screens
	teacher *teacher.Screens
}

func (f *Frontend) newConnection(p *app.Player, client term.Client) *connection {
	o := f.options
	alone, together, tasks := solo.New(p, f.solo), rooms.New(o.Services, p, o.Games, o.Styles, client.RememberSeat), student.New(o.Services, p)
	teaching := teacher.New(o.Services, p, o.Styles)
	return &connection{
		player: p, client: client,
		solo: alone, rooms: together, student: tasks,
		bots:    bots.New(p, p, o.Styles),
		teacher: teaching,
		account: player.New(player.Options{
			Services: o.Services, Player: p, Client: client, Styles: o.Styles,
			Solo: alone, Reminders: []player.Reminder{together.Reminders, tasks.Reminders, teaching.Reminders}, OnNewPass: together.ShowPass,
		}),
	}
}

// A shared command is given only the session, so the session's context carries the connection.
type connectionKey struct{}

func withConnection(ctx context.Context, c *connection) context.Context {
	return context.WithValue(ctx, connectionKey{}, c)
}

func connectionOf(s *session.Session) *connection {
	return s.Context().Value(connectionKey{}).(*connection)
}

// begin logs the player in, and puts a browser back in the seat that its last session had.
func (c *connection) begin(s *session.Session) error {
	if c.client.Seat != "" {
		c.rooms.ReturnTo(s, c.client.Seat)
	}
	return c.account.Begin(s)
}

// banner returns the lines below the main menu.
func (c *connection) banner(s *session.Session) []styled.Line {
	return append([]styled.Line{c.rooms.Census()}, c.account.Banner(s)...)
}

// complete offers no level to a player whom the server is closed to.
func (c *connection) complete(s *session.Session, placeholder string) []string {
	if c.player.MayPlay() != nil {
		return nil
	}
	return c.solo.Complete(s, placeholder)
}

// update shows what teachers have done. It runs whenever the session is woken,
// whatever screen the player is on.
func (c *connection) update(s *session.Session) {
	if c.client.Away != nil {
		c.player.SetAway(c.client.Away())
	}
	c.rooms.Update(s)
	for _, notice := range c.player.ApplyOrders(s.Context()) {
		switch notice.Kind {
		case app.Announced:
			s.Notify(styled.Text(styled.Title, "Teacher: ").And(styled.Warning, notice.Text))
		case app.Told:
			s.Notify(styled.Text(styled.Hint, notice.Text))
		case app.Renamed:
			s.Notify(styled.Textf(styled.Warning, "A teacher has changed your name to %s. Your pass is the same.", notice.Text))
		case app.Pulled:
			c.rooms.FollowPull(s, notice.Text)
		case app.Called:
			s.Notify(styled.Textf(styled.Warning, "A teacher has called you to another room. When you are done here, type join %s", notice.Text).Offering("join " + notice.Text))
		case app.Paused:
			if !c.solo.ShowsPause() && !c.rooms.ShowsPause() {
				s.Notify(controls.PauseLine(s, notice.Text))
			}
		case app.Unpaused:
			s.Notify(controls.PauseIsOver)
		}
	}
	if err := c.player.MayPlay(); err != nil && s.InGame() {
		s.Notify(styled.Text(styled.Warning, controls.Explain(s, err).Error()))
		s.Home()
	}
}
