package school

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/app/classfiles"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// openFolder opens the whole classes folder. A name that a teacher has typed must go through readUpload.
func (s *Service) openFolder() (*os.Root, error) { return classfiles.Open(s.folder) }

// readUpload reads a file that a teacher sees in the classes folder, up to one byte more than
// [games.MaxFileSize]. The name may be in quotes, and may begin with classes/, as it does in SFTP.
func readUpload(folder *os.Root, actor access.Actor, typed string) (games.File, error) {
	name := strings.TrimPrefix(strings.TrimPrefix(strings.Trim(typed, `"'`), "/"), "classes/")
	var info fs.FileInfo
	located, err := classfiles.Locate(folder, actor, name)
	if err == nil {
		info, err = folder.Stat(located)
	}
	if err != nil || !info.Mode().IsRegular() {
		return games.File{}, safe.Errorf("There is no file %q in the classes folder. Put it there with scp or sftp.", styled.Shorten(name, 60))
	}
	data, err := readStart(folder, located)
	return games.File{Name: name, Data: data}, err
}

func readStart(folder *os.Root, name string) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, games.MaxFileSize+1))
}

// noteRoster records that a file has been imported into a class, so that it is deleted with the
// class. It only logs a failure, because the import's passes must still be shown.
func (s *Service) noteRoster(ctx context.Context, class Class, file games.File) {
	if err := s.store.AddClassRoster(ctx, class.ID, classfiles.Hash(file.Data)); err != nil {
		s.log.Error("cannot record which roster was imported", "cause", err)
	}
}

// clearName keeps a new class from getting the files of an earlier one, whose slips may hold passes
// that still work. It moves them aside for an administrator, and refuses the name to anyone else.
func (s *Service) clearName(ctx context.Context, actor access.Actor, className string) error {
	if _, err := s.store.Class(ctx, className); err == nil {
		return nameTaken(className)
	} else if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if actor.IsAdministrator() {
		return s.moveFilesAside(actor, className)
	}
	folder, err := s.openFolder()
	if err != nil {
		return err
	}
	defer folder.Close()
	files, err := classfiles.Of(folder, className)
	if len(files) > 0 {
		return safe.Errorf("The server still has files of an earlier class called %s. Choose another name, or ask an administrator to delete them.", className)
	}
	return err
}

// deletedMark is between the class's name and the date in the name of a folder that holds a deleted class's files.
const deletedMark = "-deleted-"

// moveFilesAside moves the files of a deleted class to a new folder among the actor's own files.
func (s *Service) moveFilesAside(actor access.Actor, className string) error {
	folder, err := s.openFolder()
	if err != nil {
		return err
	}
	defer folder.Close()
	files, err := classfiles.Of(folder, className)
	if err != nil || len(files) == 0 {
		return err
	}
	dated, err := classfiles.Locate(folder, actor, className+deletedMark+time.Now().Format("2006-01-02-150405"))
	if err != nil {
		return err
	}
	kept := dated
	for number := 2; ; number++ { // a script can delete a class twice in a second
		if err = folder.Mkdir(kept, 0o700); !errors.Is(err, fs.ErrExist) {
			break
		}
		kept = fmt.Sprintf("%s-%d", dated, number)
	}
	for _, file := range files {
		if err == nil {
			err = folder.Rename(file.Name(), path.Join(kept, file.Name()))
		}
	}
	return err
}

// DeleteFiles deletes a class's slips and exported marks, and the copies of a roster that was
// imported into it and into no other class. It touches only files that the actor can see, and returns
// the names by which they knew them.
func (s *Service) DeleteFiles(ctx context.Context, actor access.Actor, class Class) (deleted []string, err error) {
	if err := actor.MayOwnClass(class.ID, class.OwnerID); err != nil {
		return nil, err
	}
	rosters, err := s.store.RostersOnlyOf(ctx, class.ID)
	if err != nil {
		return nil, err
	}
	folder, err := s.openFolder()
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	own := classfiles.FolderOf(actor.ID) + "/"
	err = fs.WalkDir(folder.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		if !actor.IsAdministrator() && !strings.HasPrefix(name, own) && !classfiles.IsOf(class.Name, name) {
			return nil
		}
		if !wasWrittenFor(class, name) {
			if data, err := readStart(folder, name); err != nil || !slices.Contains(rosters, classfiles.Hash(data)) {
				return err
			}
		}
		if err := folder.Remove(name); err != nil {
			return err
		}
		if !actor.IsAdministrator() {
			name = strings.TrimPrefix(name, own)
		}
		deleted = append(deleted, name)
		return nil
	})
	return deleted, err
}

// wasWrittenFor reports whether a path is that of a class's slips or marks, which may have been moved to
// a subfolder. A file with such a name is not the class's if it is another teacher's, or an earlier class's.
func wasWrittenFor(class Class, name string) bool {
	dir, file := path.Split(name)
	isAnotherTeachers := strings.HasPrefix(dir, classfiles.TeachersFolder+"/") && !strings.HasPrefix(dir, classfiles.FolderOf(class.OwnerID)+"/")
	return classfiles.IsOf(class.Name, file) && !isAnotherTeachers && !strings.Contains(dir, deletedMark)
}
