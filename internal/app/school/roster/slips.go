package roster

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"os"

	"warren/internal/app/account"
	"warren/internal/store"
)

// A Slip is what one student needs to log in.
type Slip struct {
	Name   string `json:"name"`
	ID     string `json:"id"`
	Player string `json:"player"`
	Pass   string `json:"pass"`
}

//go:embed slips.html
var slipsText string

var slipsPage = template.Must(template.New("slips").Parse(slipsText))

// Reset gives everybody in a class a new pass.
func Reset(ctx context.Context, s *store.Store, classID string) ([]Slip, error) {
	students, err := s.Students(ctx, classID)
	if err != nil {
		return nil, err
	}
	slips, players := make([]Slip, len(students)), make([]store.Player, len(students))
	for i, each := range students {
		pass, hash := account.NewPass()
		slips[i], players[i] = Slip{each.RealName, each.StudentID, each.Player, pass}, store.Player{ID: each.PlayerID, PassHash: hash}
	}
	return slips, s.SetPasses(ctx, players)
}

// WriteSlips writes a page to print, and returns its name. That is always a new
// one, since an earlier page may hold the only copy of some passes.
func WriteSlips(folder *os.Root, class string, slips []Slip) (string, error) {
	name := class + "-slips.html"
	for number := 2; ; number++ {
		file, err := folder.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			name = fmt.Sprintf("%s-slips-%d.html", class, number)
			continue
		} else if err != nil {
			return "", err
		}
		page := struct {
			Class string
			Slips []Slip
		}{class, slips}
		return name, errors.Join(slipsPage.Execute(file, page), file.Close())
	}
}
