// Package bots is a game as a program plays it: one JSON object out for each
// line in.
package bots

import (
	"encoding/json"
	"strings"
	"time"

	"warren/games"
	"warren/internal/app/room"
	"warren/internal/play/attempt"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// Screens are one connection's screens for bots.
type Screens struct {
	Levels  controls.Levels
	Records controls.Records
	// MaxMoves ends a game that goes on too long. 0 is no limit.
	MaxMoves int
	// The rest is nil where there is no server.
	PausedFor func() time.Duration
	Hub       *room.Hub
	Member    func() room.Member

	seat *room.Seat // while a bot is in a race
}

// Commands returns the command that leads to the screens.
func (sc *Screens) Commands() []session.Command {
	return []session.Command{
		{Name: "bot", Args: "LEVEL [--OPTION...]", Summary: "As a program: --fog, --no-map, --room CODE", Run: sc.open},
	}
}

// Changed follows a change of the player's standing or pause.
func (sc *Screens) Changed() {
	if sc.seat != nil {
		_ = sc.seat.Do(room.Command{Verb: room.Rename, Member: sc.Member()}) // a lost seat is found at the next update
	}
}

func (sc *Screens) open(s *session.Session, args []string) error {
	flags := controls.NewFlags()
	fog, noMap, code := flags.Bool("fog", false, ""), flags.Bool("no-map", false, ""), flags.String("room", "", "")
	words, err := controls.Parse(flags, args)
	if err != nil || (len(words) == 0) == (*code == "") {
		return session.ErrUsage
	}
	v := &voice{session: s, withMap: !*noMap, fog: *fog}
	if *code != "" {
		return sc.race(v, *code)
	}
	entry, err := sc.Levels.Find(strings.Join(words, " "), "")
	if err != nil {
		return err
	}
	sc.playAlone(v, attempt.New(entry, attempt.Terms{Mode: attempt.Solo, Fog: *fog, Bot: true}))
	return nil
}

// A voice is the protocol, whoever keeps the game.
type voice struct {
	session      *session.Session
	withMap, fog bool
	// notices wait for the next frame, since a program gets only one a line.
	notices []styled.Line
}

const maxNotices = 20

// open gives each line, whatever it holds, to play as one action or as none.
func (v *voice) open(screen *session.Screen, kind func() games.Kind, play func(games.Action)) {
	screen.Prompt = func() string { return "" }
	screen.Answer = func(input string) bool {
		if actions := controls.Actions(kind(), input); len(actions) == 1 {
			play(actions[0])
		} else {
			play(games.Action{})
		}
		return true
	}
	screen.Notice = func(notice styled.Line) {
		v.notices = append(v.notices[max(len(v.notices)+1-maxNotices, 0):], notice)
	}
	v.session.SetFailed(true)
	v.session.Goto(screen)
}

var started = games.Outcome{Event: render.Started}

// say sends a frame, and ends the command with the game.
func (v *voice) say(game *attempt.Attempt, outcome games.Outcome, stopped bool) {
	if outcome.Event != started.Event {
		v.session.Moved()
	}
	entry := game.Record().Entry
	frame := render.NewFrame(entry.Level.Kind(), entry.Name, game.ViewIn(v.fog), outcome, v.withMap)
	if stopped && frame.Status == games.Playing {
		frame.Status, frame.Exits = games.Lost, []games.Direction{}
	}
	if frame.Status != games.Playing {
		frame.Shortest = entry.Shortest
	}
	for _, notice := range v.notices {
		frame.Say(notice.String())
	}
	v.notices = nil
	text, err := json.Marshal(frame)
	if err != nil {
		panic(err) // a frame is made of numbers and strings
	}
	v.session.Print(styled.Text(styled.Data, string(text)))
	if frame.Status != games.Playing {
		v.session.SetFailed(frame.Status != games.Won)
		v.session.Home()
	}
}

func (v *voice) notice(text string) { v.notices = append(v.notices, styled.Text(styled.Normal, text)) }

// keep commits a game before its last frame is sent.
func (v *voice) keep(records controls.Records, game *attempt.Attempt) {
	record := game.Record()
	if game.Over() {
		v.notices = append(v.notices, controls.Verdict(record))
	} else {
		record.Status = attempt.Left
	}
	v.notices = append(v.notices, records.Keep(v.session.Context(), record)...)
}
