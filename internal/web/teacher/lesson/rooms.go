package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"warren/games"
	"warren/internal/app/lesson"
	"warren/internal/app/room"
	"warren/internal/web/teacher/page"
)

// A roomView is a room's snapshot, with the words for it.
type roomView struct {
	*room.Snapshot
	// Outside counts the class's students who are connected, but not in the room.
	Outside int
}

func (p *pages) rooms(r *page.Request, class lesson.Attendance) ([]roomView, error) {
	snapshots, err := p.Lessons.Rooms(r.Actor, r.Class)
	views := make([]roomView, len(snapshots))
	for i, snapshot := range snapshots {
		views[i].Snapshot = snapshot
		for _, student := range slices.Concat(class.Here, class.Stuck) {
			if student.Doing.Room != snapshot.Code {
				views[i].Outside++
			}
		}
	}
	return views, err
}

// Rules describes the room's settings, apart from those that every class's room has.
func (v roomView) Rules() string {
	settings := v.Settings
	settings.Unlisted, settings.Class = false, ""
	return settings.String()
}

// Noun is what the room's rounds are called.
func (v roomView) Noun() string { return room.Noun(v.Chase, v.Settings.Together) }

// State says how far the round has got, and who is in it.
func (v roomView) State() string {
	present, won := 0, 0
	for _, player := range v.Players {
		if !player.Away {
			present++
		}
		if player.Status == games.Won {
			won++
		}
	}
	players := page.Count(present, "player is", "players are") + " in the room."
	switch v.Phase {
	case room.Waiting:
		return players
	case room.Countdown:
		return "The " + v.Noun() + " is starting. " + players
	case room.Racing:
		if v.Chase || v.Settings.Together { // everyone finishes at once
			return "The " + v.Noun() + " is on. " + players
		}
		return fmt.Sprintf("The race is on, and %d of %d have finished.", won, len(v.Players))
	}
	return v.Result.Text + " " + players
}

// A levelChoice is one option in the list of what a room can play.
type levelChoice struct{ Name, Label string }

// levelChoices lists random levels first, then the class's assigned levels, and then all the others.
func (p *pages) levelChoices(r *page.Request) (choices []levelChoice, err error) {
	assignments, err := p.School.Assignments(r.Context, r.Actor, r.Class)
	listed := map[string]bool{}
	add := func(name, label string) {
		if !listed[name] {
			choices, listed[name] = append(choices, levelChoice{name, label}), true
		}
	}
	for _, kind := range p.Games.Generated().Kinds() {
		add(string(kind)+":random", "A new random "+string(kind))
	}
	for _, a := range assignments {
		if !a.IsGenerated() && !a.Missing {
			add(a.Level, a.Level+" (assigned)")
		}
	}
	for _, entry := range p.Levels.List(r.Context, r.Actor) {
		if _, open := p.Levels.AuthorOf(entry); open {
			add(entry.Name, entry.Name)
		}
	}
	add(room.Chase.Name, "The chase: one student hides, and the others search")
	return choices, err
}

func (p *pages) openRoom(r *page.Request) error {
	settings := room.Settings{Ranking: room.ByTime, Fog: r.Checked("fog")}
	if play := r.Value("play"); play == "together" {
		settings.Together = true
	} else {
		settings.Ranking = room.Ranking(cmp.Or(play, string(room.ByTime)))
	}
	var err error
	if settings.Limit, err = time.ParseDuration(cmp.Or(r.Value("limit"), "0")); err != nil || room.CheckTimeLimit(settings.Limit) != nil {
		return page.InField("limit", room.ErrTimeLimit)
	}
	if err := settings.Ranking.Check(); err != nil {
		return page.InField("play", err)
	}
	r.Audit(r.Value("level"), settings.String())
	code, err := p.Lessons.OpenRoom(r.Context, r.Actor, r.Class, r.Value("level"), settings)
	if err != nil {
		return page.InField("level", err)
	}
	return p.pullInto(r, code, "The room "+code+" is open. ")
}

func (p *pages) pull(r *page.Request) error { return p.pullInto(r, r.Path("code"), "") }

func (p *pages) pullInto(r *page.Request, code, message string) error {
	pull, err := p.Lessons.Pull(r.Context, r.Actor, r.Class, code)
	if err != nil {
		return err
	}
	message += fmt.Sprintf("Students brought in: %d.\n%s", pull.Came, pull.Warning())
	return r.Done(lessonURL(r), strings.TrimSpace(message))
}

func (p *pages) start(r *page.Request) error {
	r.Audit(r.Value("next-level"))
	if err := p.Lessons.StartRound(r.Context, r.Actor, r.Class, r.Path("code"), r.Value("next-level")); err != nil {
		return err
	}
	return r.Done(lessonURL(r), "")
}

func (p *pages) end(r *page.Request) error {
	if err := p.Lessons.EndRound(r.Context, r.Actor, r.Class, r.Path("code")); err != nil {
		return err
	}
	return r.Done(lessonURL(r), "")
}

func (p *pages) closeRoom(r *page.Request) error {
	if err := p.Lessons.CloseRoom(r.Context, r.Actor, r.Class, r.Path("code")); err != nil {
		return err
	}
	return r.Done(lessonURL(r), "Closed the room.")
}
