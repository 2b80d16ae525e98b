package rooms

import (
	"errors"
	"slices"
	"strings"

	"warren/internal/app/meeting"
	"warren/internal/app/moderation"
	"warren/internal/app/presence"
	"warren/internal/app/room"
	"warren/internal/play/render"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

// This file has the commands with which players find each other, apart from the lobby's screen.

func (sc *Screens) quick(s *session.Session, args []string) error {
	seat, err := sc.player.Meet(s.Context(), room.QuickRace, strings.Join(args, " "))
	if err == nil {
		sc.sit(s, seat)
	}
	return err
}

// reaches has the words that follow lobby when a teacher chooses whom players meet.
var reaches = map[string]struct {
	reach presence.Reach
	whom  string
}{
	"on":    {presence.Everyone, "everyone"},
	"class": {presence.Classmates, "only their classmates"},
	"off":   {presence.Nobody, "nobody"},
}

func (sc *Screens) setReach(s *session.Session, word string) error {
	err := sc.services.Moderation.SetReach(s.Context(), sc.player.Actor(), reaches[word].reach)
	if err != nil && !errors.Is(err, moderation.ErrNotSavedYet) {
		return err
	}
	s.Print(styled.Textf(styled.Normal, "Players now meet %s in the lobby, quick, who and watch NAME.", reaches[word].whom))
	if err != nil {
		s.Remark(err.Error())
	}
	return nil
}

// Who is the who command of anyone but a teacher.
func (sc *Screens) Who(s *session.Session, args []string) error {
	words, asJSON, err := controls.ParseListing(args)
	if err != nil {
		return err
	}
	if len(words) > 0 { // only a teacher may name a class
		return sc.player.Actor().MayTeach()
	}
	peers, err := sc.services.Meeting.Who(s.Context(), sc.player.Actor())
	switch {
	case err != nil:
		return err
	case asJSON:
		return session.PrintJSON(s, peers)
	case len(peers) == 0:
		s.Print(styled.Text(styled.Normal, "Nobody is listed."))
		return nil
	}
	rows := []styled.Line{controls.Heading("Name", "Doing")}
	for _, peer := range peers {
		row := styled.Text(styled.Key, render.PlayerName(peer.Name, peer.Bot)).And(styled.Normal, peer.Doing)
		if canBeWatched(peer) {
			row = row.Offering("watch " + peer.Name)
		}
		rows = append(rows, row)
	}
	s.Print(styled.Table(rows)...)
	if slices.ContainsFunc(peers, canBeWatched) {
		s.Print(styled.Text(styled.Hint, controls.Wording(s, "Type watch NAME to follow a game.", "Choose a player to watch their game.")))
	}
	return nil
}

func canBeWatched(peer meeting.Peer) bool { return peer.Alone || peer.Room != "" }

// Census tells the main menu how many are online, and how many rooms are open.
func (sc *Screens) Census() styled.Line {
	census := sc.services.Meeting.Census()
	return styled.Textf(styled.Normal, "%d online, %s open.", census.Online, render.Count(census.Rooms, "room"))
}

// raceAgain takes the player from a quick race that has finished to the next, among the same people.
func (r *roomScreen) raceAgain() {
	if seat, err := r.seat.MeetAgain(r.session.Context()); err != nil {
		controls.Warn(r.session, err)
	} else {
		r.screens.sit(r.session, seat)
	}
}
