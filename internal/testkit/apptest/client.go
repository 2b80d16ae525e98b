package apptest

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"warren/internal/app"
	"warren/internal/app/account"
	"warren/internal/app/records"
	"warren/internal/app/room"
	"warren/internal/fair"
	"warren/internal/play/attempt"
)

// A Client is one connection. It stands in for the session that would own the
// [app.Player], except that the test must call ApplyOrders itself.
type Client struct {
	*app.Player
	// Context is cancelled when the connection ends.
	Context context.Context
	// Network is what limits are counted against.
	Network *fair.Connection
	// Pass is set by [Server.Student] and [Server.LogIn], and TeacherKey for a teacher.
	Pass, TeacherKey string
	// Game and Seat, if they are not nil, are saved when the client disconnects.
	Game *records.Solo
	Seat *app.Seat

	server *Server
	closed chan struct{} // closed by Disconnect
}

// Connect opens a connection. Any field of client may be left out.
func (s *Server) Connect(client app.Client) *Client {
	return s.ConnectOn(fair.NewConnection(), client)
}

// ConnectOn is like Connect, for one more SSH channel on a network connection.
func (s *Server) ConnectOn(network *fair.Connection, client app.Client) *Client {
	if client.Transport == "" {
		client.Transport = "ssh"
	}
	if client.Wake == nil {
		client.Wake = func() {}
	}
	if client.Idle == nil {
		client.Idle = func() time.Duration { return 0 }
	}
	if client.Log == nil {
		client.Log = slog.New(slog.NewTextHandler(s.Log, nil))
	}
	c := &Client{TeacherKey: client.TeacherKey, Network: network, server: s, closed: make(chan struct{})}
	c.Context, c.Player = s.Services.Connect(fair.WithConnection(s.tb.Context(), network), client)
	s.clients = append(s.clients, c)
	context.AfterFunc(c.Context, func() {
		select {
		case s.ended <- c:
		case <-c.closed:
		}
	})
	return c
}

// Disconnect does what a session does when its connection is lost: it saves the game,
// drops the seat and closes the player. It is safe to call more than once.
func (c *Client) Disconnect() {
	i := slices.Index(c.server.clients, c)
	if i < 0 {
		return
	}
	c.server.clients = slices.Delete(c.server.clients, i, i+1)
	if c.Game != nil {
		c.Game.Suspend(c.Context)
	}
	if c.Seat != nil {
		c.Seat.Drop(c.Context, room.LostConnection)
	}
	c.Close()
	close(c.closed)
}

// Ended returns the reason that the connection has ended, or nil if it is still open.
// If the services have just ended it, as after a kick, Ended disconnects it.
func (c *Client) Ended() error {
	reason := context.Cause(c.Context)
	if reason != nil {
		c.Disconnect()
	}
	return reason
}

// takingOver runs a call that may end the player's other connections and wait for them
// to close. It disconnects those clients meanwhile, as their own sessions would.
func (c *Client) takingOver(call func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		call()
	}()
	for {
		select {
		case ended := <-c.server.ended:
			if ended != c { // the call is still using c
				ended.Disconnect()
			}
		case <-done:
			return
		}
	}
}

// LoginByPass calls the player's method, and disconnects any client that it takes over.
func (c *Client) LoginByPass(ctx context.Context, name, pass string) (login app.Login, err error) {
	c.takingOver(func() { login, err = c.Player.LoginByPass(ctx, name, pass) })
	return login, err
}

// LoginByKey calls the player's method, and disconnects any client that it takes over.
func (c *Client) LoginByKey(ctx context.Context, name string, key account.Key) (login app.Login, err error) {
	c.takingOver(func() { login, err = c.Player.LoginByKey(ctx, name, key) })
	return login, err
}

// LoginByToken calls the player's method, and disconnects any client that it takes over.
func (c *Client) LoginByToken(ctx context.Context, token string) (err error) {
	c.takingOver(func() { err = c.Player.LoginByToken(ctx, token) })
	return err
}

// Resume calls the player's method, and disconnects any client that it takes over.
func (c *Client) Resume(ctx context.Context) (game *attempt.Attempt, err error) {
	c.takingOver(func() { game, err = c.Player.Resume(ctx) })
	return game, err
}
