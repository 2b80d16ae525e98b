package rooms

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
)

// A page has a main part, and a panel of standings and chat. In a wide window the
// panel is to the right. In a narrow one, a much shorter panel goes below.
const (
	panelWidth      = 36
	wideWindow      = 70
	panelGap        = 3
	narrowPanelRows = 4
)

// pageParts is the memory in which a page is drawn again and again.
type pageParts struct {
	page, board styled.Sheet
	standings   standingsSheets
	panel       []styled.Line
	events      eventRows
}

func (r *roomScreen) page(size styled.Size) []styled.Line {
	if r.session.CanTap() {
		return r.flowingPage(size)
	}
	if size.Width < wideWindow {
		panel := r.progress(size.Width)
		panel = panel[:min(len(panel), narrowPanelRows-1)]
		main := r.main(styled.Size{Width: size.Width, Height: max(size.Height-narrowPanelRows, 2)})
		size.Height = max(size.Height-len(main), narrowPanelRows) - len(panel) - 1 // events get the rows that are left
		return slices.Concat(main, panel, r.events(size), []styled.Line{r.footer()})
	}
	left := styled.Size{Width: size.Width - panelWidth - panelGap, Height: size.Height}
	main := r.main(left)
	column := min(left.Width, 40)
	for _, l := range main {
		column = max(column, l.Width())
	}
	return r.parts.page.Beside(main, r.panel(size.Height), column+panelGap)
}

// flowingPage has everything in one column, which the browser wraps and scrolls. The board needs
// most of the window during a round, so fewer players and events are listed then.
func (r *roomScreen) flowingPage(size styled.Size) []styled.Line {
	players, events := 12, 4
	if r.seat.Snapshot.Phase == room.Racing {
		players, events = 3, 1
	}
	return slices.Concat(
		r.main(size), []styled.Line{nil}, r.progress(size.Width), r.standings(&r.parts.standings, players, size.Width), []styled.Line{nil},
		r.events(styled.Size{Width: size.Width, Height: events}), []styled.Line{r.footer()})
}

// tallyLeaders is how many of the tally's players a page names.
const tallyLeaders = 3

// main draws the invitation, the countdown, the game or the podium.
func (r *roomScreen) main(size styled.Size) []styled.Line {
	// Each part is a paragraph, and the most important come first.
	var parts [][]styled.Line
	title, pass := []styled.Line{r.title()}, r.screens.pass.lines()
	notice := r.pauseNotice()
	if notice != "" {
		title = append(title, nil, controls.PauseLine(r.session, notice))
	}
	switch snapshot := r.seat.Snapshot; {
	case snapshot.Phase == room.Waiting && r.isQuick():
		parts = [][]styled.Line{title, pass, {r.nextStep()}, {chatNotice()}}
	case snapshot.Phase == room.Waiting:
		parts = [][]styled.Line{title, pass, {r.invitation()}, {r.nextStep(), chatNotice()}, r.terms(), r.projectorLink()}
	case snapshot.Phase == room.Finished && r.isTeam():
		parts = append([][]styled.Line{title, pass}, r.teamEnding(size.Width)...)
	case snapshot.Phase == room.Finished:
		parts = [][]styled.Line{title, pass, outcome(snapshot, size.Width), append(r.place(), r.tally(tallyLeaders)...), {r.nextStep()}}
	case notice != "":
		parts = [][]styled.Line{title, pass}
	case snapshot.Phase == room.Countdown && r.session.CanTap():
		parts = [][]styled.Line{title, pass, {r.countdown()}, r.tally(tallyLeaders)}
	case snapshot.Phase == room.Countdown:
		parts = [][]styled.Line{
			title, pass, {styled.Textf(styled.Good, "Starting in %d...", snapshot.Clock)},
			{styled.Text(styled.Quiet, "Move with the arrow keys, or n e s w.")}, r.tally(tallyLeaders),
		}
	case r.isTeam():
		return r.teamGame(size)
	default:
		return r.game(size)
	}
	return paragraphs(parts, size)
}

// countdown returns a browser's poster of the seconds that are left before a round.
func (r *roomScreen) countdown() styled.Line {
	poster := styled.Text(styled.Normal, "Starting in ").And(styled.Key, strconv.Itoa(r.seat.Snapshot.Clock))
	if !r.countdownIntroduces() || r.seat.IsWatcher() {
		return poster.And(styled.Normal, " Get ready!").AsPoster()
	}
	poster = poster.And(styled.Normal, " "+cmp.Or(r.style().PictureIntro, r.style().Intro))
	for _, l := range r.teamIntro(games.View{}) {
		poster = poster.And(styled.Normal, " "+l.String())
	}
	return poster.AsPoster()
}

// countdownIntroduces reports whether the game is explained before it starts. Beside a
// painted board, a phone has no space for both that and the standings.
func (r *roomScreen) countdownIntroduces() bool {
	return r.session.CanTap() && r.style().Layout == render.BoardLayout
}

// paragraphs wraps the parts that are not empty, and puts blank rows between them if there is space.
func paragraphs(parts [][]styled.Line, size styled.Size) []styled.Line {
	var spaced, tight []styled.Line
	for _, part := range parts {
		if len(spaced) > 0 && len(part) > 0 {
			spaced = append(spaced, nil)
		}
		wrapped := styled.Wrap(part, size.Width)
		spaced, tight = append(spaced, wrapped...), append(tight, wrapped...)
	}
	if len(spaced) <= size.Height {
		return spaced
	}
	return tight[:min(len(tight), size.Height)]
}

// pauseNotice returns what is shown in place of the game while the clock is stopped, so that
// nobody can study the level meanwhile. It returns "" if the game may be shown.
func (r *roomScreen) pauseNotice() string {
	switch player := r.screens.player; {
	case player.Paused():
		return player.PauseNotice()
	case r.seat.Snapshot.Paused && r.seat.IsWatcher() && !player.Actor().IsTeacher():
		return "The " + r.seat.Course().Noun() + " is paused."
	}
	return ""
}

// ShowsPause reports whether the player is looking at a room's page that says that they are
// paused, so that they need no other notice of it.
func (sc *Screens) ShowsPause() bool {
	r := sc.current
	return r != nil && r.session.Shows(r.screen) && r.session.Paged() && r.pauseNotice() != ""
}

func (r *roomScreen) game(size styled.Size) []styled.Line {
	board, shown := r.raceBoard()
	var below []styled.Line
	switch view := board.View; {
	case !shown:
		return paragraphs([][]styled.Line{{r.title()}, {r.whyPositionsAreHidden()}, r.projectorLink()}, size)
	case board.Watched:
	case r.style().Layout == render.StoryLayout:
		return storyPage(r.seat.Course().Name, view, size)
	case r.pageHasHint() && view.Hint != "":
		below = styled.Wrap([]styled.Line{styled.Text(styled.Hint, view.Message)}, size.Width)
	}
	size.Height -= len(below)
	return append(board.Draw(&r.parts.board, size), below...)
}

func storyPage(title string, view games.View, size styled.Size) []styled.Line {
	heading := styled.Text(styled.Title, styled.Shorten(title, size.Width/2)).And(styled.Normal, "   "+render.Moves(view))
	text := render.Place(view, size.Width)
	if rows := max(size.Height-2, 1); len(text) > rows {
		// The end matters most: it has the ways out, the items and the other players.
		text = append([]styled.Line{styled.Text(styled.Quiet, "Type look to read it all.")}, text[len(text)-rows+1:]...)
	}
	return append([]styled.Line{heading, nil}, text...)
}

func (r *roomScreen) whyPositionsAreHidden() styled.Line {
	if r.seat.Course().Board() == nil {
		return styled.Text(styled.Quiet, "Positions are hidden: this level has no map to show them on.")
	}
	return styled.Text(styled.Quiet, "Positions are hidden, as they would give the answer away.")
}

// progress returns the status line, the place of a racer who has finished, and whose turn it is in a chase.
func (r *roomScreen) progress(width int) []styled.Line {
	lines := []styled.Line{r.status()}
	if r.seat.Snapshot.Phase == room.Racing {
		lines = append(lines, styled.Wrap(r.place(), width)...)
	}
	if turn := r.seat.Snapshot.Turn; turn != "" {
		lines = append(lines, styled.Wrap([]styled.Line{styled.Textf(styled.Hint, "%s Time: %d s.", turn, r.seat.Snapshot.TurnLeft)}, width)...)
	}
	return lines
}

func (r *roomScreen) panel(height int) []styled.Line {
	panel := r.parts.panel[:0]
	panel = append(panel, r.progress(panelWidth)...)
	panel = append(append(panel, r.standings(&r.parts.standings, max(height/2, 2), panelWidth)...), nil)
	events := r.events(styled.Size{Width: panelWidth, Height: height - len(panel) - 1})
	panel = append(append(panel, events...), make([]styled.Line, max(height-len(panel)-len(events)-1, 0))...)
	panel = append(panel[:min(len(panel), max(height-1, 0))], r.footer())
	r.parts.panel = panel
	return panel
}

func (r *roomScreen) isQuick() bool { return r.seat.Meeting() == room.QuickRace }

func (r *roomScreen) title() styled.Line {
	if r.isQuick() {
		return styled.Text(styled.Title, "Quick race")
	}
	return styled.Text(styled.Title, "Room "+r.seat.Snapshot.Code).And(styled.Normal, ": "+r.seat.Course().Name)
}

func (r *roomScreen) invitation() styled.Line {
	if r.seat.Snapshot.Secrecy.Unapproved {
		return styled.Text(styled.Warning, "Until this level is approved, only teachers can ").And(styled.Key, "join "+r.seat.Snapshot.Code)
	}
	if r.session.CanTap() {
		return styled.Text(styled.Normal, "Others can join with the code ").And(styled.Key, r.seat.Snapshot.Code).AsPoster()
	}
	return styled.Text(styled.Normal, "To come in, others type  ").And(styled.Key, "join "+r.seat.Snapshot.Code)
}

// terms describes the settings of a race. Few of them apply to a chase.
func (r *roomScreen) terms() []styled.Line {
	if r.seat.Snapshot.Chase {
		return []styled.Line{styled.Text(styled.Normal, "One player is the target, and the others search."+controls.Wording(r.session, " The host can choose with set target NAME.", ""))}
	}
	terms := "The " + r.seat.Course().Noun() + " is " + r.seat.Snapshot.Settings.String() + "."
	if r.isTeam() {
		terms += " You win when everyone has reached the goal."
	}
	return []styled.Line{styled.Text(styled.Normal, terms)}
}

// projectorLink is left off a browser's page, where space is short, unless the player runs the room or watches it.
func (r *roomScreen) projectorLink() []styled.Line {
	if r.session.CanTap() && !r.seat.MayRun() && !r.seat.IsWatcher() {
		return nil
	}
	return controls.Link(r.session, "For the projector:", "/room/"+r.seat.Snapshot.Code)
}

// footer returns the page's last row. While the game fills the page, a new pass goes there.
func (r *roomScreen) footer() styled.Line {
	if pass := r.screens.pass; pass != nil && r.seat.Snapshot.Phase == room.Racing {
		return styled.Text(styled.Warning, "Pass ").And(styled.Key, pass.pass)
	}
	return r.rejoinAdvice()
}

func (r *roomScreen) rejoinAdvice() styled.Line {
	if r.isQuick() && !r.seat.Snapshot.Phase.Underway() { // no seat is kept then
		return nil
	}
	if r.seat.IsWatcher() && !r.seat.IsHost() {
		return styled.Text(styled.Quiet, "You are watching.")
	}
	if r.session.CanTap() { // a browser goes back to its seat by itself
		return nil
	}
	return styled.Text(styled.Quiet, "If you drop: rejoin "+r.seat.RejoinCode())
}

// nextStep tells the player what to do while no round is on.
func (r *roomScreen) nextStep() styled.Line {
	snapshot := r.seat.Snapshot
	wording := func(typing, tapping string) string { return controls.Wording(r.session, typing, tapping) }
	chatOrLeave := wording(" Type say and a message to chat, or leave.", "")
	var text string
	switch host, over := r.seat.MayRun(), snapshot.Phase == room.Finished; {
	case r.isQuick() && over:
		text = wording("Press Enter for the next race, or type leave.", "")
	case r.isQuick():
		return r.quickWait()
	case host && over && snapshot.Chase:
		text = wording("Type rematch to play again with the next target, or leave.", "A rematch has the next target.")
	case host && over && r.isTeam():
		text = wording("Type rematch, rematch LEVEL or leave. For a race, type host.", "")
	case host && over:
		text = wording("Type rematch to race again, rematch LEVEL for another level, or leave.", "")
	case host:
		text = wording("Type start when everyone is here. say chats, and help lists the rest.", "Start when everyone is here.")
	case snapshot.HostAway:
		text = "Waiting for " + snapshot.HostName + " to come back." + chatOrLeave
	case over:
		text = "Stay for a rematch, which " + snapshot.HostName + " starts" + wording(", or type leave.", ".")
	default:
		text = "Waiting for " + snapshot.HostName + " to start." + chatOrLeave
	}
	return styled.Text(styled.Hint, text)
}

// quickWait says when a quick race starts.
func (r *roomScreen) quickWait() styled.Line {
	seconds, rivals := r.seat.Snapshot.Clock, ""
	if len(r.seat.Snapshot.Players) <= 1 {
		rivals = " If nobody else comes, two bots will race you."
	}
	if r.session.CanTap() {
		return styled.Text(styled.Normal, "The race starts in ").And(styled.Key, strconv.Itoa(seconds)).And(styled.Normal, rivals).AsPoster()
	}
	return styled.Textf(styled.Hint, "The race starts in %d s.%s", seconds, rivals)
}

// status counts the players and the watchers, and shows the clock.
func (r *roomScreen) status() styled.Line {
	snapshot := r.seat.Snapshot
	parts := []string{render.Count(len(snapshot.Players), "player")}
	if snapshot.Watchers > 0 && !snapshot.Paused { // there is no space for both
		parts = append(parts, fmt.Sprint(snapshot.Watchers, " watching"))
	}
	switch seconds, countingDown := snapshot.SecondsShown(); {
	case snapshot.Phase != room.Racing:
	case countingDown:
		parts = append(parts, fmt.Sprintf("%d:%02d left", seconds/60, seconds%60))
	case !snapshot.Chase:
		parts = append(parts, fmt.Sprintf("%d:%02d", seconds/60, seconds%60))
	}
	switch {
	case snapshot.Paused && slices.ContainsFunc(snapshot.Players, func(p room.Standing) bool { return !p.Away }):
		parts = append(parts, "paused")
	case snapshot.Paused:
		parts = append(parts, "all away")
	}
	return styled.Text(styled.Title, strings.Join(parts, ", "))
}
