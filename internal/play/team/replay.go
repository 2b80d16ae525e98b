package team

import (
	"bytes"
	"strings"
	"time"

	"warren/games"
)

// cacheEvery is the number of steps between the moments that a replay keeps.
const cacheEvery = 128

// A Replay can show a game as it was after any number of steps. It plays the game only as far
// as it is asked to. It is not safe for concurrent use.
type Replay struct {
	length int
	// cached holds the moment after every cacheEvery steps, as far as they have been played.
	cached []moment
}

type moment struct {
	game *Game
	last Deed
	rest Journal // the steps after this moment
}

// NewReplay returns the replay of a journal.
func NewReplay(level games.Level, journal Journal, names map[int]string) *Replay {
	game := New(level)
	game.Names = names
	return &Replay{length: bytes.Count(journal, []byte(" ")), cached: []moment{{game: game, rest: journal}}}
}

// Len returns the number of steps.
func (r *Replay) Len() int { return r.length }

// View returns the view after n steps, where n is from 0 to Len. It is that of the player who
// acted last, with the whole team's moves and points, and a message that says who did what.
func (r *Replay) View(n int) games.View { return r.seek(n).view() }

// At returns the playing time after n steps.
func (r *Replay) At(n int) time.Duration { return r.seek(n).game.elapsed }

// Views yields the view and the playing time, before the first step and after each.
func (r *Replay) Views(yield func(games.View, time.Duration) bool) {
	for m := r.seek(0); yield(m.view(), m.game.elapsed) && len(m.rest) > 0; {
		m.last, m.rest = m.game.playFirst(m.rest)
	}
}

func (r *Replay) seek(n int) moment {
	for len(r.cached) <= n/cacheEvery {
		r.cached = append(r.cached, r.cached[len(r.cached)-1].after(cacheEvery))
	}
	return r.cached[n/cacheEvery].after(n % cacheEvery)
}

func (m moment) after(steps int) moment {
	m.game = m.game.fork()
	for range steps {
		m.last, m.rest = m.game.playFirst(m.rest)
	}
	return m
}

func (m moment) view() games.View {
	g := m.game
	view, known := g.View(m.last.player)
	if !known {
		view = g.level.Start().View(games.ViewOptions{})
		if view.Board != nil {
			view.Board = g.boardFor(&player{})
		}
	}
	if shown, hasBoard := view.Board.(*board); hasBoard {
		shown.viewer = 0 // a picture then has a figure for every player
	}
	view.Moves = g.moves
	if view.Inventory != nil {
		view.Inventory.Points = g.Points()
	}
	told := strings.TrimSpace(g.describe(m.last) + " " + g.Headline(m.last))
	if len(m.rest) == 0 {
		told += "\n\n" + strings.Join(g.Credits(), " ")
	}
	view.Message = strings.TrimSpace(strings.TrimSpace(told) + "\n\n" + view.Message)
	return view
}
