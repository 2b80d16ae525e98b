package teacher

import (
	"errors"

	"warren/internal/app/presence"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

func (d *Desk) showClass(s *session.Session, r classRequest) error {
	type row struct {
		Player string `json:"player"`
		Name   string `json:"name"`
		ID     string `json:"id"`
	}
	students, err := d.Store.Students(s.Context(), r.class.ID)
	if err != nil {
		return err
	}
	rows, table := []row{}, []styled.Line{controls.Heading("Player", "Name", "ID")}
	for _, each := range students {
		rows = append(rows, row{each.Player, each.RealName, each.StudentID})
		table = append(table, styled.Text(styled.Key, each.Player).And(styled.Normal, each.RealName).And(styled.Normal, each.StudentID))
	}
	switch {
	case r.asJSON:
		return session.PrintJSON(s, rows)
	case len(rows) == 0:
		s.Print(styled.Textf(styled.Normal, "Nobody is in %s yet.", r.class.Name))
	default:
		s.Print(styled.Table(table)...)
	}
	s.Print(enrolAdvice(r.class.Code))
	return nil
}

func (d *Desk) addStudent(s *session.Session, r classRequest) error {
	who, err := d.player(s.Context(), r.args[0])
	if err != nil {
		return err
	}
	if _, err := d.Store.AddStudent(s.Context(), r.class.ID, who.ID); err != nil {
		return err
	}
	d.Visits.Send(s.Context(), presence.Order{Kind: presence.Reload, PlayerID: who.ID})
	s.Print(styled.Textf(styled.Good, "%s is in %s.", who.Name, r.class.Name))
	return nil
}

func (d *Desk) dropStudent(s *session.Session, r classRequest) error {
	who, err := d.player(s.Context(), r.args[0])
	if err != nil {
		return err
	}
	if err := d.Store.DropStudent(s.Context(), r.class.ID, who.ID); errors.Is(err, store.ErrNotFound) {
		return safe.Errorf("%s is not in %s.", who.Name, r.class.Name)
	} else if err != nil {
		return err
	}
	d.Visits.Send(s.Context(), presence.Order{Kind: presence.Reload, PlayerID: who.ID})
	s.Print(styled.Textf(styled.Good, "%s has left %s, and is still a player.", who.Name, r.class.Name))
	return nil
}
