// Package ui is the text front end, which SSH, telnet and the browser's play page share.
//
// Each package below this one has the screens and commands of one feature. They parse
// what the player types, call a service and print the result, and hold no rules. This
// package joins them into one table of commands, and runs a session for each connection.
package ui

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"warren/internal/app"
	"warren/internal/app/presence"
	"warren/internal/play/catalog"
	"warren/internal/play/render"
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

// Options are what a [Frontend] is built from.
type Options struct {
	Services *app.Services
	// Styles must have a row for each of Games.
	Games  catalog.Games
	Styles render.Styles
	// WebAddress is where the server's web pages are. It is empty if they are turned off.
	WebAddress string
	// Answered receives the time that each move took to answer. It must not block.
	Answered func(time.Duration)
	Log      *slog.Logger
}

// A Frontend serves every text session of one server.
type Frontend struct {
	options Options
	// These are built once, and shared by all sessions.
	commands []session.Command
	solo     *solo.Setup
}

// New builds the table of commands.
func New(options Options) (*Frontend, error) {
	if err := options.Styles.Check(options.Games.Kinds()...); err != nil {
		return nil, err
	}
	// Help lists the commands in this order.
	commands := slices.Concat(
		needingPlay(slices.Concat(
			bind(solo.Commands(options.Styles), func(c *connection) *solo.Screens { return c.solo }),
			audited(bind(rooms.Commands, func(c *connection) *rooms.Screens { return c.rooms })),
			bind(controls.InGroup("Playing", bots.Commands), func(c *connection) *bots.Screens { return c.bots }),
			bind(controls.InGroup("Records", player.RecordCommands), func(c *connection) *player.Screens { return c.account }),
			bind(controls.InGroup("Records", student.TaskCommands), func(c *connection) *student.Screens { return c.student }),
		)),
		bind(controls.InGroup("Records", student.ProgramCommands), func(c *connection) *student.Screens { return c.student }),
		audited(bind(controls.InGroup("Writing", player.PublishCommands), func(c *connection) *player.Screens { return c.account })),
		bind(controls.InGroup("Account", player.AccountCommands), func(c *connection) *player.Screens { return c.account }),
		bind(controls.InGroup("Account", student.EnrolCommands), func(c *connection) *student.Screens { return c.student }),
		openingWho(audited(bind(teacher.Commands(), func(c *connection) *teacher.Screens { return c.teacher }))),
	)
	if err := checkDistinct(commands); err != nil {
		return nil, err
	}
	return &Frontend{options: options, commands: commands, solo: solo.NewSetup(options.Games, options.Styles)}, nil
}

// checkDistinct returns an error if two commands have the same name or menu number,
// since the first would then hide the second.
func checkDistinct(commands []session.Command) error {
	for i, command := range commands {
		for _, earlier := range commands[:i] {
			if earlier.Name == command.Name || (command.Menu != 0 && earlier.Menu == command.Menu) {
				return fmt.Errorf("the commands %q and %q have the same name or menu number", earlier.Name, command.Name)
			}
		}
	}
	return nil
}

// bind gives one feature's commands that feature's screens, from whichever connection gives the command.
func bind[Screens any](commands []controls.Command[Screens], screens func(*connection) Screens) []session.Command {
	return controls.Bind(commands, func(s *session.Session) Screens { return screens(connectionOf(s)) })
}

// needingPlay makes commands refuse a player whom the server is closed to. The
// services refuse that player's games and moves. This also spares them the menus and
// lists that would lead only to such a refusal.
func needingPlay(commands []session.Command) []session.Command {
	for i, command := range commands {
		commands[i].Run = func(s *session.Session, args []string) error {
			if err := connectionOf(s).player.MayPlay(); err != nil {
				return err
			}
			return command.Run(s, args)
		}
	}
	return commands
}

// openingWho lets anyone give the who command. A teacher gets the teacher's listing, and others the players'.
func openingWho(commands []session.Command) []session.Command {
	who := &commands[slices.IndexFunc(commands, func(c session.Command) bool { return c.Name == "who" })]
	forTeachers := who.Run
	who.AllowedFor, who.Group = nil, "Meeting"
	who.Run = func(s *session.Session, args []string) error {
		c := connectionOf(s)
		if c.player.Actor().IsTeacher() {
			return forTeachers(s, args)
		}
		return controls.Explain(s, c.rooms.Who(s, args))
	}
	return commands
}

// audited records commands in the audit log whenever a teacher gives them.
func audited(commands []session.Command) []session.Command {
	for i, command := range commands {
		commands[i].Run = func(s *session.Session, args []string) error {
			p := connectionOf(s).player
			actor := p.Actor() // taken first, in case the teacher's key is removed meanwhile
			err := command.Run(s, args)
			if err != nil || !teacher.IsPoll(append([]string{command.Name}, args...)) {
				p.Audit(actor, command.Name, strings.Join(args, " "), err)
			}
			return err
		}
	}
	return commands
}

// isOneCommand reports whether a remote command ends the session when it is done. The
// command "plain" does not: it goes on to the main menu.
func isOneCommand(command string) bool {
	words := strings.Fields(command)
	return len(words) > 0 && !strings.EqualFold(words[0], "plain")
}

// Handle runs one client's session, and returns its exit status. It is a [term.Handler].
func (f *Frontend) Handle(ctx context.Context, conn *term.Conn, client term.Client) int {
	log := f.options.Log.With("transport", client.Transport, "address", client.Address)
	level := slog.LevelInfo
	if client.AsTeacher && teacher.IsPoll(strings.Fields(client.Command)) {
		level = slog.LevelDebug
	}
	log.Log(ctx, level, "session began")

	appClient := app.Client{
		Client:   presence.Client{Transport: client.Transport, OneCommand: isOneCommand(client.Command), Wake: conn.Wake, Idle: conn.Idle},
		Remember: client.Remember,
		Identify: client.Identify,
		Offline:  client.Offline,
		Log:      log,
	}
	if client.AsTeacher {
		appClient.TeacherKey = client.Key
	}
	ctx, p := f.options.Services.Connect(ctx, appClient)
	defer p.Close()
	defer conn.EndWith(ctx)()

	c := f.newConnection(p, client)
	ctx = controls.WithWebAddress(controls.WithLog(ctx, log), f.options.WebAddress)
	ctx = controls.WithForms(ctx, conn)
	status := session.Run(withConnection(ctx, c), conn, session.Options{
		Commands:  func() []session.Command { return f.commands },
		Command:   client.Command,
		Begin:     c.begin,
		Banner:    c.banner,
		Choices:   c.account.MenuChoices,
		Otherwise: c.solo.PlayByName,
		Complete:  c.complete,
		Update:    c.update,
		Paused:    p.Paused,
		Answered:  f.options.Answered,
		Log:       log,
	})
	log.Log(ctx, level, "session ended", "status", status)
	return status
}
