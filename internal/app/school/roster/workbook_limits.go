package roster

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"warren/games"
)

const (
	// maxUnzipped limits a workbook's size once it is unzipped, and also the text of all its cells.
	maxUnzipped = 16 << 20
	// maxCells limits the cells of all the sheets, including the empty ones between others.
	maxCells  = 1 << 20
	maxSheets = 50
	// maxSheetRows limits the rows of all the sheets, including the empty ones between others.
	maxSheetRows = 10_000_000
	// maxTags limits all XML tags. maxOtherTags limits those that are not cellTags, which take far more memory.
	maxTags      = 500_000
	maxOtherTags = 100_000
	// maxTokenSize limits one tag with its attributes, or one run of text.
	maxTokenSize = 256 << 10

	// excelize finds and parses a cell's number format afresh for each cell.
	maxFormats      = 1000
	maxFormatLength = 255
	// maxFormatWork limits the number of cells with a style, even empty ones, times the square of the longest format's length.
	maxFormatWork = 500_000_000
	// maxTextCopies limits the @ signs in a format, each of which repeats the cell's text.
	maxTextCopies = 2
)

// cellTags are the tags that hold rows, cells and their text.
var cellTags = []string{"row", "c", "v", "f", "is", "si", "t"}

func workbookTooLarge() *games.Problem {
	return overLimit("the limits are %d MiB, %d MiB when unzipped, %d sheets and a million cells", games.MaxFileSize>>20, maxUnzipped>>20, maxSheets)
}

func overLimit(format string, args ...any) *games.Problem {
	return problemAt(1, "the workbook is too large: "+fmt.Sprintf(format, args...)+": copy the students to a new one, or save them as CSV")
}

// A cost measures the work of reading some of a workbook's parts.
type cost struct{ bytes, tags, rows, styledCells int }

func (c *cost) add(other cost, times int) {
	c.bytes += other.bytes * times
	c.tags += other.tags * times
	c.rows += other.rows * times
	c.styledCells += other.styledCells * times
}

// A survey is what one pass over a workbook's XML has found. It goes by the names of tags, because
// a part may have any file name.
type survey struct {
	// parts holds each part's cost, by partName.
	parts map[string]cost
	// targets holds the parts that each relationship ID points to, and sheetIDs the IDs that the sheets use.
	targets              map[string][]string
	sheetIDs, sheetNames []string

	tags, otherTags, formats, longestFormat int
}

// checkLimits refuses a workbook that would take excelize too much time or memory to read.
func checkLimits(data []byte) *games.Problem {
	if len(data) > games.MaxFileSize {
		return workbookTooLarge()
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return notAWorkbook()
	}
	s := survey{parts: map[string]cost{}, targets: map[string][]string{}}
	room := uint64(maxUnzipped)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room { // package zip reads no more than this size
			return workbookTooLarge()
		}
		room -= part.UncompressedSize64
		if problem := s.readPart(part); problem != nil {
			return problem
		}
	}
	return s.checkTotal()
}

// partName returns a part's name without its folder, which is the same however a relationship spells the path.
func partName(name string) string {
	return strings.ToLower(path.Base(path.Clean(strings.ReplaceAll(name, `\`, "/"))))
}

// readPart counts a part's tags as far as it is XML, which is as far as excelize could read it.
func (s *survey) readPart(part *zip.File) *games.Problem {
	file, err := part.Open()
	if err != nil {
		return notAWorkbook()
	}
	defer file.Close()
	content := bufio.NewReader(file)
	if isBinary(content) {
		return nil
	}
	limited := &io.LimitedReader{R: content}
	decoder := xml.NewDecoder(limited)
	decoder.CharsetReader = decodeCharset
	c := cost{bytes: int(part.FileInfo().Size())}
	for {
		limited.N = maxTokenSize
		token, err := decoder.RawToken()
		if limited.N == 0 {
			return overLimit("the limit for one text or XML tag is %d KiB", maxTokenSize>>10)
		}
		if err != nil {
			break
		}
		if tag, ok := token.(xml.StartElement); ok {
			if problem := s.count(tag, &c); problem != nil {
				return problem
			}
		}
	}
	name := partName(part.Name)
	c.add(s.parts[name], 1)
	s.parts[name] = c
	return nil
}

// isBinary reports whether a part has a zero byte before any tag, as a picture does and XML cannot.
func isBinary(content *bufio.Reader) bool {
	start, _ := content.Peek(content.Size())
	beforeTag, _, _ := bytes.Cut(start, []byte("<"))
	return slices.Contains(beforeTag, 0)
}

// decodeCharset reads the same encodings as excelize does.
func decodeCharset(name string, input io.Reader) (io.Reader, error) {
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return nil, err
	}
	return encoding.NewDecoder().Reader(input), nil
}

// attributes returns the values of a tag's attributes that have one of the names, in any namespace.
func attributes(tag xml.StartElement, names ...string) (values []string) {
	for _, a := range tag.Attr {
		if slices.Contains(names, a.Name.Local) {
			values = append(values, a.Value)
		}
	}
	return values
}

// count adds a tag to the survey and to the cost of its part.
func (s *survey) count(tag xml.StartElement, c *cost) *games.Problem {
	c.tags++
	s.tags++
	if !slices.Contains(cellTags, tag.Name.Local) {
		s.otherTags++
	}
	if s.tags > maxTags || s.otherTags > maxOtherTags {
		return tooManyTags()
	}
	switch tag.Name.Local {
	case "c":
		if slices.ContainsFunc(attributes(tag, "s"), func(style string) bool { return style != "0" }) {
			c.styledCells++
		}
	case "row":
		for _, r := range attributes(tag, "r") {
			number, _ := strconv.Atoi(r)
			c.rows = max(c.rows, min(number, maxSheetRows+1))
		}
	case "numFmt":
		return s.countFormat(tag)
	case "sheet":
		return s.countSheet(tag)
	case "Relationship":
		ids, targets := attributes(tag, "Id"), attributes(tag, "Target")
		if len(ids) > 1 || len(targets) > 1 {
			return notAWorkbook()
		}
		if len(targets) == 1 {
			id := strings.Join(ids, "")
			s.targets[id] = append(s.targets[id], partName(targets[0]))
		}
	}
	return nil
}

func tooManyTags() *games.Problem {
	return overLimit("it has too many cells or styles, even if they are empty (the limits are %d XML tags, and %d outside cells)", maxTags, maxOtherTags)
}

func (s *survey) countFormat(tag xml.StartElement) *games.Problem {
	// A format in a chart has the same tag, but no ID.
	if s.formats += len(attributes(tag, "numFmtId")); s.formats > maxFormats {
		return overLimit("the limit is %d number formats", maxFormats)
	}
	for _, code := range attributes(tag, "formatCode", "formatCode16") {
		s.longestFormat = max(s.longestFormat, utf8.RuneCountInString(code))
		if s.longestFormat > maxFormatLength || strings.Count(code, "@") > maxTextCopies {
			return overLimit("the limits for a number format are %d characters and %d @ signs", maxFormatLength, maxTextCopies)
		}
	}
	return nil
}

// countSheet refuses two sheets with one name, since excelize would read the same part for both.
func (s *survey) countSheet(tag xml.StartElement) *games.Problem {
	names, ids := attributes(tag, "name"), attributes(tag, "id")
	name := strings.Join(names, "")
	isTaken := slices.ContainsFunc(s.sheetNames, func(other string) bool { return strings.EqualFold(name, other) })
	if isTaken || len(names) > 1 || len(ids) > 1 {
		return notAWorkbook()
	}
	s.sheetNames, s.sheetIDs = append(s.sheetNames, name), append(s.sheetIDs, strings.Join(ids, ""))
	if len(s.sheetNames) > maxSheets {
		return workbookTooLarge()
	}
	return nil
}

// checkTotal checks the cost of the whole workbook, in which a part counts once for each sheet that points to it.
func (s *survey) checkTotal() *games.Problem {
	uses := map[string]int{}
	for _, id := range s.sheetIDs {
		for _, name := range s.targets[id] {
			uses[name]++
		}
	}
	cellLimit := maxFormatWork / max(1, s.longestFormat*s.longestFormat)
	var total cost
	for name, c := range s.parts {
		total.add(c, max(1, uses[name]))
	}
	switch {
	case total.bytes > maxUnzipped:
		return workbookTooLarge()
	case total.tags > maxTags:
		return tooManyTags()
	case total.rows > maxSheetRows:
		return overLimit("the limit is %d rows in all the sheets, even if they are empty", maxSheetRows)
	case total.styledCells > cellLimit:
		return overLimit("with a number format of %d characters, the limit is %d formatted cells", s.longestFormat, cellLimit)
	}
	return nil
}
