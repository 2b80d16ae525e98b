package server_test

import (
	"testing"

	"warren/internal/server"
)

func TestAPublicHostIsANameOrAnAddress(t *testing.T) {
	for text, want := range map[string]server.PublicHost{
		"":                               {},
		"school.example":                 {Name: "school.example", WithPort: "school.example"},
		"school.example:8080":            {Name: "school.example", WithPort: "school.example:8080", Pages: "http://school.example:8080"},
		"https://school.example/":        {Name: "school.example", WithPort: "school.example", Pages: "https://school.example"},
		"https://school.example/warren/": {Name: "school.example", WithPort: "school.example", Pages: "https://school.example/warren", Root: "/warren"},
		"school.example/~ann/room":       {Name: "school.example", WithPort: "school.example", Pages: "http://school.example/~ann/room", Root: "/~ann/room"},
	} {
		if got, err := server.ParsePublicHost(text); err != nil || got != want {
			t.Errorf("%q gives %+v and %v, want %+v", text, got, err, want)
		}
	}
	for _, text := range []string{
		"ftp://school.example", "https://", "https://ann@school.example", "https://school.example/a?b", "https://school.example/a#b",
		"https://school.example//a", "https://school.example/a/../b", "https://school.example/a b", "https://school.example/a%2Fb",
		"https://school.example/room", "https://school.example/assets/warren",
	} {
		if got, err := server.ParsePublicHost(text); err == nil {
			t.Errorf("%q gives %+v, want an error", text, got)
		}
	}
}
