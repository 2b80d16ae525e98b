package bots

import (
	"encoding/json"

	"warren/games"
	"warren/internal/app/records"
	"warren/internal/play/attempt"
	"warren/internal/play/catalog"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// maxNotices limits the notices that wait for a frame. Past it, the oldest are dropped.
const maxNotices = 20

// started is the outcome in a game's first frame.
var started = games.Outcome{Event: render.Started}

// A frameWriter sends one JSON frame for each line of input.
type frameWriter struct {
	session *session.Session
	withMap bool
	// notices, such as a teacher's announcement, go into the next frame's message.
	// Printing them at once would send the program a line that it does not expect.
	notices []string
}

// actionOf reads a program's line. If that is not exactly one action, it returns the zero
// action, which every level refuses.
func actionOf(style render.Style, line string) games.Action {
	if actions := controls.Actions(style, line); len(actions) == 1 {
		return actions[0]
	}
	return games.Action{}
}

// open completes a screen and goes to it. The screen calls play for every line of
// input, even an empty one.
func (w *frameWriter) open(screen *session.Screen, play func(line string)) {
	screen.Prompt = func() string { return "" }
	screen.Answer = func(input string) bool {
		play(input)
		return true
	}
	screen.Notice = func(notice styled.Line) {
		w.notices = append(w.notices[max(len(w.notices)+1-maxNotices, 0):], notice.String())
	}
	w.session.SetFailed(true) // the command succeeds only if the game is won
	w.session.Goto(screen)
}

func (w *frameWriter) addNotice(text string) { w.notices = append(w.notices, styled.Clean(text)) }

// addEnding adds the verdict, if the game was won or lost, and the receipt for saving it.
func (w *frameWriter) addEnding(record attempt.Record, receipt records.Receipt) {
	if record.Status != games.Playing {
		w.addNotice(controls.Verdict(record).String())
	}
	for _, line := range controls.Receipt(w.session, receipt) {
		w.addNotice(line.String())
	}
}

// frameOf returns the frame for a view of a level.
func (w *frameWriter) frameOf(entry catalog.Entry, view games.View, outcome games.Outcome) render.Frame {
	frame := render.NewFrame(entry.Level.Kind(), entry.Name, view, outcome, w.withMap)
	if view.Status != games.Playing {
		frame.Shortest = entry.Shortest
	}
	return frame
}

// send prints a frame, with the notices that were waiting for it.
func (w *frameWriter) send(frame render.Frame) {
	if frame.Event != started.Event {
		w.session.Moved()
	}
	for _, notice := range w.notices {
		frame.Say(notice)
	}
	w.notices = nil
	text, err := json.Marshal(frame)
	if err != nil {
		panic(err) // a frame holds only numbers and strings
	}
	w.session.Print(styled.Text(styled.Data, string(text)))
}

// finish ends the command.
func (w *frameWriter) finish(won bool) {
	w.session.SetFailed(!won)
	w.session.Home()
}

// stopped returns the view to send when a game cannot go on. The protocol has no
// status for that, so an unfinished game is shown as lost.
func stopped(view games.View) games.View {
	if view.Status == games.Playing {
		view.Status, view.Exits = games.Lost, nil
	}
	return view
}
