package player

import (
	"cmp"
	"errors"
	"path"
	"strings"
	"time"

	"warren/internal/app/publishing"
	"warren/internal/play/render"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// PublishCommands are the commands for a player's own levels. None has an Allowed
// function, because a refused publish must still take its file out of the input.
var PublishCommands = []controls.Command[*Screens]{
	{Name: "publish", Args: "NAME", Summary: "Send in a level of your own, for a teacher to approve", Run: (*Screens).publish},
	{Name: "published", Args: "[LEVEL] [--json]", Summary: "List published levels, or show one's file", Run: (*Screens).published},
	{Name: "unpublish", Args: "LEVEL", Summary: "Delete a published level", Run: (*Screens).unpublish},
}

// maxWarnings is how many of a file's warnings are shown.
const maxWarnings = 20

func (sc *Screens) publish(s *session.Session, args []string) error {
	if len(args) <= 1 && controls.FormsOf(s).ShowsForms() {
		return sc.openLevelForm(s, strings.Join(args, ""))
	}
	err := errors.Join(safe.Error("Give the level a name of one word."), session.ErrUsage)
	if len(args) == 1 {
		err = sc.services.Publishing.CheckPublish(sc.player.Actor(), args[0])
	}
	if err != nil {
		s.SkipFile()
		return err
	}
	data, err := s.ReadFile(publishing.MaxBytes)
	if err != nil {
		return err
	}
	return sc.publishFile(s, args[0], data)
}

func (sc *Screens) publishFile(s *session.Session, name string, data []byte) error {
	level, err := sc.services.Publishing.Publish(s.Context(), sc.player.Actor(), name, data)
	if err != nil {
		return err
	}
	for _, warning := range level.Warnings[:min(len(level.Warnings), maxWarnings)] {
		s.Remark("warning: " + warning.Error())
	}
	if level.Unchanged {
		s.Print(styled.Textf(styled.Good, "%s has not changed.", level.Name))
	} else {
		s.Print(styled.Textf(styled.Good, "Published %s, a %s whose shortest win is %s.", level.Name, level.Game, render.Count(level.Shortest, "move")))
	}
	s.Print(styled.Text(styled.Normal, whoMayPlay[level.State]),
		styled.Text(styled.Normal, controls.Wording(s, "To try it, type: ", "Try it: ")).And(styled.Key, "play "+level.Name).Offering("play "+level.Name))
	if s.CanTap() {
		s.Print(styled.Text(styled.Normal, "Change it").Offering("publish " + path.Base(level.Name)))
	}
	return nil
}

var whoMayPlay = map[publishing.State]string{
	publishing.Waiting:  "Only you and teachers can play it until a teacher approves this version.",
	publishing.Rejected: "A teacher has rejected it, so only you and teachers can play it.",
	publishing.Approved: "It is approved, so everyone can play it.",
	publishing.Listed:   "Everyone can play it.",
}

func (sc *Screens) published(s *session.Session, args []string) error {
	words, asJSON, err := controls.ParseListing(args)
	switch {
	case err != nil || len(words) > 1:
		return cmp.Or(err, session.ErrUsage)
	case len(words) == 1:
		return sc.showSource(s, words[0], asJSON)
	}
	actor := sc.player.Actor()
	levels, err := sc.services.Publishing.List(actor)
	switch {
	case err != nil:
		return err
	case asJSON:
		return session.PrintJSON(s, levels)
	case len(levels) == 0 && actor.IsTeacher():
		s.Print(styled.Text(styled.Normal, "Nobody has published a level."))
		return nil
	case len(levels) == 0:
		s.Print(styled.Text(styled.Normal, "You have published no level. "+controls.Wording(s, "Type publish NAME to send one in.", "Make one.")).Offering("publish"))
		return nil
	}
	table, bytes := []styled.Line{controls.Heading("Level", "State", "Game", "Sent", "Version")}, 0
	for _, level := range levels {
		table = append(table, styled.Text(styled.Key, level.Name).And(styled.Normal, string(level.State)).And(styled.Normal, level.Game).
			And(styled.Quiet, level.Published.Format(time.DateOnly)).And(styled.Quiet, level.Version).Offering("play "+level.Name))
		bytes += level.Bytes
	}
	s.Print(styled.Table(table)...)
	if actor.IsTeacher() {
		s.Print(styled.Text(styled.Quiet, "Try one with play LEVEL, or read it with published LEVEL. Then type approve LEVEL or reject LEVEL."))
	} else {
		s.Print(styled.Textf(styled.Quiet, "You have used %d of %d levels, and %d of %d KiB. unpublish LEVEL deletes one.",
			len(levels), publishing.MaxLevels, (bytes+1023)>>10, publishing.MaxBytes>>10))
	}
	return nil
}

func (sc *Screens) showSource(s *session.Session, name string, asJSON bool) error {
	lines, err := sc.services.Publishing.Source(s.Context(), sc.player.Actor(), name)
	switch {
	case err != nil:
		return err
	case asJSON:
		return session.PrintJSON(s, lines)
	}
	for _, line := range lines {
		s.Print(styled.Text(styled.Normal, styled.Clean(line)))
	}
	return nil
}

func (sc *Screens) unpublish(s *session.Session, args []string) error {
	if len(args) != 1 {
		return session.ErrUsage
	}
	name, err := sc.services.Publishing.Unpublish(s.Context(), sc.player.Actor(), args[0])
	if err == nil {
		s.Print(styled.Textf(styled.Good, "Deleted %s.", name))
	}
	return err
}
