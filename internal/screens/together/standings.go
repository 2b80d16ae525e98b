package together

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/line"
	"warren/internal/render"
	"warren/internal/room"
)

// standings lists at most so many players, always with the player's own row.
// Names are cut to fit a width, unless that is 0.
func (v *visit) standings(rows, width int) []line.Line {
	snapshot := v.seat.Snapshot
	own, playing := v.seat.Standing()
	table := make([]line.Line, min(len(snapshot.Players), rows))
	for i, player := range snapshot.Players[:len(table)] {
		if i == rows-1 && playing && snapshot.Seats[own.Seat].Index >= rows {
			player = own
		}
		role, mark, name, result := line.Normal, " ", player.Name, v.result(player)
		if player.Bot {
			name += "(bot)"
		}
		switch {
		case width == 0:
		case player.Seat == v.seat.Number():
			role, mark = line.Good, ">"
		case snapshot.Crowds != nil:
			mark = string(rune(render.Mark(player.Name)))
		}
		if width > 0 {
			name = line.Shorten(name, width-22)
		}
		rank := ""
		if player.Rank > 0 {
			rank = strconv.Itoa(player.Rank) + "."
		}
		table[i] = line.Line{{Role: role, Text: "   "[min(len(rank), 3):] + rank + " " + mark + " " + name}, {Role: role, Text: result}}
	}
	return line.Table(table)
}

func (v *visit) result(player room.Standing) string {
	snapshot := v.seat.Snapshot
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

// podium stands the first three on steps: second, first, third.
func podium(players []room.Standing, width int) []line.Line {
	winners := slices.DeleteFunc(slices.Clone(players[:min(len(players), 3)]), func(p room.Standing) bool {
		return p.Rank == 0 || p.Bot != players[0].Bot
	})
	if len(winners) == 0 {
		return []line.Line{line.Text(line.Normal, "The race is over.")}
	}
	step := min(width/3, 13)
	centred := func(text string) string {
		text = line.Shorten(text, step-1)
		spare := step - line.Width(text)
		return strings.Repeat(" ", spare/2) + text + strings.Repeat(" ", spare-spare/2)
	}
	rows := make([]line.Line, 5)
	for row := range rows {
		rows[row] = line.Text(line.Data, "")
		for _, place := range []int{1, 0, 2} {
			role, text := line.Normal, ""
			switch level := row - place; {
			case level == 0 && place < len(winners):
				role, text = line.Good, winners[place].Name
			case level == 1:
				role, text = line.Trail, strings.Repeat("=", step-1)
			case level == 2:
				role, text = line.Title, strconv.Itoa(place+1)
			}
			rows[row] = rows[row].And(role, centred(text))
		}
	}
	return rows
}
