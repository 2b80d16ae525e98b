package files

import (
	"warren/games"
	"warren/internal/app/access"
	"warren/internal/text/safe"
)

// change calls alter with the place that a path names. If that place is in the
// level folder, change then has every node read the levels again.
func (s *Service) change(actor access.Actor, path string, alter func(place) error) error {
	s.changing.Lock()
	defer s.changing.Unlock()
	return s.at(actor, path, func(p place) error {
		if p.isTop {
			return safe.Errorf("%s is the server's own folder, and stays as it is", path)
		}
		if err := s.checkNotAssigned(actor, p); err != nil {
			return err
		}
		if err := alter(p); err != nil || !p.inLevels {
			return err
		}
		if s.options.OtherNodes != nil {
			s.options.OtherNodes.RefreshLevels()
		}
		return s.options.Library.Refresh()
	})
}

// Mkdir makes a folder.
func (s *Service) Mkdir(actor access.Actor, path string) error {
	return s.change(actor, path, func(p place) error { return p.root.Mkdir(p.name, 0o777) })
}

// Remove deletes a file or an empty folder.
func (s *Service) Remove(actor access.Actor, path string) error {
	return s.change(actor, path, func(p place) error { return p.root.Remove(p.name) })
}

// Rename moves a file or a folder, within the level folder or within the classes folder.
func (s *Service) Rename(actor access.Actor, oldPath, newPath string) error {
	return s.change(actor, oldPath, func(from place) error {
		return s.at(actor, newPath, func(to place) error {
			if err := s.checkNotAssigned(actor, to); err != nil {
				return err
			}
			return s.rename(from, to)
		})
	})
}

func (s *Service) rename(from, to place) error {
	if from.inLevels != to.inLevels {
		return safe.Errorf("nothing moves between %s and the levels: download it, and upload it again", classesName)
	}
	info, err := from.root.Stat(from.name)
	if err != nil {
		return err
	}
	if to.inLevels && !info.IsDir() {
		if err := s.checkAs(from, to.name); err != nil {
			return err
		}
	}
	return from.root.Rename(from.name, to.name)
}

// checkAs checks a file as if it were being uploaded under a new name, so that a
// rename cannot put anything among the levels that an upload could not.
func (s *Service) checkAs(from place, name string) error {
	data, err := from.read(MaxSize + 1)
	if err != nil {
		return err
	}
	if len(data) > MaxSize {
		return TooLarge(name)
	}
	return levelMistake(s.options.Library.Vet(games.File{Name: name, Data: data}).Err)
}
