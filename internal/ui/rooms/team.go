package rooms

import (
	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/render"
	"warren/internal/play/team"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// This file has what a room's screen shows and takes when the room plays together.

// sightsOnPage is how many of the latest sights a page keeps.
const sightsOnPage = 3

// teamNews holds what a player in a team has been told.
type teamNews struct {
	// sights are what a player who has a page has seen the others do, since their own last action.
	sights []string
	// advice and receipt are the last that were printed.
	advice  string
	receipt room.TeamReceipt
}

func (r *roomScreen) isTeam() bool { return r.seat.Snapshot.Settings.Together }

func inTeam(sc *Screens) error {
	if sc.current == nil || !sc.current.isTeam() {
		return safe.Error("That is for a room that plays together. To open one, type host LEVEL --together.")
	}
	return nil
}

func (sc *Screens) give(_ *session.Session, args []string) error {
	gifts, err := sc.current.seat.Gifts(args)
	sc.current.play(gifts...)
	return err
}

func (r *roomScreen) restart() {
	if r.isTeam() && r.seat.Snapshot.Phase.Underway() {
		r.play(team.Restart)
	} else {
		r.session.Warn("In a room, only a team's player can go back to the start. The host can type rematch when the round is over.")
	}
}

// teamIntro says what is different for a team. It is shown before a game is introduced.
func (r *roomScreen) teamIntro(view games.View) []styled.Line {
	var text string
	switch {
	case !r.isTeam(), r.session.Paged() && r.session.Width() < wideWindow: // it would cover the game
		return nil
	case view.Inventory != nil && !r.session.CanTap():
		text = "Everyone must reach the goal. give ITEM NAME passes an item."
	case r.style().Layout == render.StoryLayout:
		text = "Everyone must reach the goal."
	default:
		text = "Everyone must reach the exit. What one sees, all see."
	}
	return []styled.Line{styled.Text(styled.Quiet, text)}
}

// followTeam tells the player what they have seen the others do, and what became of the game.
func (r *roomScreen) followTeam() {
	r.tellSights()
	if advice := r.teamAdvice(); advice != r.news.advice && !r.session.Paged() {
		if r.news.advice = advice; advice != "" {
			r.session.Print(styled.Text(styled.Hint, advice))
		}
	}
	receipt := r.seat.Snapshot.Team.Receipt
	if r.shown.phase != room.Finished || receipt == r.news.receipt {
		return
	}
	r.news.receipt = receipt
	if !r.session.Paged() {
		r.session.Print(r.teamReceipt()...)
	}
	if receipt.State == room.Stored { // a page is too narrow for the link
		controls.PrintForTyping(r.session, controls.ReplayLink(r.session, receipt.Replay)...)
	}
}

func (r *roomScreen) tellSights() {
	for _, sight := range r.seat.TakeSights() {
		if r.session.Paged() {
			r.news.sights = append(r.news.sights[max(len(r.news.sights)+1-sightsOnPage, 0):], sight)
		} else {
			r.session.Print(styled.Text(styled.Good, sight))
		}
	}
}

// beforeTeamMove runs before an action's outcome is shown. A player who is back at the start
// does not want the moves that they meant for another place.
func (r *roomScreen) beforeTeamMove(outcome games.Outcome) {
	r.tellSights()
	if !outcome.Refused() {
		r.news.sights = nil
	}
	if outcome.Event == team.Restarted {
		r.arrows, r.queued = nil, nil
	}
}

// teamGame draws the game for a player, or for a watcher, who follows one of the players.
func (r *roomScreen) teamGame(size styled.Size) []styled.Line {
	board, shown := r.teamBoard()
	if !shown {
		return []styled.Line{r.title()}
	}
	var below []styled.Line
	for _, sight := range r.news.sights {
		below = append(below, styled.Text(styled.Good, sight))
	}
	if advice := r.teamAdvice(); advice != "" {
		below = append(below, styled.Text(styled.Hint, advice))
	}
	below = styled.Wrap(below, size.Width)
	below = below[max(len(below)-size.Height/3, 0):]
	size.Height -= len(below)
	if r.style().Layout == render.StoryLayout {
		return append(storyPage(board.Title, board.View, size), below...)
	}
	return append(board.Draw(&r.parts.board, size), below...)
}

// teamAdvice explains a player's position if they are not on their way, or returns "".
func (r *roomScreen) teamAdvice() string {
	switch game := r.seat.Team(); {
	case game == nil || game.Won() || r.seat.Snapshot.Phase != room.Racing:
	case game.Part(r.seat.Number()).State == team.Arrived:
		return "You have arrived. Guide the others " + controls.Wording(r.session, "with say.", "in the chat.")
	case game.Part(r.seat.Number()).State == team.Idle:
		return "You are idle. Move to count again."
	}
	return ""
}

// teamEnding returns the paragraphs of the page for a game that is over.
func (r *roomScreen) teamEnding(width int) [][]styled.Line {
	result := append(outcome(r.seat.Snapshot, width), r.teamTotals()...)
	var story []styled.Line
	if view, playing := r.seat.View(); playing && view.Status == games.Won && view.Message != "" {
		story = render.Place(view, width)
	}
	return [][]styled.Line{append(result, r.teamReceipt()...), {r.nextStep()}, story, r.credits()}
}

func (r *roomScreen) teamTotals() []styled.Line {
	game := r.seat.Team()
	if game == nil || !game.Won() {
		return nil
	}
	totals := render.Count(game.Moves(), "move") + " in " + render.Seconds(game.Elapsed().Seconds())
	if r.seat.Course().HasItems() {
		totals += ", and " + render.Count(game.Points(), "point")
	}
	return []styled.Line{styled.Text(styled.Normal, totals+".")}
}

// credits says who did what. It returns nothing outside a team's game.
func (r *roomScreen) credits() (lines []styled.Line) {
	if game := r.seat.Team(); game != nil {
		for _, sentence := range game.Credits() {
			lines = append(lines, styled.Text(styled.Normal, sentence))
		}
	}
	return lines
}

func (r *roomScreen) teamReceipt() []styled.Line {
	switch receipt := r.seat.Snapshot.Team.Receipt; receipt.State {
	case room.Stored:
		return []styled.Line{controls.ReplayOffer(r.session, "", receipt.Replay)}
	case room.Nameless:
		return []styled.Line{styled.Text(styled.Quiet, "Not recorded, as nobody with a name made a move.")}
	case room.StoreFailed:
		return []styled.Line{styled.Text(styled.Warning, "This game was not saved yet: the server cannot write its records. Tell your teacher.")}
	}
	return nil
}

// teamResult describes how a player is doing, once they have a part in a team's game.
func (r *roomScreen) teamResult(player room.Standing) string {
	switch {
	case player.Status == games.Won:
		return "arrived"
	case r.seat.Snapshot.Phase == room.Finished:
		return "not arrived"
	case player.Away:
		return "away"
	case player.Idle:
		return "idle"
	}
	return "playing"
}
