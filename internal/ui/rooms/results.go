package rooms

import (
	"fmt"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/text/styled"
)

// outcome draws how a round ended: the podium of a race, or which side won a chase.
func outcome(snapshot *room.Snapshot, width int) []styled.Line {
	if winners := snapshot.Podium(); len(winners) > 0 {
		return podium(winners, width)
	}
	return []styled.Line{styled.Text(styled.Good, snapshot.Result.Text)}
}

// podium draws up to three winners on steps, in the order second, first, third.
func podium(winners []room.Standing, width int) []styled.Line {
	if width == styled.Flowing {
		var names []string
		for _, winner := range winners[:min(len(winners), 3)] {
			names = append(names, labelOf(winner))
		}
		return []styled.Line{styled.Podium(names...)}
	}
	step := min(width/3, 13)
	centred := func(text string) string {
		text = styled.Shorten(text, step-1)
		spare := step - styled.Width(text)
		return strings.Repeat(" ", spare/2) + text + strings.Repeat(" ", spare-spare/2)
	}
	rows := make([]styled.Line, 5)
	for row := range rows {
		rows[row] = styled.Text(styled.Data, "")
		for _, place := range []int{1, 0, 2} {
			role, text := styled.Normal, ""
			switch level := row - place; {
			case level == 0 && place < len(winners):
				role, text = styled.Good, shortLabelOf(winners[place], step-1)
			case level == 1:
				role, text = styled.Trail, strings.Repeat("=", step-1)
			case level == 2:
				role, text = styled.Title, strconv.Itoa(place+1)
			}
			rows[row] = rows[row].And(role, centred(text))
		}
	}
	return rows
}

// place tells a racer where they stand. It returns nothing if there is nothing to tell yet,
// or if the race is not ranked.
func (r *roomScreen) place() []styled.Line {
	snapshot := r.seat.Snapshot
	own, playing := r.seat.Standing()
	if !playing || snapshot.Chase || own.Status == "" || snapshot.Settings.Ranking == room.Unranked {
		return nil
	}
	over := snapshot.Phase == room.Finished
	if own.Rank == 0 && !over && own.Status != games.Lost { // still racing
		return nil
	}
	if own.Rank == 0 {
		return []styled.Line{styled.Text(styled.Normal, "You did not finish, so you have no place.")}
	}
	people := 0
	for _, player := range snapshot.Players {
		if !player.IsProgram() && player.Status != "" {
			people++
		}
	}
	format := "You are %s of %d."
	if over {
		format = "You came %s of %d."
	} else if snapshot.Settings.Ranking == room.ByMoves {
		format = "You are %s of %d so far."
	}
	return []styled.Line{styled.Textf(styled.Good, format, ordinal(own.Rank), people)}
}

// ordinal returns 1st, 2nd, 3rd, 4th and so on.
func ordinal(n int) string {
	ending := "th"
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		ending = []string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(n) + ending
}

// tally lists the rounds that each player has won in the room. It names the leaders, and then
// the player themselves if they are further down. It returns nothing until someone has won.
func (r *roomScreen) tally(leaders int) []styled.Line {
	snapshot := r.seat.Snapshot
	var parts []string
	for i, index := range snapshot.Tally {
		if player := snapshot.Players[index]; i < leaders || player.Seat == r.seat.Number() {
			parts = append(parts, fmt.Sprint(labelOf(player), " ", player.Wins))
		}
	}
	if len(parts) == 0 || r.isQuick() { // a quick race has one round
		return nil
	}
	if more := len(snapshot.Tally) - len(parts); more > 0 {
		parts = append(parts, fmt.Sprint("and ", more, " more"))
	}
	return []styled.Line{styled.Text(styled.Title, "Wins: ").And(styled.Normal, strings.Join(parts, ", "))}
}

// announcePlace prints a racer's place when they finish, if they have no page to show it.
func (r *roomScreen) announcePlace() {
	if r.session.Paged() || r.placeTold || r.seat.Snapshot.Phase != room.Racing {
		return
	}
	place := r.place()
	r.session.Print(place...)
	r.placeTold = len(place) > 0
}
