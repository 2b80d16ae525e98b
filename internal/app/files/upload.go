package files

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/text/safe"
)

const (
	// MaxSize is the most bytes that an uploaded file may have.
	MaxSize = games.MaxFileSize
	// maxWaiting limits the files that one batch holds in memory.
	maxWaiting = 16
)

// TooLarge returns the error for a file that is larger than [MaxSize].
func TooLarge(name string) error {
	return safe.Errorf("%s: the file is larger than %d MiB, the most that an upload may be", name, MaxSize>>20)
}

// CheckUpload returns an error if no file could be saved at a path. It lets a front
// end refuse an upload before receiving it.
func (s *Service) CheckUpload(actor access.Actor, file string) error {
	return s.at(actor, file, func(p place) error {
		if info, err := p.root.Stat(p.name); err == nil && info.IsDir() {
			return safe.Errorf("%s is a folder", file)
		}
		if err := s.checkNotAssigned(actor, p); err != nil {
			return err
		}
		_, err := p.root.Stat(path.Dir(p.name))
		return err
	})
}

// A Batch is a series of uploads by one teacher.
//
// A world has several files, and a new version of one may fit only the new version
// of another. If a world's file does not load, the batch holds it in memory, and
// saves it later if another file in the batch makes the world load.
type Batch struct {
	service *Service
	// waiting holds those files, by world. The service's changing lock guards it.
	waiting map[string][]games.File
}

// NewBatch returns an empty batch.
func (s *Service) NewBatch() *Batch { return &Batch{service: s, waiting: map[string][]games.File{}} }

// Uploaded is the result of one upload.
type Uploaded struct {
	// Saved holds the paths of the files that were saved. It may include files that
	// were waiting, and it is empty if this file is now waiting.
	Saved []string
	// Notes are warnings and explanations for the teacher.
	Notes []string
}

// Put saves a file, unless it is a level that does not load. The result can list
// saved files even if there is an error.
func (b *Batch) Put(actor access.Actor, file string, data []byte) (result Uploaded, err error) {
	err = b.service.change(actor, file, func(p place) (err error) {
		if p.inLevels {
			result, err = b.putLevel(p, data)
		} else if err = p.save(p.name, data); err == nil {
			result.Saved = []string{inClasses(file)}
		}
		return err
	})
	return result, err
}

// inClasses returns a path in the classes folder, with that folder's name in its usual letter case.
func inClasses(file string) string {
	_, name, _ := strings.Cut(strings.TrimPrefix(file, "/"), "/")
	return path.Join("/", classesName, name)
}

func (b *Batch) putLevel(p place, data []byte) (result Uploaded, err error) {
	library := b.service.options.Library
	world, inWorld := library.Games().LevelOf(p.name)
	files := []games.File{{Name: p.name, Data: data}}
	if inWorld {
		files = append(files, slices.DeleteFunc(b.waiting[world], func(f games.File) bool { return f.Name == p.name })...)
		delete(b.waiting, world)
	}

	report := library.Vet(files...)
	switch {
	case report.Err == nil:
	case inWorld && len(b.waitingNames())+len(files) <= maxWaiting:
		b.waiting[world] = files
		result.Notes = []string{report.Err.Error(), p.name + " waits for the rest of its world, and is saved only if that then loads"}
		return result, nil
	case strings.EqualFold(path.Ext(p.name), ".csv"), strings.EqualFold(path.Ext(p.name), ".xlsx"):
		return result, safe.Errorf("%v (a roster belongs in %s/)", report.Err, classesName)
	default:
		return result, levelMistake(report.Err)
	}

	for _, file := range files {
		if err := p.save(file.Name, file.Data); err != nil {
			return result, err
		}
		result.Saved = append(result.Saved, "/"+file.Name)
	}
	for _, warning := range report.Warnings {
		result.Notes = append(result.Notes, "warning: "+warning.Error())
	}
	if len(files) > 1 {
		result.Notes = append(result.Notes, "the world now loads, and the files that waited are saved")
	}
	return result, nil
}

// levelMistake makes a [safe.Error] of the reason that a level file was refused. It
// concerns the teacher's own file, so they may read it.
func levelMistake(err error) error {
	if err == nil {
		return nil
	}
	return safe.Error(err.Error())
}

// Unsaved returns the names, within the level folder, of the files that are still
// waiting for the rest of their world.
func (b *Batch) Unsaved() []string {
	b.service.changing.Lock()
	defer b.service.changing.Unlock()
	return b.waitingNames()
}

func (b *Batch) waitingNames() []string {
	var names []string
	for _, files := range b.waiting {
		for _, file := range files {
			names = append(names, file.Name)
		}
	}
	return names
}

// save replaces a file in the place's folder in one step, by renaming a temporary
// file. The temporary file is hidden, so the library never reads it.
func (p place) save(name string, data []byte) error {
	mode := fs.FileMode(0o600)
	if p.inLevels {
		mode = 0o666
	}
	temporary := path.Join(path.Dir(name), ".upload-"+rand.Text())
	file, err := p.root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = p.root.Rename(temporary, name)
	}
	if err != nil {
		return errors.Join(err, p.root.Remove(temporary))
	}
	return nil
}
