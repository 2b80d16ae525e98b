package grading

import (
	"bytes"
	"cmp"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	textunicode "golang.org/x/text/encoding/unicode"

	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// The limits of one hand-in.
const (
	MaxFiles = 20
	MaxBytes = 1 << 20 // of all its files together

	maxNameBytes    = 120
	maxCommandBytes = 1000
)

// A Program is what a student hands in.
type Program struct {
	Files []File `json:"files"`
	// Command runs the program, from the folder that holds its files. It is empty for a
	// language that Warren knows how to build and run.
	Command []string `json:"command,omitzero"`
}

// A File is one file of a program. Its name is a relative path with forward slashes.
type File struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
}

// Size returns the bytes in all of the program's files.
func (p Program) Size() (size int) {
	for _, f := range p.Files {
		size += len(f.Content)
	}
	return size
}

// Check returns a [safe.Error] if the program breaks a limit, has a file that could not be
// written safely, or gives no way to run it.
func (p Program) Check() error {
	command := strings.Join(p.Command, " ")
	switch {
	case len(p.Files) > MaxFiles:
		return safe.Errorf("A hand-in has at most %d files, and that is %d.", MaxFiles, len(p.Files))
	case p.Size() > MaxBytes:
		return safe.Errorf("A hand-in has at most %d KiB, and that is %d KiB.", MaxBytes>>10, (p.Size()+1023)>>10)
	case !slices.ContainsFunc(p.Files, func(f File) bool { return len(bytes.TrimSpace(f.Text())) > 0 }):
		return safe.Error("The program is empty.")
	case len(command) > maxCommandBytes || strings.ContainsFunc(command, unicode.IsControl) || (len(p.Command) > 0 && p.Command[0] == ""):
		return safe.Errorf("The command must be one line of 1 to %d bytes.", maxCommandBytes)
	}
	for i, f := range p.Files {
		if err := f.check(p.Files[:i]); err != nil {
			return err
		}
	}
	_, err := p.Entry()
	return cmp.Or(err, p.checkCommand())
}

// namePart matches a folder's or a file's name. None starts with a dash, which a compiler would take for an option.
var namePart = regexp.MustCompile(`^[\pL\pN_.]([\pL\pM\pN_.+() -]*[\pL\pM\pN_+)-])?$`)

// CheckOnlyFile returns a [safe.Error] if no program that is one file of this name could be run.
func CheckOnlyFile(name string) error {
	_, err := Program{Files: []File{{Name: name}}}.Language()
	return cmp.Or(checkName(name), err)
}

func checkName(name string) error {
	isOdd := func(part string) bool { return !namePart.MatchString(part) }
	if len(name) > maxNameBytes || !fs.ValidPath(name) || name == "." || slices.ContainsFunc(strings.Split(name, "/"), isOdd) {
		return safe.Errorf("%q cannot be a file's name. Use one such as bot.py or src/Bot.java, of up to %d letters, digits and _ - . with / after a folder.",
			styled.Shorten(name, 40), maxNameBytes)
	}
	return nil
}

func (f File) check(earlier []File) error {
	if err := checkName(f.Name); err != nil {
		return err
	}
	for _, other := range earlier {
		// Case is ignored, since a teacher may copy the files to a disk that ignores it.
		a, b := strings.ToLower(f.Name)+"/", strings.ToLower(other.Name)+"/"
		if strings.HasPrefix(a, b) || strings.HasPrefix(b, a) {
			return safe.Errorf("The names %s and %s clash. Each file needs a name of its own.", other.Name, f.Name)
		}
	}
	if f.isSource() && bytes.IndexByte(f.Text(), 0) >= 0 {
		return safe.Errorf("%s is not plain text. Save it as UTF-8, and hand it in again.", f.Name)
	}
	return nil
}

// isSource reports whether the file is a source or a header in a language that Warren knows.
func (f File) isSource() bool {
	ending := path.Ext(f.Name)
	return sourceLanguages[ending] != "" || ending == ".h" || ending == ".hpp"
}

// Text returns the file's content as an editor shows it: UTF-16 with a byte order mark is
// turned into UTF-8, any such mark is dropped, and Windows line ends become plain ones.
func (f File) Text() []byte {
	text := f.Content
	if bytes.HasPrefix(text, []byte{0xFF, 0xFE}) || bytes.HasPrefix(text, []byte{0xFE, 0xFF}) {
		// The decoder replaces what it cannot read, so it does not fail.
		text, _ = textunicode.UTF16(textunicode.LittleEndian, textunicode.UseBOM).NewDecoder().Bytes(text)
	}
	return bytes.ReplaceAll(bytes.TrimPrefix(text, []byte("\uFEFF")), []byte("\r\n"), []byte("\n"))
}

// Readable returns [File.Text] for a person to read, or "" if the file is not text.
func (f File) Readable() string {
	text := f.Text()
	if bytes.IndexByte(text, 0) >= 0 {
		return ""
	}
	return string(text)
}

// Runnable returns what to write to disk for the file: [File.Text] for a source file or a
// script that starts with #!, since compilers and shells refuse some of what Windows saves, and
// the content as it came for any other file.
func (f File) Runnable() []byte {
	if text := f.Text(); f.isSource() || path.Ext(f.Name) == ".sh" || bytes.HasPrefix(text, []byte("#!")) {
		return text
	}
	return f.Content
}
