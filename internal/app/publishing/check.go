package publishing

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/text/decode"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/text/wordfilter"
)

// The limits of the last part of a level's name, in screen cells and in bytes.
const (
	maxNameWidth = 30
	maxNameBytes = 180
)

var nameShape = regexp.MustCompile(`^[\p{L}\p{Nd}][\p{L}\p{M}\p{Nd}_-]*$`)

// parseName returns the last part of a level's name, from what its author typed.
func parseName(table catalog.Games, typed string) (string, error) {
	name := norm.NFC.String(table.NameOfFile(typed))
	switch _, multiFile := table.LevelOf(typed); {
	case multiFile:
		return "", safe.Error("Only a level that is one file can be published. Write a world as a story.")
	case len(name) > maxNameBytes || styled.Width(name) > maxNameWidth:
		return "", safe.Errorf("That name is too long. It must fit in %d columns.", maxNameWidth)
	case !nameShape.MatchString(name):
		return "", safe.Error("A level's name is one word of letters and digits, such as shed. It may also hold - and _")
	case wordfilter.Rude(name):
		return "", safe.Error("That name is not allowed. Please choose another.")
	}
	return name, nil
}

// A checkedFile is a file that may be published.
type checkedFile struct {
	catalog.Report
	source   string // as UTF-8, with LF between its lines
	overhead int    // see overheadOf
}

// A fileError concerns the player's own file, so it is a [safe.Error]. It also keeps its cause, which
// may be a [games.Problem] that gives the line.
type fileError struct{ cause error }

func (e fileError) Error() string   { return e.cause.Error() }
func (e fileError) Unwrap() []error { return []error{safe.Error(e.Error()), e.cause} }

// check reads a file as an upload is read, and then looks for rude words and a costly search.
//
// The filter also finds innocent words, as in "prick your finger". If a teacher will review the
// level, it therefore only warns.
func check(table catalog.Games, file games.File, isReviewed bool) (checkedFile, error) {
	if len(file.Data) == 0 {
		return checkedFile{}, safe.Error("The file is empty. From a shell, send it like this: ssh NAME@HOST publish shed < shed.story")
	}
	report, err := table.VetAlone(file)
	if err != nil {
		return checkedFile{}, fileError{err}
	}
	lines, err := decode.Lines(file)
	if err != nil {
		return checkedFile{}, fileError{err}
	}
	if word, found := firstRudeWord(report.Entry); found {
		line := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(strings.ToLower(line), strings.ToLower(word)) })
		problem := games.Problem{File: file.Name, Line: max(line, 0) + 1, Cause: "the word " + styled.Shorten(strings.TrimFunc(word, unicode.IsPunct), maxNameWidth)}
		if !isReviewed {
			problem.Cause += " is not allowed; please say it another way"
			return checkedFile{}, fileError{problem}
		}
		problem.Cause += " can be rude, so a teacher may reject the level"
		report.Warnings = append([]games.Problem{problem}, report.Warnings...)
	}
	overhead, err := overheadOf(report.Entry)
	if err != nil {
		return checkedFile{}, err
	}
	return checkedFile{Report: report, source: strings.Join(lines, "\n"), overhead: overhead}, nil
}

// firstRudeWord searches the level's stored form, which has all the text that a player could
// be shown, and neither the file's comments nor the characters that it was drawn with.
func firstRudeWord(entry catalog.Entry) (word string, found bool) {
	seen := map[string]bool{}
	for tokens := json.NewDecoder(bytes.NewReader(entry.Stored())); ; {
		token, err := tokens.Token()
		if err != nil {
			return "", false
		}
		text, _ := token.(string)
		for word := range strings.FieldsSeq(text) {
			// A longer run of characters is a map, and not a word.
			if len(word) <= maxNameBytes && !seen[word] && wordfilter.Rude(word) {
				return word, true
			}
			seen[word] = true
		}
	}
}
