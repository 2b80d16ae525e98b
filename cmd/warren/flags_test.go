package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestLimitFlagsRefuseValuesOutOfRange(t *testing.T) {
	for _, flag := range []string{
		"--max-connections=0", "--max-handshakes=-1", "--handshake-timeout=0s", "--max-channels=0",
		"--session-timeout=30", "--max-line=4097", "--input-rate=0", "--max-moves=many",
		"--idle-timeout=-1m", "--write-timeout=",
	} {
		name, _, _ := strings.Cut(flag, "=")
		if _, err := newParser().Parse([]string{"serve", flag}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s gives %v, want an error that names the flag", flag, err)
		}
	}
}

func TestLoadRejectsWrongUse(t *testing.T) {
	// The flags are only parsed, so nothing is dialled even if a bad one is accepted.
	for flags, complaint := range map[string]string{
		"":                                         "--server",
		"--server=":                                "is not HOST:PORT",
		"--server :2222":                           "is not HOST:PORT",
		"--server school":                          "is not HOST:PORT",
		"--server school:99999":                    "is not HOST:PORT",
		"--server school:1 --clients 0":            "1 or more",
		"--server school:1 --clients 100001":       "at most 100000",
		"--server school:1 --think=-1s":            "0s or more",
		"--server school:1 --duration 13h":         "over 12h",
		"--server school:1 --min-logins NaN":       "0 or more",
		"--server s:1 --script a --scenario churn": "not both",
	} {
		if _, err := newParser().Parse(strings.Fields("load " + flags)); !strings.Contains(fmt.Sprint(err), complaint) {
			t.Errorf("load %s: got error %v, want %q", flags, err, complaint)
		}
	}
}
