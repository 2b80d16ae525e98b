package files

import (
	"cmp"
	"path"
	"regexp"
	"strings"
)

// temporaryNames match the names under which clients upload a file that they will then rename.
// The group is the name that the file will get, which GNOME's does not give away.
var temporaryNames = []*regexp.Regexp{
	regexp.MustCompile(`^(.+\.\w+)\.[0-9a-z]{8}\.partial$`),                    // rclone
	regexp.MustCompile(`^(.+)\.(?:filepart|partial|part)$`),                    // WinSCP, KDE and others
	regexp.MustCompile(`^(.+\.(?i:txt|story|md))-(?:\w{8}|[0-9a-fA-F-]{36})$`), // Cyberduck
	regexp.MustCompile(`^\.in\.(.+)$`),                                         // lftp
	regexp.MustCompile(`^\.giosave\w{6}()$`),                                   // GNOME
}

// finalName reports whether a file has a temporary name, and returns the name that it is expected to get.
// That is the same name if there is no telling.
func finalName(file string) (final string, temporary bool) {
	folder, base := path.Split(file)
	for _, pattern := range temporaryNames {
		if match := pattern.FindStringSubmatch(base); match != nil {
			return folder + cmp.Or(match[1], base), true
		}
	}
	return file, false
}

// isPrivate reports whether a file or folder, such as .git, is out of teachers' reach. Names with a
// leading dot are, apart from those that a teacher's own computer adds to a copy without being asked.
func isPrivate(base string) bool {
	if !strings.HasPrefix(base, ".") || base == ".DS_Store" || base == ".localized" || strings.HasPrefix(base, "._") {
		return false
	}
	_, temporary := finalName(base)
	return !temporary
}
