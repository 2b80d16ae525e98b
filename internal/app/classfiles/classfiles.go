// Package classfiles says where each teacher's files are in the classes folder.
//
// The slips and exported marks of a class are at the top of the folder, and are named for the class.
// An administrator sees the folder as it is. Any other teacher sees their own classes' files, along
// with those that they have uploaded, which are kept in a folder of their own below it.
package classfiles

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"warren/internal/app/access"
)

// classFileName matches the files that the server writes for a class. A class's name may have
// dashes, so the longest name that fits is taken.
var classFileName = regexp.MustCompile(`^([^/]+)-(?:slips(?:-\d+)?\.html|marks(?:-points|-canvas|-moodle)?\.csv|marks\.xlsx)$`)

// IsOf reports whether a file's name is one that the server gives to a class's files. It ignores
// letter case, as classes' names and some file systems do.
func IsOf(className, file string) bool {
	match := classFileName.FindStringSubmatch(strings.ToLower(file))
	return match != nil && match[1] == strings.ToLower(className)
}

// Open opens the classes folder, and makes it if need be. No path or link can lead out of the result.
func Open(dir string) (*os.Root, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	return os.OpenRoot(dir)
}

// Locate returns the path within the classes folder that a teacher means by a name. It makes
// their own folder if they need one.
func Locate(folder *os.Root, actor access.Actor, name string) (string, error) {
	if err := actor.MayTeach(); err != nil {
		return "", err
	}
	switch name = path.Clean(name); {
	case actor.IsAdministrator() || isOfOwnClass(actor, name):
		return name, nil
	case !fs.ValidPath(name) || strings.Contains(name, `\`):
		return "", fs.ErrNotExist
	}
	own := FolderOf(actor.ID)
	return path.Join(own, name), folder.MkdirAll(own, 0o700)
}

// TeachersFolder holds the folders of the teachers who are not administrators.
const TeachersFolder = "teachers"

// FolderOf returns the path of a teacher's own folder. An ID may hold any character, so the folder is named for its hash.
func FolderOf(teacherID string) string {
	return path.Join(TeachersFolder, Hash([]byte(teacherID))[:16])
}

func isOfOwnClass(actor access.Actor, file string) bool {
	return slices.ContainsFunc(actor.OwnClasses(), func(class access.Class) bool { return IsOf(class.Name, file) })
}

// WithClassFiles completes the listing of a teacher's own folder with the files of their classes.
// It leaves an administrator's listing as it is.
func WithClassFiles(folder *os.Root, actor access.Actor, own []fs.FileInfo) ([]fs.FileInfo, error) {
	own = slices.DeleteFunc(own, func(info fs.FileInfo) bool { return isOfOwnClass(actor, info.Name()) })
	for _, class := range actor.OwnClasses() {
		files, err := Of(folder, class.Name)
		if err != nil {
			return nil, err
		}
		own = append(own, files...)
	}
	return own, nil
}

// Of returns the slips and exported marks of a class.
func Of(folder *os.Root, className string) (files []fs.FileInfo, err error) {
	entries, err := fs.ReadDir(folder.FS(), ".")
	for _, entry := range entries {
		if entry.IsDir() || !IsOf(className, entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return files, err
}

// Hash identifies a file by its bytes.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
