package rooms

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"warren/internal/app"
	"warren/internal/app/room"
	"warren/internal/play/render"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// lobbyInterval is how often a lobby's list of rooms is brought up to date.
const lobbyInterval = time.Second

// A lobbyScreen shows who is in a lobby, their chat and the open rooms. Without a page, it
// prints each of those as it changes.
type lobbyScreen struct {
	screens *Screens
	session *session.Session
	seat    *app.Seat
	timer   *time.Timer

	// rooms are in the order of their numbers. A number is never used twice, so the list
	// cannot change under someone who is typing one.
	rooms      []numberedRoom
	lastNumber int
	introduced bool
}

type numberedRoom struct {
	room.Listing
	number int
}

var lobbyHelp = []styled.Line{
	styled.Text(styled.Key, "  anything else").And(styled.Normal, "Say it to the lobby"),
	styled.Text(styled.Key, "  a number").And(styled.Normal, "Go into that room"),
}

func (sc *Screens) lobby(s *session.Session, args []string) error {
	className := strings.ToLower(strings.Join(args, " "))
	if _, isReach := reaches[className]; isReach {
		return sc.setReach(s, className)
	}
	if sc.inLobby != nil {
		s.Uncover()
	}
	seat, err := sc.player.Meet(s.Context(), room.Lobby, className)
	if err != nil {
		return err
	}
	l := &lobbyScreen{screens: sc, session: s, seat: seat, timer: controls.NewAlarm(s)}
	s.Goto(&session.Screen{
		Prompt:    func() string { return "lobby" },
		Show:      l.arrive,
		Page:      l.page,
		Choices:   l.choices,
		Help:      lobbyHelp,
		Answer:    l.answer,
		Otherwise: l.chat,
		Update:    l.update,
		Busy:      seat.Behind,
		Return:    s.Wake,
		Leave:     l.leave,
	})
	return nil
}

func (l *lobbyScreen) arrive() {
	l.screens.inLobby = l
	l.session.Wake()
}

func (l *lobbyScreen) leave() {
	l.timer.Stop()
	l.screens.inLobby = nil
	l.seat.Leave(l.session.Context())
}

// everydayCommands are the commands that often begin a sentence, as in "who wants to race?".
var everydayCommands = []string{
	"who", "quick", "lobby", "rooms", "start", "end", "leave", "help", "set", "maze", "world", "play", "watch", "join", "give", "restart",
}

// isSentence reports whether a line that begins with a command is more likely to be chat.
func isSentence(input string) bool {
	words := strings.Fields(strings.ToLower(input))
	if len(words) < 2 || !slices.Contains(everydayCommands, words[0]) || strings.Contains(input, "--") {
		return false
	}
	return len(words) > 2 || words[1] == "me" || words[1] == "us" || strings.ContainsAny(words[1], "?!")
}

// answer takes a room's number, and a sentence that would be mistaken for a command.
func (l *lobbyScreen) answer(input string) bool {
	if number, err := strconv.Atoi(input); err == nil {
		l.warn(l.enterRoom(number))
		return true
	}
	if !isSentence(input) {
		return false
	}
	l.chat(input)
	return true
}

func (l *lobbyScreen) enterRoom(number int) error {
	at := slices.IndexFunc(l.rooms, func(each numberedRoom) bool { return each.number == number })
	if at < 0 {
		return safe.Errorf("No open room has that number. To chat, type say %d.", number)
	}
	return l.screens.enter(l.session, l.rooms[at].Code, app.AsPlayer)
}

func (l *lobbyScreen) chat(text string) { l.warn(l.screens.sayFrom(l.session, l.seat, text)) }

func (l *lobbyScreen) warn(err error) {
	if err != nil {
		controls.Warn(l.session, err)
	}
}

func (l *lobbyScreen) update() {
	l.timer.Reset(lobbyInterval)
	events, err := l.seat.Refresh()
	if err != nil {
		l.session.Home()
		l.warn(err)
		return
	}
	if !l.introduced && l.seat.Behind() {
		return
	}
	opened := l.followRooms()
	if !l.session.Paged() {
		l.printNews(events, opened)
	}
	l.introduced = true
}

// followRooms brings the list of rooms up to date, and returns the ones that are new.
func (l *lobbyScreen) followRooms() (opened []numberedRoom) {
	numbers := make(map[string]int, len(l.rooms))
	for _, each := range l.rooms {
		numbers[each.Code] = each.number
	}
	l.rooms = l.rooms[:0]
	for _, listing := range l.screens.services.Meeting.OpenRooms(l.seat.Snapshot.Settings.Venue()) {
		each := numberedRoom{listing, numbers[listing.Code]}
		if each.number == 0 {
			l.lastNumber++
			each.number = l.lastNumber
			opened = append(opened, each)
		}
		l.rooms = append(l.rooms, each)
	}
	slices.SortFunc(l.rooms, func(a, b numberedRoom) int { return a.number - b.number })
	return opened
}

// maxRoomsPrinted limits how many new rooms are announced at once to a player who has no page.
const maxRoomsPrinted = 10

func (l *lobbyScreen) printNews(events []room.Event, opened []numberedRoom) {
	if !l.introduced {
		l.session.Print(l.title(), l.present(), l.advice(), chatNotice())
	}
	for _, event := range events {
		l.session.Print(eventLine(event))
	}
	for _, each := range opened[:min(len(opened), maxRoomsPrinted)] {
		l.session.Print(styled.Textf(styled.Hint, "%s has a room open, on %s. Type %d to go in.", each.Host, each.Game(), each.number))
	}
}

func (l *lobbyScreen) title() styled.Line {
	return styled.Text(styled.Title, "Lobby").And(styled.Normal, ": "+render.Count(len(l.seat.Snapshot.Players), "player"))
}

// present lists the players in the lobby, newest first.
func (l *lobbyScreen) present() styled.Line {
	var names []string
	for _, player := range slices.Backward(l.seat.Snapshot.Players) {
		if player.Away {
			player.Name += " (away)"
		}
		names = append(names, player.Name)
	}
	return styled.Text(styled.Quiet, "Here: ").And(styled.Normal, strings.Join(names, ", "))
}

func (l *lobbyScreen) advice() styled.Line {
	if err := l.seat.MaySpeak(); err != nil {
		return styled.Text(styled.Hint, err.Error()+controls.Wording(l.session, " quick starts a race, and q leaves.", ""))
	}
	return styled.Text(styled.Hint, "Type to chat."+controls.Wording(l.session, " quick starts a race, host opens a race or a team, q leaves.", ""))
}

func (l *lobbyScreen) choices() []styled.Choice {
	choices := []styled.Choice{{Label: "Quick race", Input: "quick", Main: true}, {Label: "Open a room", Input: "host"}}
	return slices.Concat(choices, chatChoice(l.seat), []styled.Choice{leaveChoice})
}

// page has the chat last, nearest to the line being typed. The chat gets the rows that the rest leave.
func (l *lobbyScreen) page(size styled.Size) []styled.Line {
	share := max(size.Height/6, 1)
	present := styled.Wrap([]styled.Line{l.present()}, size.Width)
	top := slices.Concat([]styled.Line{l.title()}, present[:min(len(present), share)], l.roomRows(share+1), []styled.Line{nil})
	bottom := styled.Wrap([]styled.Line{l.advice(), chatNotice()}, size.Width)
	rows := max(size.Height-len(top)-len(bottom), 0)
	chat := recentEvents(l.latestChat, styled.Size{Width: size.Width, Height: rows})
	page := slices.Concat(top, chat, make([]styled.Line, rows-len(chat)), bottom)
	return page[:min(len(page), size.Height)]
}

// latestChat yields what has been said, newest first. The page shows comings and goings in its list of names.
func (l *lobbyScreen) latestChat(yield func(room.Event) bool) {
	for event := range l.seat.LatestEvents {
		if event.From != "" && !yield(event) {
			return
		}
	}
}

func (l *lobbyScreen) roomRows(most int) []styled.Line {
	if len(l.rooms) == 0 {
		return []styled.Line{styled.Text(styled.Quiet, "No room is open. Quick races are not listed.")}
	}
	heading := styled.Text(styled.Quiet, controls.Wording(l.session, "Type a room's number to go in.", "Choose a room to go in."))
	if len(l.rooms) > most {
		heading = styled.Text(styled.Quiet, controls.Wording(l.session, "Type a number to go in, or rooms for all.", "See all the rooms.")).Offering("rooms")
	}
	var rows []styled.Line
	gameRole, hostRole := styled.Normal, styled.Normal
	if l.session.CanTap() { // each row is then a card
		gameRole, hostRole = styled.Title, styled.Hint
	}
	for _, each := range l.rooms[max(len(l.rooms)-most, 0):] {
		each.Level = styled.Shorten(each.Level, 20)
		rows = append(rows, styled.Textf(styled.Key, "  %d", each.number).And(gameRole, each.Game()).
			And(hostRole, each.Host).And(styled.Quiet, render.Count(each.Players, "player")+botsIn(each.Listing)+", "+string(each.State)).
			Offering(strconv.Itoa(each.number)))
	}
	return append([]styled.Line{heading}, styled.Table(rows)...)
}
