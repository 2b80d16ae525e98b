package telnet

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"warren/internal/transport/term"
)

// entered returns the lines that a session receives from a client's writes.
func entered(t *testing.T, writes ...[]byte) (lines []string) {
	client, socket := net.Pipe()
	server := Server{Handler: func(ctx context.Context, conn *term.Conn, _ term.Client) int {
		for {
			event, err := conn.Next(ctx, term.Prompt{})
			if err != nil || event.Kind == term.Entered && event.Text == "end" {
				return 0
			} else if event.Kind == term.Entered {
				lines = append(lines, event.Text)
			}
		}
	}}
	go func() { _, _ = io.Copy(io.Discard, client) }()
	go func() {
		for _, each := range append(writes, []byte("\xff\xf0\r\nend\r\n")) {
			_, _ = client.Write(each) // a failure shows as missing lines
		}
	}()
	server.serve(t.Context(), socket)
	return lines
}

func TestAnySplitIntoReadsGivesTheSameResult(t *testing.T) {
	pieces := []string{
		"help", "迷", "\r", "\n", "\r\n", "\r\x00", "\b", "\x1b[D", "\xff\xff", "\xff\xf7", "\xff\xf1",
		"\xff\xfa\x1f\x00\xff\xff\x00\x18\xff\xf0", "\xff\xfa\x18\x00ANSI\xff\xf0", "\xff\xfa\xc9",
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		input := []byte("first\r\n")
		for range 30 {
			if random.IntN(4) == 0 {
				input = append(input, randomRequest(random)...)
			}
			input = append(input, pieces[random.IntN(len(pieces))]...)
		}
		var reads [][]byte
		for rest := input; len(rest) > 0; {
			size := 1 + random.IntN(min(len(rest), 5))
			reads, rest = append(reads, rest[:size]), rest[size:]
		}
		if split, whole := parse(reads...), parse(input); split != whole {
			t.Fatalf("%q gave %#v, but whole %#v", reads, split, whole)
		}
		if split, whole := entered(t, reads...), entered(t, input); !slices.Equal(split, whole) || whole[0] != "first" {
			t.Fatalf("%q gave the lines %q, but whole %q", reads, split, whole)
		}
	}
}

func TestAClientThatReadsNoRepliesIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, socket := net.Pipe()
		server := Server{
			Limits: term.Limits{Stall: time.Minute},
			Handler: func(ctx context.Context, conn *term.Conn, _ term.Client) int {
				_, _ = conn.Next(ctx, term.Prompt{}) // waits, and writes nothing
				return 0
			},
		}
		go server.serve(t.Context(), socket)
		_, err := io.ReadFull(client, bytes.Clone(offer))
		for err == nil {
			_, err = client.Write([]byte{iac, do, 201})
		}
		if !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("got %v, want a closed connection", err)
		}
	})
}
