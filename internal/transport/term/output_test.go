package term_test

import (
	"context"
	"io"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/charmbracelet/x/vt"

	"warren/internal/text/styled"
	"warren/internal/transport/term"
)

// A window counts the writes to an emulated terminal.
type window struct {
	emulator *vt.Emulator
	writes   int
}

func (w *window) Write(p []byte) (int, error) {
	w.writes++
	return w.emulator.Write(p)
}

func (w *window) shows(t *testing.T, want ...string) {
	t.Helper()
	rows := strings.Split(w.emulator.String(), "\n")
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	if got := strings.TrimRight(strings.Join(rows, "\n"), "\n"); got != strings.Join(want, "\n") {
		t.Errorf("the window shows:\n%s\nwant:\n%s", got, strings.Join(want, "\n"))
	}
}

// typeThenPrint types keys at a prompt, and prints messages before Enter is
// pressed.
func typeThenPrint(t *testing.T, size styled.Size, keys string, messages ...styled.Line) *window {
	t.Helper()
	w := &window{emulator: vt.NewEmulator(max(size.Width, 20), 24)}
	synctest.Test(t, func(t *testing.T) {
		input, keyboard := io.Pipe()
		defer keyboard.Close()
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		conn := term.New(term.Options{Input: input, Output: w, Terminal: term.Terminal{Raw: true, Type: "xterm", Size: size}})
		go func() {
			for {
				if _, err := conn.Next(ctx, term.Prompt{Text: "> "}); err != nil {
					return
				}
				conn.Print(messages...)
			}
		}()
		for _, key := range keys {
			_, _ = io.WriteString(keyboard, string(key)) // the reader is never closed
			synctest.Wait()
		}
		w.writes = 0
		conn.Wake()
		synctest.Wait()
	})
	return w
}

var hello = styled.Text(styled.Normal, "Hello")

func TestAHalfTypedLineIsRedrawnBelowNewOutput(t *testing.T) {
	size := styled.Size{Width: 20, Height: 24}
	typeThenPrint(t, size, strings.Repeat("abcdefghij", 5), hello).
		shows(t, "Hello", "> abcdefghijabcdefg", "hijabcdefghijabcdef", "ghijabcdefghij")

	w := typeThenPrint(t, size, strings.Repeat("迷宫", 6)+"\x7f\x1b[D", hello)
	w.shows(t, "Hello", "> 迷宫迷宫迷宫迷宫", "迷宫迷")
	if at := w.emulator.CursorPosition(); at.X != 4 || at.Y != 2 {
		t.Errorf("the cursor is at %v, want it on the last character", at)
	}
}

func TestAWindowOfNoWidthIsNotOneCharacterWide(t *testing.T) {
	typeThenPrint(t, styled.Size{}, "help", hello).shows(t, "Hello", "> help")
}

func TestTwentyLinesAreOneWrite(t *testing.T) {
	messages := styled.Prose(styled.Normal, strings.Repeat("line\n", 19)+"line", 0)
	if w := typeThenPrint(t, styled.Size{}, "he", messages...); w.writes != 1 {
		t.Errorf("there were %d writes", w.writes)
	}
}
