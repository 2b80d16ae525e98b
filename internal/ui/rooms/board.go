package rooms

import (
	"cmp"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/render"
	"warren/internal/text/picture"
)

// picture returns the board for a browser. It is nil unless the page shows the game.
func (r *roomScreen) picture() *picture.Picture {
	if r.seat.Snapshot.Phase != room.Racing || r.pauseNotice() != "" {
		return nil
	}
	find := r.raceBoard
	if r.isTeam() {
		find = r.teamBoard
	}
	if board, shown := find(); shown {
		return board.Picture()
	}
	return nil
}

// raceBoard returns what this seat may see of a race or a chase, and reports whether that is anything.
func (r *roomScreen) raceBoard() (render.Page, bool) {
	snapshot, course := r.seat.Snapshot, r.seat.Course()
	view, playing := r.seat.View()
	if !playing {
		if snapshot.Crowds == nil || course.Board() == nil {
			return render.Page{}, false
		}
		view = watchedView(course, snapshot, r.seat.Followed())
	}
	if snapshot.Crowds != nil && view.Board != nil {
		view.Board = boardWithRivals{view.Board, snapshot, r.seat.Number(), !playing}
	}
	board := r.boardOf(course.Name, view)
	board.Watched = !playing
	if r.isQuick() { // its level's name is long, and says nothing
		board.Title = "Quick race"
	}
	return board, true
}

// teamBoard is like raceBoard, for a team's game. A watcher follows one of the players.
func (r *roomScreen) teamBoard() (render.Page, bool) {
	game := r.seat.Team()
	if game == nil {
		return render.Page{}, false
	}
	if view, playing := r.seat.View(); playing {
		return r.boardOf(r.seat.Course().Name, view), true
	}
	followed := cmp.Or(r.seat.Followed(), game.Followed())
	view, playing := game.View(followed)
	return r.boardOf("Following "+game.Names[followed], view), playing
}

func (r *roomScreen) boardOf(title string, view games.View) render.Page {
	return render.Page{Title: title, Style: r.style(), View: view, Steered: !r.seat.IsWatcher(), Pictured: r.session.CanTap()}
}
