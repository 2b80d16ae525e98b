package rooms

import (
	"fmt"
	"slices"
	"strconv"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/render"
	"warren/internal/text/styled"
)

// allStandings lists every player, with their names in full, and then the whole tally.
func (r *roomScreen) allStandings() []styled.Line {
	everyone := len(r.seat.Snapshot.Players)
	return slices.Concat(r.standings(new(standingsSheets), everyone, 0), r.tally(everyone), r.credits(), r.teamTotals())
}

// standingsSheets hold the cells of a table of standings, and the table.
type standingsSheets struct{ cells, table styled.Sheet }

// standings returns a table with at most the given number of rows. If the player is
// further down than that, their own row replaces the last. Unless width is 0, names
// are shortened to fit it, and have the marks that show them on the board.
func (r *roomScreen) standings(sheets *standingsSheets, rows, width int) []styled.Line {
	snapshot := r.seat.Snapshot
	own, playing := r.seat.Standing()
	sheets.cells.Clear()
	for i, player := range snapshot.Players[:min(len(snapshot.Players), rows)] {
		if i == rows-1 && playing && snapshot.Seats[own.Seat].Index >= rows {
			player = own
		}
		role, mark, name, result := styled.Normal, " ", labelOf(player), r.result(player)
		switch {
		case width == 0:
		case width == styled.Flowing: // a picture labels the players with their names
			if player.Seat == r.seat.Number() {
				role = styled.Good
			}
		case player.Seat == r.seat.Number():
			role, mark = styled.Good, ">"
		case (snapshot.Crowds != nil && !player.Target) || (r.isTeam() && snapshot.Kind == games.Maze):
			mark = string(rune(render.Mark(player.Name)))
		}
		if width > 0 && width != styled.Flowing {
			name = shortLabelOf(player, width-22)
		}
		rank := ""
		if player.Rank > 0 && !snapshot.Chase {
			rank = strconv.Itoa(player.Rank) + "."
		}
		sheets.cells.AddBytes(role, []byte("   "[min(len(rank), 3):]+rank+" "+mark+" "+name))
		sheets.cells.Add(role, result)
		sheets.cells.EndLine()
	}
	return sheets.table.Table(sheets.cells.Lines())
}

// botMark follows a bot's name in a table, where there is no width to spare for a space.
const botMark = "(bot)"

func labelOf(player room.Standing) string {
	if player.Bot {
		return player.Name + botMark
	}
	return player.Name
}

// shortLabelOf fits a label into a width. It shortens the name, and never the mark of a bot.
func shortLabelOf(player room.Standing, width int) string {
	if player.Bot {
		width -= len(botMark)
	}
	player.Name = styled.Shorten(player.Name, width)
	return labelOf(player)
}

// result describes how a player is doing, or how they finished.
func (r *roomScreen) result(player room.Standing) string {
	snapshot := r.seat.Snapshot
	moves := render.Count(player.Moves, "move")
	switch {
	case r.isTeam() && player.Status != "":
		return r.teamResult(player)
	case player.Target:
		return "the target"
	case snapshot.Chase && player.Status == games.Won:
		return "found T"
	case snapshot.Chase && player.Status != "" && (!player.Away || snapshot.Phase == room.Finished):
		return "searcher"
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
