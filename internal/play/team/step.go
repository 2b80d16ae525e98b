package team

import (
	"slices"
	"time"

	"warren/games"
)

// A Deed is what one step did.
type Deed struct {
	games.Outcome
	player int
	action games.Action
	// from and to are the player's places before and after.
	from, to              int
	opened, died, arrived bool
	// lost holds the letters of the items that were put at the start.
	lost []string
}

func invalid(message string) games.Outcome {
	return games.Outcome{Event: games.Invalid, Message: message}
}

// Step plays a player's action at a playing time. A step that is refused changes nothing.
func (g *Game) Step(number int, action games.Action, at time.Duration) Deed {
	p := g.find(number)
	if p == nil && action == Join && number > 0 && !g.won {
		g.players = append(g.players, player{number: number, own: g.level.Start(), place: g.start})
		p = &g.players[len(g.players)-1]
	}
	if refusal := g.refusalOf(p, action); refusal != "" {
		return Deed{Outcome: invalid(refusal)}
	}
	deed := Deed{player: number, action: action, from: p.place}
	if g.play(p, &deed); deed.Refused() {
		return deed
	}
	deed.to = p.place
	if IsChoice(action) {
		p.Actions++
	}
	if p.State == Absent && p.Actions == 0 {
		g.players = slices.DeleteFunc(g.players, func(p player) bool { return p.number == number })
	}
	wait := max(at-g.elapsed, 0).Truncate(time.Millisecond)
	g.steps, g.elapsed, g.journal = g.steps+1, g.elapsed+wait, g.journal.with(number, action, wait)
	if deed.Event == games.Moved {
		g.enter(deed.to)
	}
	if deed.isNews() {
		g.news = deed
	}
	g.won = g.anyoneIs(Arrived) && !g.anyoneIs(Active)
	return deed
}

func (g *Game) anyoneIs(state State) bool {
	return slices.ContainsFunc(g.players, func(p player) bool { return p.State == state })
}

func (g *Game) refusalOf(p *player, action games.Action) string {
	switch {
	case g.won:
		return "The team has won."
	case p == nil || (p.State == Absent && action != Join):
		return "You are not in the team."
	case p.State == Arrived:
		return "You have arrived. Wait for the others."
	case p.State == Idle && action != Join && action != Leave:
		return "You are idle."
	case p.State == Active && action == Join:
		return "You are in the team already."
	}
	return ""
}

// play carries out a deed's action, and fills in what came of it.
func (g *Game) play(p *player, deed *Deed) {
	switch deed.action.Verb {
	case join:
		p.State = Active
	case rest:
		p.State, deed.lost = Idle, g.putAtStart(p)
	case leave:
		p.State, deed.lost = Absent, g.putAtStart(p)
	case restart:
		if p.place == g.start {
			deed.Outcome = invalid("You are at the start already.")
			return
		}
		g.startAgain(p, deed, "You go back to the start.")
	case give:
		deed.Outcome = g.give(p, deed.action)
	default:
		g.playByLevel(p, deed)
	}
}

// playByLevel plays an action that the level has its own rules for.
func (g *Game) playByLevel(p *player, deed *Deed) {
	next, outcome := g.stateOf(p).Step(deed.action)
	if deed.Outcome = outcome; outcome.Refused() {
		return
	}
	p.own = next
	switch letter := deed.action.Item; deed.action.Verb {
	case games.Take:
		if _, moved := g.items[letter]; !moved {
			p.Found++
		}
		g.items[letter] = spot{holder: p.number}
	case games.Drop:
		g.items[letter] = spot{place: p.place}
	default:
		g.move(p, deed)
	}
}

// move follows a move that the level has accepted.
func (g *Game) move(p *player, deed *Deed) {
	view := p.own.View(games.ViewOptions{})
	p.Moves++
	g.moves++
	if view.Status == games.Lost {
		p.Deaths++
		deed.died = true
		g.startAgain(p, deed, view.Message+"\n\nYou start again.")
		return
	}
	p.place, deed.Event = g.placeOf(view), games.Moved
	if g.maze != nil {
		deed.Message = "" // someone who follows a trail is not lost
	} else if deed.opened = deed.Message != ""; deed.opened {
		p.Opened++
	}
	if deed.arrived = view.Status == games.Won; deed.arrived {
		p.State = Arrived
	}
}

func (g *Game) startAgain(p *player, deed *Deed, message string) {
	p.own, p.place, deed.lost = g.level.Start(), g.start, g.putAtStart(p)
	if len(deed.lost) > 0 {
		message += " What you carried lies at the start."
	}
	deed.Outcome = games.Outcome{Event: Restarted, Message: message}
}

// putAtStart moves a player's items to the start, and returns their letters.
func (g *Game) putAtStart(p *player) []string {
	letters := g.carriedBy(p.number)
	for _, letter := range letters {
		g.items[letter] = spot{place: g.start}
	}
	return letters
}

func (g *Game) give(p *player, action games.Action) games.Outcome {
	letter, number := gift(action)
	switch to := g.find(number); {
	case g.items[letter].holder != p.number:
		return invalid("You are not carrying that.")
	case to == p:
		return invalid("You already have that.")
	case to == nil || to.State == Absent || to.place != p.place:
		return invalid(g.name(number) + " is not here.")
	case to.State == Idle:
		return invalid(g.name(number) + " is idle, and cannot carry anything.")
	}
	g.items[letter] = spot{holder: number}
	p.Gave++
	return games.Outcome{Event: games.Dropped, Message: "You give " + g.mention(letter) + " to " + g.name(number) + "."}
}
