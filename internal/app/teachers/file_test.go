package teachers_test

import (
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"

	"warren/internal/testkit/playtest"
)

func TestTheFileAsPeopleSaveIt(t *testing.T) {
	key := playtest.NewKey(t).PublicKey()
	entry := strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key)))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(entry + " staff\r\n")
	playtest.Check(t, err)
	file := newFolder(t)
	for text, want := range map[string]string{
		entry:                                ssh.FingerprintSHA256(key),
		"\ufeff" + entry + " staff\r\n":      "staff",
		wide:                                 "staff",
		"# keys\r\r  " + entry + "\tstaff\r": "staff",
		"a title\n" + entry + " room 2\n":    "room 2",
		"# " + entry:                         "",
		`from="192.0.2.1" ` + entry:          "",
		entry + strings.Repeat("\n", 1<<18):  "",
	} {
		file.write(text)
		if teacher, ok := file.WithKey(ssh.FingerprintSHA256(key)); teacher.Name != want || ok != (want != "") {
			t.Errorf("%.120q gives %q and %t, want %q", text, teacher.Name, ok, want)
		}
	}
}
