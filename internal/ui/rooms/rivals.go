package rooms

import (
	"slices"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/render"
	"warren/internal/text/picture"
)

// watchedView returns the view for a watcher. It is the board as it starts, positioned
// on the seat that they follow or else on the first player who is still racing, so that a large
// board scrolls with that player.
func watchedView(course room.Course, snapshot *room.Snapshot, followedSeat int) games.View {
	start := course.Start()
	view := games.View{Board: start.Board, ThinWalls: start.ThinWalls}
	followed := slices.IndexFunc(snapshot.Players, func(p room.Standing) bool { return p.Status == games.Playing && !p.Away })
	if place, seated := snapshot.Seats[followedSeat]; seated {
		followed = place.Index
	}
	for at, crowd := range snapshot.Crowds {
		if slices.Contains(crowd, followed) {
			view.Position = at
		}
	}
	return view
}

// boardWithRivals draws the other players onto a board.
type boardWithRivals struct {
	games.Board
	snapshot *room.Snapshot
	// own is the number of the seat that is looking.
	own int
	// watched is true if that seat only watches, so the board's own player is nobody.
	watched bool
}

func (b boardWithRivals) At(p games.Point) games.Cell {
	cell := b.Board.At(p)
	switch {
	case cell == games.Player && b.watched:
		cell = games.Floor
	case cell == games.Investigator && b.watched:
		cell = games.Unsearched
	case cell == games.Wall || cell == games.Player || cell == games.Exit || cell == games.Investigator || (cell == games.Target && b.snapshot.Chase):
		return cell
	}
	others := 0
	for _, i := range b.snapshot.Crowds[p] {
		if b.snapshot.Players[i].Target {
			return games.Target
		}
		if player := &b.snapshot.Players[i]; player.Seat != b.own {
			if others++; others > 1 {
				return render.Crowd
			}
			cell = render.Mark(player.Name)
		}
	}
	return cell
}

// Apart implements [render.SharedBoard].
func (b boardWithRivals) Apart() (games.Board, []picture.Figure) {
	var rivals []picture.Figure
	for at, crowd := range b.snapshot.Crowds {
		for _, i := range crowd {
			if player := &b.snapshot.Players[i]; player.Seat != b.own {
				rivals = append(rivals, picture.Figure{
					Seat: player.Seat, Name: player.Name, At: render.PicturePoint(at), Target: player.Target, Won: player.Status == games.Won,
				})
			}
		}
	}
	return b.Board, rivals
}
