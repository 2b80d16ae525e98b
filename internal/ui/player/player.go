// Package player has the commands that concern who a player is and what they have
// played: names, passes and keys, and resuming, scores and replays.
package player

import (
	"warren/internal/app"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/transport/term"
	"warren/internal/ui/controls"
	"warren/internal/ui/solo"
	"warren/session"
)

// A Reminder returns lines that tell a player about something that is waiting for
// them, such as a task or a seat.
type Reminder func(*session.Session) []styled.Line

// Options are what one connection's [Screens] are built from.
type Options struct {
	Services *app.Services
	Player   *app.Player
	// Client holds the credentials that came with the connection.
	Client term.Client
	Styles render.Styles
	// Solo plays a game that is resumed.
	Solo *solo.Screens
	// Reminders are shown on the main menu and after logging in.
	Reminders []Reminder
	// OnNewPass is told of each pass that a command gives, so that another screen can keep it in view.
	OnNewPass func(name, pass string)
}

// Screens are one connection's screens for its player's account and records.
type Screens struct {
	services  *app.Services
	player    *app.Player
	client    term.Client
	styles    render.Styles
	solo      *solo.Screens
	reminders []Reminder
	onNewPass func(name, pass string)
}

// New returns the screens for one player.
func New(o Options) *Screens {
	return &Screens{services: o.Services, player: o.Player, client: o.Client, styles: o.Styles, solo: o.Solo, reminders: o.Reminders, onNewPass: o.OnNewPass}
}

// The commands are in two lists because a closed server refuses only the first:
// logging in is the way in.
var (
	RecordCommands = []controls.Command[*Screens]{
		{Name: "resume", Summary: "Go on with your unfinished game", Run: (*Screens).resume},
		{Name: "scores", Args: "LEVEL [--json]", Summary: "Show a level's best players", Run: (*Screens).scores},
		{Name: "games", Args: "[--json]", Summary: "List your latest games, with their replays", Run: (*Screens).listGames},
		{Name: "replay", Args: "ID", Summary: "Watch a recorded game", Run: (*Screens).replay},
	}
	AccountCommands = []controls.Command[*Screens]{
		{Name: "name", Args: "NAME", Summary: "Keep a name, and your games with it", Run: (*Screens).register},
		{Name: "login", Args: "NAME PASS", Secret: "PASS", Summary: "Come back to your name", Run: (*Screens).login},
		{Name: "logout", Summary: "Leave a shared machine to the next player", Run: (*Screens).logout},
		{Name: "newpass", Summary: "Get a new pass in place of your old one", Run: (*Screens).newPass},
		{Name: "key", Args: "[add|remove] [KEY]", Summary: "List or change the SSH keys that need no pass", Run: (*Screens).key},
	}
)

// Banner returns the lines of the main menu that say who is playing, and what is
// waiting for them.
func (sc *Screens) Banner(s *session.Session) []styled.Line {
	actor := sc.player.Actor()
	if actor.IsTeacher() {
		return append([]styled.Line{styled.Text(styled.Normal, "You are a teacher. Type who, class or help.")}, sc.allReminders(s)...)
	}
	youAre := styled.Text(styled.Normal, "You are ").And(styled.Title, actor.Name)
	var lines []styled.Line
	switch {
	case actor.Named:
		lines = append(lines, youAre.And(styled.Normal, "."))
	case s.CanTap(): // the page has a form for names
		lines = append(lines, youAre.And(styled.Normal, ", a guest."))
	default:
		lines = append(lines, youAre.And(styled.Normal, ", a guest."),
			styled.Text(styled.Key, "name NAME").And(styled.Normal, " keeps your games; ").
				And(styled.Key, "login NAME PASS").And(styled.Normal, " brings them back."))
	}
	if err := actor.MayPlay(); err != nil {
		lines = append(lines, styled.Text(styled.Warning, err.Error()))
	}
	return append(lines, sc.allReminders(s)...)
}

// MenuChoices returns the buttons of the main menu for the listings that this player has.
func (sc *Screens) MenuChoices(*session.Session) []styled.Choice {
	actor := sc.player.Actor()
	var choices []styled.Choice
	more := []styled.Choice{{Label: "Players", Input: "who"}, {Label: "Scores", Input: "scores"}}
	if len(actor.Classes) > 0 {
		choices = append(choices, styled.Choice{Label: "Tasks", Input: "tasks"})
	}
	if actor.Named {
		more = append(more,
			styled.Choice{Label: "My games", Input: "games"}, styled.Choice{Label: "My levels", Input: "published"},
			styled.Choice{Label: "Make a level", Input: "publish"}, styled.Choice{Label: "Join a class", Input: "enrol"})
	}
	return append(choices, styled.Choice{Label: "Levels", Input: "levels"}, styled.Choice{Label: "More", More: more})
}

func (sc *Screens) allReminders(s *session.Session) []styled.Line {
	var lines []styled.Line
	if game, found := sc.player.Unfinished(s.Context()); found {
		lines = append(lines, controls.Suggestion(s, "You left "+game.Level+" unfinished after "+render.Count(game.Moves, "move")+".", "resume", "go on"))
	}
	for _, reminder := range sc.reminders {
		lines = append(lines, reminder(s)...)
	}
	return lines
}

func (sc *Screens) resume(s *session.Session, _ []string) error {
	game, err := sc.player.Resume(s.Context())
	if err == nil {
		sc.solo.Play(s, game)
	}
	return err
}
