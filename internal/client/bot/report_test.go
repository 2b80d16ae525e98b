package bot

import (
	"strings"
	"testing"
)

func TestAReportHoldsNoFormula(t *testing.T) {
	for _, level := range []string{"=1+1", "＝1+1", "＠x", "-1"} {
		var out strings.Builder
		if err := (Report{{Level: level}}).WriteCSV(&out); err != nil || !strings.Contains(out.String(), "\n'"+level+",") {
			t.Errorf("got %q, %v", out.String(), err)
		}
	}
}
