package teacher

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"warren/games"
	"warren/internal/app/school/roster"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/ui/controls"
	"warren/session"
)

func (d *Desk) openClassesDir() (*os.Root, error) {
	if err := os.MkdirAll(d.ClassesDir, 0o700); err != nil {
		return nil, err
	}
	return os.OpenRoot(d.ClassesDir)
}

func readRoster(folder *os.Root, typed string) (roster.Roster, error) {
	name := strings.TrimPrefix(strings.TrimPrefix(strings.Trim(typed, `"'`), "/"), "classes/")
	if info, err := folder.Stat(name); err != nil || !info.Mode().IsRegular() {
		return roster.Roster{}, safe.Errorf("There is no file %q in the classes folder. Put it there with scp or sftp.", styled.Shorten(name, 60))
	}
	file, err := folder.Open(name)
	if err != nil {
		return roster.Roster{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, games.MaxFileSize+1))
	if err != nil {
		return roster.Roster{}, err
	}
	list, err := roster.Read(games.File{Name: name, Data: data})
	if err != nil {
		return roster.Roster{}, safe.Errorf("%v. Nothing was imported.", err)
	}
	return list, nil
}

func (d *Desk) importRoster(s *session.Session, r classRequest) error {
	folder, err := d.openClassesDir()
	if err != nil {
		return err
	}
	defer folder.Close()
	list, err := readRoster(folder, r.args[0])
	if err != nil {
		return err
	}
	slips, corrected, err := roster.Import(s.Context(), d.Store, r.class.ID, list.Students)
	if errors.Is(err, store.ErrClassChanged) {
		return safe.Error("Somebody joined or took a name just then. Nothing was imported: please try again.")
	} else if err != nil {
		return err
	}
	summary := fmt.Sprintf("Imported into %s: %d new, %d there already.", r.class.Name, len(slips), len(list.Students)-len(slips))
	if corrected > 0 {
		summary += fmt.Sprintf(" Names or IDs corrected: %d.", corrected)
	}
	if len(list.Skipped) > 0 {
		summary += " Lines skipped as titles, totals or repeats: " + styled.Shorten(strings.Trim(fmt.Sprint(list.Skipped), "[]"), 60) + "."
	}
	return handOutSlips(s, r, folder, slips, summary)
}

func (d *Desk) resetSlips(s *session.Session, r classRequest) error {
	if !r.isReset {
		return safe.Errorf("Passes cannot be read back. To replace every pass in the class: class slips %s --reset", r.class.Name)
	}
	folder, err := d.openClassesDir()
	if err != nil {
		return err
	}
	defer folder.Close()
	slips, err := roster.Reset(s.Context(), d.Store, r.class.ID)
	if err != nil {
		return err
	}
	return handOutSlips(s, r, folder, slips, fmt.Sprintf("Passes replaced in %s: %d.", r.class.Name, len(slips)))
}

// handOutSlips prints the passes even if their page cannot be written, since they are in force.
func handOutSlips(s *session.Session, r classRequest, folder *os.Root, slips []roster.Slip, summary string) error {
	var err error
	report := []styled.Line{styled.Text(styled.Good, summary)}
	if len(slips) > 0 {
		var page string
		if page, err = roster.WriteSlips(folder, r.class.Name, slips); err != nil {
			err = safe.Errorf("The passes above are in force, but their slips could not be written: %v", err)
		} else {
			report = append(report, styled.Text(styled.Normal, "Slips to fetch and print: ").And(styled.Key, "classes/"+page))
		}
	}
	if r.asJSON {
		for _, each := range report {
			s.Remark(each.String())
		}
		return errors.Join(session.PrintJSON(s, append([]roster.Slip{}, slips...)), err)
	}
	if len(slips) > 0 {
		table := []styled.Line{controls.Heading("Name", "Player", "Pass")}
		for _, slip := range slips {
			table = append(table, styled.Text(styled.Data, slip.Name).And(styled.Key, slip.Player).And(styled.Key, slip.Pass))
		}
		s.Print(styled.Table(table)...)
	}
	s.Print(report...)
	return err
}
