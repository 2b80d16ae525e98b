package player

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"warren/games"
	"warren/internal/app/records"
	"warren/internal/play/render"
	"warren/internal/text/picture"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// A replay follows the player's own timing, but keeps each step between quickestStep
// and slowestStep. The viewer can then multiply the speed, within the other two limits.
const (
	quickestStep = 120 * time.Millisecond
	slowestStep  = 1500 * time.Millisecond
	slowestSpeed = 0.25
	topSpeed     = 16
)

func (sc *Screens) replay(s *session.Session, args []string) error {
	if len(args) != 1 {
		return session.ErrUsage
	}
	game, err := sc.services.Records.Replay(s.Context(), sc.player.Actor(), args[0])
	if errors.Is(err, records.ErrNoReplay) {
		return records.ErrNoReplay + " scores LEVEL lists them once you have won that level."
	} else if err != nil {
		return err
	}
	v := &viewer{
		session: s, game: game, replay: game.Moments(), style: sc.styles.Of(game.Entry.Level.Kind()),
		title: render.PlayerName(game.PlayerName, game.Bot) + " in " + game.Entry.Name, speed: 1,
	}
	if !s.CanDraw() {
		return v.printFrames()
	}
	v.timer = controls.NewAlarm(s)
	s.Cover(&session.Screen{
		Prompt:    func() string { return "replay" },
		Show:      v.play,
		Page:      v.page,
		Picture:   v.picture,
		Choices:   v.choices,
		Answer:    v.control,
		Arrow:     func(name string) { v.control(name) },
		Otherwise: func(string) { s.Warn("Press Enter or an arrow key, or type q to leave.") },
		Update:    v.update,
		Leave:     v.pause,
	})
	return nil
}

// A viewer is the screen of one replay.
type viewer struct {
	session *session.Session
	game    records.Replay
	replay  records.Moments
	style   render.Style
	title   string
	sheet   styled.Sheet

	step  int // how many actions have been shown
	speed float64
	timer *time.Timer
	due   time.Time // when the next step is due; zero while paused
}

// printFrames prints the whole game at once, for a terminal that cannot animate it.
func (v *viewer) printFrames() error {
	v.session.Print(styled.Text(styled.Title, v.title))
	if err := v.game.Stream(v.session.Context(), &framePrinter{session: v.session, style: v.style}); err != nil {
		return err
	}
	v.session.Print(styled.Text(styled.Normal, v.ending()))
	return nil
}

func (v *viewer) ending() string {
	switch v.game.Status {
	case games.Won:
		return "The end: won."
	case games.Lost:
		return "The end: lost."
	}
	return "The end: not finished."
}

// play starts the wait for the next step.
func (v *viewer) play() {
	if v.step == v.replay.Len() {
		v.pause()
		return
	}
	gap := min(max(v.replay.At(v.step+1)-v.replay.At(v.step), quickestStep), slowestStep)
	gap = time.Duration(float64(gap) / v.speed)
	v.due = time.Now().Add(gap)
	v.timer.Reset(gap)
}

func (v *viewer) pause() {
	v.due = time.Time{}
	v.timer.Stop()
}

// setSpeed changes the speed, starting with the wait that is in progress.
func (v *viewer) setSpeed(speed float64) {
	v.speed = min(max(speed, slowestSpeed), topSpeed)
	if !v.due.IsZero() {
		v.play()
	}
}

func (v *viewer) update() {
	if !v.session.Paged() { // plain mode was turned on
		if err := v.printFrames(); err != nil {
			controls.Warn(v.session, err)
		}
		v.session.Home()
		return
	}
	if !v.due.IsZero() && !time.Now().Before(v.due) {
		v.step++
		v.play()
	}
}

// control handles a word or an arrow key, and reports whether it meant anything.
func (v *viewer) control(input string) bool {
	switch word := strings.ToLower(input); {
	case word == "pause", (word == "" || word == "p") && !v.due.IsZero():
		v.pause()
	case word == "play", word == "", word == "p":
		if v.step == v.replay.Len() {
			v.step = 0
		}
		v.play()
	case word == "right", word == "step":
		v.pause()
		v.step = min(v.step+1, v.replay.Len())
	case word == "left", word == "back":
		v.pause()
		v.step = max(v.step-1, 0)
	case word == "up", word == "faster", word == "+":
		v.setSpeed(v.speed * 2)
	case word == "down", word == "slower", word == "-":
		v.setSpeed(v.speed / 2)
	default:
		return false
	}
	return true
}

func (v *viewer) choices() []styled.Choice {
	playOrPause := styled.Choice{Label: "Pause", Input: "pause", Main: true}
	if v.due.IsZero() {
		playOrPause.Label, playOrPause.Input = "Play", "play"
	}
	return []styled.Choice{
		playOrPause, {Label: "Step back", Input: "back"}, {Label: "Step on", Input: "step"},
		{Label: "Slower", Input: "slower"}, {Label: "Faster", Input: "faster"}, {Label: "Leave", Input: "quit", Minor: true},
	}
}

func (v *viewer) page(size styled.Size) []styled.Line {
	state := "Playing."
	if v.step == v.replay.Len() {
		state = v.ending()
	} else if v.due.IsZero() {
		state = "Paused."
	}
	view := v.replay.View(v.step)
	below := []styled.Line{
		styled.Text(styled.Hint, fmt.Sprintf("%s Step %d of %d, %s, speed %gx.", state, v.step, v.replay.Len(), render.Seconds(v.replay.At(v.step).Seconds()), v.speed)),
	}
	if !v.session.CanTap() {
		below = append(below, styled.Text(styled.Quiet, "Enter: play or pause   Left, right: step   Up, down: speed   q: leave"))
	}
	below = styled.Wrap(below, size.Width)
	if view.Message != "" {
		text := render.Place(view, size.Width)
		below = append(below, text[:min(len(text), size.Height/2)]...)
	}
	if v.session.CanTap() {
		below = append(below, controls.ReplayLink(v.session, v.game.ID)...)
	}
	size.Height -= len(below)
	return append(v.board(view).Draw(&v.sheet, size), below...)
}

// picture gives a team no main figure, which would jump to whoever had just acted.
func (v *viewer) picture() *picture.Picture {
	page := v.board(v.replay.View(v.step))
	_, page.Watched = page.View.Board.(render.SharedBoard)
	return page.Picture()
}

func (v *viewer) board(view games.View) render.Page {
	return render.Page{Title: v.title, Style: v.style, View: view, Panel: render.Legend(v.style), Pictured: v.session.CanTap()}
}
