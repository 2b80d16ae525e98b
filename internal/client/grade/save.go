package grade

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"warren/internal/play/grading"
)

// listName is the file in a student's folder that lists what was saved there.
const listName = ".warren-saved"

// A saver keeps a folder for each student, with the sources that count. JPlag takes each folder for
// one program. So does Moss with -d, but it would take a subfolder for another, so there are none.
//
// A saver deletes or replaces only files that it wrote, and that nobody has changed since.
type saver struct {
	root       *os.Root
	assignment string
	// saved holds the ID of the hand-in that this process wrote to each folder.
	saved map[string]string
}

// A savedList is the content of the file called [listName].
type savedList struct {
	Assignment string `json:"assignment"`
	// Files holds each file's SHA-256 hash, by its name.
	Files map[string]string `json:"files"`
}

// openSaver makes the folder if need be, and refuses one that holds another assignment's sources.
func openSaver(folder, assignment string) (*saver, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, fmt.Errorf("--save needs a folder: %w", err)
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, fmt.Errorf("--save needs a folder: %w", err)
	}
	s := &saver{root: root, assignment: assignment, saved: map[string]string{}}
	for _, list := range s.lists() {
		if !strings.EqualFold(list.Assignment, assignment) {
			root.Close()
			return nil, fmt.Errorf("%s holds the sources of %s: give --save a folder of its own for each assignment", folder, list.Assignment)
		}
	}
	return s, nil
}

// lists returns the list in each folder that has one.
func (s *saver) lists() map[string]savedList {
	lists := map[string]savedList{}
	paths, _ := fs.Glob(s.root.FS(), "*/"+listName) // fails only for a bad pattern
	for _, listPath := range paths {
		var list savedList
		if data, err := s.root.ReadFile(listPath); err == nil && json.Unmarshal(data, &list) == nil {
			lists[path.Dir(listPath)] = list
		}
	}
	return lists
}

// update saves the hand-ins that count, and removes what was saved of any others.
// Trouble with one student's folder does not stop the rest.
func (s *saver) update(handIns []grading.HandIn, fetch func(id string) (grading.Program, error)) error {
	wanted, folders := map[string]string{}, plainNames{}
	for _, h := range handIns {
		if h.Counts {
			wanted[folders.take(h.Player)] = h.ID
		}
	}
	if len(wanted) > 0 && maps.Equal(wanted, s.saved) {
		return nil
	}
	var problems []error
	lists := s.lists()
	for folder, list := range lists {
		if wanted[folder] == "" {
			problems = append(problems, s.remove(folder, list))
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(wanted)) {
		if id := wanted[folder]; s.saved[folder] != id {
			program, err := fetch(id)
			if err == nil {
				err = s.replace(folder, lists[folder], program)
			}
			if err != nil {
				problems = append(problems, fmt.Errorf("cannot save the sources of %s: %w", folder, err))
				continue
			}
			s.saved[folder] = id
		}
	}
	return errors.Join(problems...)
}

func hashOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// remove deletes the listed files that are unchanged, and then the folder if that leaves it empty.
func (s *saver) remove(folder string, list savedList) error {
	delete(s.saved, folder)
	for name, hash := range list.Files {
		file := path.Join(folder, path.Base(name))
		if content, err := s.root.ReadFile(file); err == nil && hashOf(content) == hash {
			if err := s.root.Remove(file); err != nil {
				return err
			}
		}
	}
	err := s.root.Remove(path.Join(folder, listName))
	if info, statErr := s.root.Lstat(folder); statErr == nil && info.IsDir() {
		_ = s.root.Remove(folder) // fails if it holds other files, which must stay
	}
	return err
}

// replace writes a program in place of what a folder's old list names.
func (s *saver) replace(folder string, old savedList, program grading.Program) error {
	if old.Files != nil {
		if err := s.remove(folder, old); err != nil {
			return err
		}
	}
	if err := s.root.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	list, names, contents := savedList{s.assignment, map[string]string{}}, plainNames{}, map[string][]byte{}
	for _, file := range program.Files {
		name := names.take(path.Base(file.Name))
		if _, err := s.root.Lstat(path.Join(folder, name)); err == nil {
			return fmt.Errorf("%s is in the way, and Warren did not write it as it is: move it", path.Join(folder, name))
		}
		contents[name] = file.Runnable()
		list.Files[name] = hashOf(contents[name])
	}
	// The list comes first, so that a run that is cut short leaves no file unlisted.
	data, err := json.Marshal(list)
	if err == nil {
		err = s.root.WriteFile(path.Join(folder, listName), data, 0o600)
	}
	for name, content := range contents {
		if err == nil {
			err = s.root.WriteFile(path.Join(folder, name), content, 0o600)
		}
	}
	return err
}

// awkward matches what a shell, Moss or a disk from another system would trip over in a name.
var awkward = regexp.MustCompile(`^[.-]|[^\pL\pM\pN_.-]|\.$|^$`)

// plainNames gives out the names for one folder. No two of them differ only in case.
type plainNames map[string]bool

func (taken plainNames) take(wanted string) string {
	wanted = awkward.ReplaceAllString(wanted, "_")
	name := wanted
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%d_%s", n, wanted)
	}
	taken[strings.ToLower(name)] = true
	return name
}
