package teach

import (
	"errors"

	"warren/internal/line"
	"warren/internal/presence"
	"warren/internal/screens/controls"
	"warren/internal/store"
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
	rows, table := []row{}, []line.Line{controls.Heading("Player", "Name", "ID")}
	for _, each := range students {
		rows = append(rows, row{each.Player, each.RealName, each.StudentID})
		table = append(table, line.Text(line.Key, each.Player).And(line.Normal, each.RealName).And(line.Normal, each.StudentID))
	}
	switch {
	case r.asJSON:
		return session.PrintJSON(s, rows)
	case len(rows) == 0:
		s.Print(line.Textf(line.Normal, "Nobody is in %s yet.", r.class.Name))
	default:
		s.Print(line.Table(table)...)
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
	s.Print(line.Textf(line.Good, "%s is in %s.", who.Name, r.class.Name))
	return nil
}

func (d *Desk) dropStudent(s *session.Session, r classRequest) error {
	who, err := d.player(s.Context(), r.args[0])
	if err != nil {
		return err
	}
	if err := d.Store.DropStudent(s.Context(), r.class.ID, who.ID); errors.Is(err, store.ErrNotFound) {
		return session.Refuse("%s is not in %s.", who.Name, r.class.Name)
	} else if err != nil {
		return err
	}
	d.Visits.Send(s.Context(), presence.Order{Kind: presence.Reload, PlayerID: who.ID})
	s.Print(line.Textf(line.Good, "%s has left %s, and is still a player.", who.Name, r.class.Name))
	return nil
}
