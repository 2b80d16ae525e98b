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
			And(styled.Key, message.Speaker()+":").And(styled.Normal, " "+message.Text))
	}
	return nil
}
