package files

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"warren/internal/app/access"
	"warren/internal/play/catalog"
	"warren/internal/text/safe"
)

// checkNotAssigned refuses to let a teacher change a level that is assigned to a class which they
// do not reach, or a folder that holds one. It goes by the level's name and not the file's, since
// a second file with another ending would change what the name means.
func (s *Service) checkNotAssigned(actor access.Actor, p place) error {
	if !p.inLevels || actor.IsAdministrator() {
		return nil
	}
	assigned, err := s.options.Store.LevelsOfOtherTeachers(context.Background(), actor.ID)
	table := s.options.Library.Games()
	key, _ := table.LevelOf(p.name)
	for _, level := range assigned {
		keyAsFile, _ := table.LevelOf(level)
		if name := catalog.NameKey(level); name == key || keyAsFile == key || strings.HasPrefix(name, catalog.NameKey(p.name)+"/") {
			refusal := safe.Errorf("%s is assigned to another teacher's class, so only an administrator can change it: use another name", level)
			return errors.Join(refusal, fs.ErrPermission)
		}
	}
	return err
}
