package teacher

import (
	"time"

	"warren/internal/app/chatlog"
	"warren/internal/text/styled"
	"warren/session"
)

func (sc *Screens) chat(s *session.Session, args []string) error {
	class, asJSON, err := sc.parseClassListing(s, args)
	if err != nil {
		return err
	}
	messages, err := sc.services.Chat.Read(s.Context(), sc.actor(), class)
	switch {
	case err != nil:
		return err
	case asJSON:
		return session.PrintJSON(s, messages)
	case len(messages) == 0:
		s.Print(styled.Textf(styled.Normal, "There is no chat from the last %d days.", chatlog.Days))
	}
	day := ""
	for _, message := range messages {
		if today := message.Time.Format("Monday " + time.DateOnly); today != day {
			day = today
			s.Print(styled.Text(styled.Title, day))
		}
		s.Print(styled.Text(styled.Quiet, message.Time.Format("15:04 ")+message.Room+" ").
			And(styled.Key, speakerOf(message)+":").And(styled.Normal, " "+message.Text))
	}
	return nil
}

// speakerOf gives the name that the room saw, and the one that commands such as mute need if that differs.
func speakerOf(message chatlog.Message) string {
	switch {
	case message.Player != "" && message.Player != message.Name:
		return message.Name + " (now " + message.Player + ")"
	case message.Player == "" && message.Guest:
		return message.Name + " (guest)"
	}
	return message.Name
}
