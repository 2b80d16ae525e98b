package grading

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestTheLargestBundleIsRead(t *testing.T) {
	want := Program{
		Files:   slices.Repeat([]File{{Name: strings.Repeat("n", maxNameBytes), Content: make([]byte, MaxBytes/MaxFiles)}}, MaxFiles),
		Command: append([]string{"x"}, make([]string, maxCommandBytes-1)...),
	}
	data, err := json.Marshal(want)
	if err != nil || len(data) > MaxBundle {
		t.Fatalf("the bundle has %d bytes, and the error is %v", len(data), err)
	}
	if got, err := ParseBundle(data); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the bundle did not come back, and the error is %v", err)
	}
}

func TestAMessageOfVeryManyValuesIsRefusedBeforeItIsDecoded(t *testing.T) {
	program, err := ParseBundle([]byte(`{"other":1e999,"files":[` + strings.Repeat("{},", maxBundleTokens) + `{}]}`))
	if err == nil || program.Files != nil {
		t.Errorf("%d files were decoded, and the error is %v", len(program.Files), err)
	}
	report, err := ParseReport([]byte(`{"hidden":[` + strings.Repeat("{},", maxReportTokens) + `{}]}`))
	if err == nil || report.Hidden != nil {
		t.Errorf("%d games were decoded, and the error is %v", len(report.Hidden), err)
	}
}
