package rooms

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/render"
	"warren/internal/text/styled"
)

// allStandings lists every player, with their names in full.
func (r *roomScreen) allStandings() []styled.Line {
	return r.standings(len(r.seat.Snapshot.Players), 0)
}

// standings returns a table with at most the given number of rows. If the player is
// further down than that, their own row replaces the last. Unless width is 0, names
// are shortened to fit it, and have the marks that show them on the board.
func (r *roomScreen) standings(rows, width int) []styled.Line {
	snapshot := r.seat.Snapshot
	own, playing := r.seat.Standing()
	table := make([]styled.Line, min(len(snapshot.Players), rows))
	for i, player := range snapshot.Players[:len(table)] {
		if i == rows-1 && playing && snapshot.Seats[own.Seat].Index >= rows {
			player = own
		}
		role, mark, name, result := styled.Normal, " ", player.Name, r.result(player)
		if player.Bot {
			name += "(bot)"
		}
		switch {
		case width == 0:
		case player.Seat == r.seat.Number():
			role, mark = styled.Good, ">"
		case snapshot.Crowds != nil:
			mark = string(rune(render.Mark(player.Name)))
		}
		if width > 0 {
			name = styled.Shorten(name, width-22)
		}
		rank := ""
		if player.Rank > 0 {
			rank = strconv.Itoa(player.Rank) + "."
		}
		table[i] = styled.Line{{Role: role, Text: "   "[min(len(rank), 3):] + rank + " " + mark + " " + name}, {Role: role, Text: result}}
	}
	return styled.Table(table)
}

// result describes how a player is doing, or how they finished.
func (r *roomScreen) result(player room.Standing) string {
	snapshot := r.seat.Snapshot
	moves := render.Count(player.Moves, "move")
	switch {
	case player.Target:
		return "the target"
	case player.Status == games.Won && snapshot.Settings.Ranking == room.Unranked:
		return "finished"
	case player.Status == games.Won:
		return fmt.Sprintf("%d in %s", player.Moves, render.Seconds(player.Time.Seconds()))
	case player.Status == games.Lost:
		return "out"
	case snapshot.Phase == room.Finished && player.Status != "":
		return "not finished"
	case player.Away:
		return "away"
	case snapshot.Phase == room.Racing && snapshot.Settings.Ranking == room.Unranked:
		return "racing"
	case snapshot.Phase == room.Racing:
		return moves
	case player.Seat == snapshot.Host.Seat:
		return "host"
	}
	return ""
}

// podium draws the first three winners on steps, in the order second, first, third.
func podium(players []room.Standing, width int) []styled.Line {
	winners := slices.DeleteFunc(slices.Clone(players[:min(len(players), 3)]), func(p room.Standing) bool {
		return p.Rank == 0 || p.Bot != players[0].Bot
	})
	if len(winners) == 0 {
		return []styled.Line{styled.Text(styled.Normal, "The race is over.")}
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
				role, text = styled.Good, winners[place].Name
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
