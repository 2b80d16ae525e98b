package play

import (
	"encoding/base64"
	"reflect"
	"slices"
	"strings"
	"testing"

	"warren/internal/transport/term"
)

func TestAnUploadIsPutTogetherWholeOrNotAtAll(t *testing.T) {
	const file, end = `{"upload":{"file":"a"}}`, `{"upload":{"end":{"form":1}}}`
	data := func(text string) string {
		return `{"upload":{"data":"` + base64.StdEncoding.EncodeToString([]byte(text)) + `"}}`
	}
	tests := []struct {
		name     string
		messages []string
		want     term.Upload
	}{
		{"too many bytes", []string{file, data(strings.Repeat("x", maxUpload)), file, data("x")}, term.Upload{TooLarge: true}},
		{"too many empty files", slices.Repeat([]string{file}, maxUpload/fileOverhead), term.Upload{TooLarge: true}},
		{"a piece that is not base 64", []string{file, data("x"), `{"upload":{"data":"?"}}`, file, data("y")}, term.Upload{}},
		{"data with no file", []string{data("x")}, term.Upload{}},
		{
			"two files, with other messages between the pieces",
			[]string{file, data("\x04\xff"), "{}", `{"rows":9}`, data("\r\n"), `{"upload":{"file":"b"}}`},
			term.Upload{Files: []term.File{{Name: "a", Data: []byte("\x04\xff\r\n")}, {Name: "b"}}},
		},
	}
	var u uploader // one for all, since a bad upload must not spoil the next
	for _, test := range tests {
		for _, message := range test.messages {
			if _, finished := u.take([]byte(message)); finished {
				t.Fatalf("%s: finished before its end", test.name)
			}
		}
		test.want.Form = 1
		if got, finished := u.take([]byte(end)); !finished || !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: got %+v, want %+v", test.name, got, test.want)
		}
	}
}
