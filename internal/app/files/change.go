package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/text/safe"
)

// lockPatience is how long a change waits for one on another node.
const lockPatience = 30 * time.Second

// locked calls change while no other change is under way on any node.
func (s *Service) locked(change func() error) error {
	s.changing.Lock()
	defer s.changing.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	lock := flock.New(s.options.WaitingDir + ".lock")
	defer lock.Close()
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return fmt.Errorf("cannot lock %s: %s", lock.Path(), err.Error()) // not wrapped, as it is no mistake of the teacher's
	}
	return change()
}

// change calls alter with the place that a path names. If that place is in the
// level folder, change then has every node read the levels again.
func (s *Service) change(actor access.Actor, path string, alter func(place) error) error {
	return s.at(actor, path, func(p place) error {
		if p.isTop {
			return safe.Errorf("%s is the server's own folder, and stays as it is", path)
		}
		err := s.locked(func() error {
			if err := s.checkNotAssigned(actor, p); err != nil {
				return err
			}
			return alter(p)
		})
		if err != nil || !p.inLevels {
			return err
		}
		if s.options.OtherNodes != nil {
			s.options.OtherNodes.RefreshLevels()
		}
		return s.options.Library.Refresh()
	})
}

// AlreadyExists returns the error for a path that is taken. It wraps [fs.ErrExist].
func AlreadyExists(path string) error {
	return errors.Join(safe.Errorf("%s already exists", path), fs.ErrExist)
}

// Mkdir makes a folder.
func (s *Service) Mkdir(actor access.Actor, path string) error {
	if _, err := s.Stat(actor, path); err == nil {
		return AlreadyExists(path)
	}
	return s.change(actor, path, func(p place) error { return p.root.Mkdir(p.name, 0o777) })
}

// Remove deletes a file. If the actor has a version of it waiting, Remove deletes only that, and says so in a note.
// It also keeps a world's file that one with a temporary name is about to replace.
func (s *Service) Remove(actor access.Actor, path string) (notes []string, err error) {
	err = s.change(actor, path, func(p place) error {
		waiting, waitingErr := s.ownWaiting(actor, p, p.has)
		replacement, err := s.ownWaiting(actor, p, func(w waitingFile) bool { return s.isAboutToReplace(w, p) })
		if err := errors.Join(waitingErr, err); err != nil {
			return err
		}
		switch info, err := p.root.Lstat(p.name); {
		case waiting != nil:
			if err == nil {
				notes = []string{"the version of " + p.name + " that was waiting is discarded, and the saved one stays"}
			}
			return s.discard(*waiting)
		case err != nil:
			return err
		case info.IsDir():
			return safe.Errorf("%s is a folder: use rmdir", path)
		case replacement != nil:
			notes = []string{p.name + " stays until " + replacement.name + " takes its place"}
			return nil
		}
		return p.root.Remove(p.name)
	})
	return notes, err
}

// RemoveFolder deletes an empty folder.
func (s *Service) RemoveFolder(actor access.Actor, path string) error {
	return s.change(actor, path, func(p place) error {
		if info, err := p.root.Lstat(p.name); err == nil && !info.IsDir() {
			return safe.Errorf("%s is not a folder: use rm", path)
		}
		return p.root.Remove(p.name)
	})
}

// Rename moves a file or a folder, within the level folder or within the classes folder. The new path must
// be free, unless replace is true or [Service.Remove] would have kept the file there for this one.
// Renaming a waiting file is like uploading it under its new name.
func (s *Service) Rename(actor access.Actor, oldPath, newPath string, replace bool) (result Uploaded, err error) {
	err = s.change(actor, oldPath, func(from place) error {
		return s.at(actor, newPath, func(to place) error {
			if err := s.checkNotAssigned(actor, to); err != nil {
				return err
			}
			if from.inLevels != to.inLevels {
				return safe.Errorf("nothing moves between %s and the levels: download it, and upload it again", classesName)
			}
			source, err := s.stat(actor, from)
			if err != nil {
				return err
			}
			if taken, err := s.isInTheWay(actor, from, to, source, replace); err != nil || from.name == to.name {
				return err
			} else if taken {
				return AlreadyExists(newPath)
			}
			notes := warnOfMissingFolder(to, newPath)
			if result, err = s.rename(actor, from, to, source.IsDir()); err == nil && !source.IsDir() {
				result.Notes = append(result.Notes, notes...)
			}
			return err
		})
	})
	return result, err
}

// isInTheWay reports whether something that may not be replaced has a rename's new name. Source describes what is renamed.
func (s *Service) isInTheWay(actor access.Actor, from, to place, source fs.FileInfo, replace bool) (bool, error) {
	replacement, err := s.ownWaiting(actor, from, func(w waitingFile) bool { return from.has(w) && s.isAboutToReplace(w, to) })
	target, statErr := s.stat(actor, to)
	// On some file systems, a name in another letter case is the same file.
	isFree := statErr != nil || strings.EqualFold(from.name, to.name) && os.SameFile(source, target)
	return !isFree && (target.IsDir() || !replace && replacement == nil), err
}

func (s *Service) rename(actor access.Actor, from, to place, isFolder bool) (result Uploaded, err error) {
	if isFolder && from.isHeldFolder() && !to.isHeldFolder() {
		return result, safe.Errorf("%s keeps its name, or students would see every level in it. To release a level, move it out", from.name)
	}
	if isFolder || !to.inLevels {
		return result, from.root.Rename(from.name, to.name)
	}
	waiting, err := s.ownWaiting(actor, from, from.shows)
	if err != nil {
		return result, err
	}
	if waiting != nil {
		return s.renameWaiting(actor, *waiting, to)
	}
	if err := cmp.Or(checkNotHeldFolder(to), s.checkAs(from, to.name)); err != nil {
		return result, err
	}
	if err := from.root.Rename(from.name, to.name); err != nil {
		return result, err
	}
	return result, s.supersede(actor, to.name)
}

func (s *Service) renameWaiting(actor access.Actor, from waitingFile, to place) (Uploaded, error) {
	file, err := from.read()
	if err != nil {
		return Uploaded{}, err
	}
	if _, err := to.root.Stat(path.Dir(to.name)); err != nil {
		return Uploaded{}, err
	}
	result, err := s.putLevel(actor, to, file.Data)
	if err != nil || slices.Contains(result.Saved, "/"+from.name) {
		return result, err
	}
	return result, s.discard(from)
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
	return levelMistake(s.options.Library.VetInPlaceOf(from.name, games.File{Name: name, Data: data}).Err)
}
