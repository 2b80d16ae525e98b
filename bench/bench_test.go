package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"warren/internal/client/load"
	"warren/internal/testkit/playtest"
)

func TestEveryMeasureRunsWithNoFailure(t *testing.T) {
	if _, err := os.Stat(sshdPath); err != nil && os.Getenv("CI") == "" {
		t.Skip("needs OpenSSH's sshd")
	}
	program := filepath.Join(t.TempDir(), "bench")
	playtest.Check(t, exec.Command("go", "build", "-o", program).Run())
	// Shrinking by 250 reduces the largest load from 10,000 clients to 40.
	output, err := exec.Command(program, "--runs", "1", "--shrink", "250", "--duration", "1s").CombinedOutput()
	if err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
	tables := strings.Split(string(output), "\n\n")
	for _, m := range measures() {
		for _, trial := range m.trials {
			row := regexp.MustCompile(`(?m)^` + trial.name + ` +[1-9]\d* +0 +-?\d`)
			if !tableHasRow(tables, m.name+": "+m.title, row) {
				t.Errorf("%s has no sound row for %s", m.name, trial.name)
			}
		}
	}
	if t.Failed() {
		t.Log(string(output))
	}
}

// tableHasRow reports whether the paragraph after the heading matches row.
func tableHasRow(paragraphs []string, heading string, row *regexp.Regexp) bool {
	for i, p := range paragraphs[1:] {
		if strings.HasSuffix(paragraphs[i], heading) {
			return row.MatchString(p)
		}
	}
	return false
}

func TestATargetIsJudgedOnMedians(t *testing.T) {
	moves := metric{"Moves", func(s sample) float64 { return float64(s.Moves) }}
	of := func(counts ...int64) (samples []sample) {
		for _, n := range counts {
			samples = append(samples, sample{Report: load.Report{Moves: n}})
		}
		return samples
	}
	results := map[string][]sample{"a": of(900, 30, 10), "b": of(25, 15), "broken": {{Report: load.Report{Moves: 1, Failures: 1}}}}
	for want, target := range map[string]target{
		"1.500\tat most 1.5\tmet":                        {moves, "a", "b", 1.5, 0},
		"1.500\tat most 1.4\tMISSED":                     {moves, "a", "b", 1.4, 0},
		"1.500\tat least 0.9\tmet":                       {moves, "a", "b", 0, 0.9},
		"0.667\tat least 0.9\tMISSED":                    {moves, "b", "a", 0, 0.9},
		"0.050\tat most 1\tMISSED, since clients failed": {moves, "broken", "b", 1, 0},
	} {
		if got := target.verdict(results); !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want %q at its end", got, want)
		}
	}
}
