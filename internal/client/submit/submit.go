// Package submit is "warren submit", with which a student hands in a program.
package submit

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"warren/internal/client/bot"
	"warren/internal/text/styled"
)

// Options are the arguments of "warren submit".
type Options struct {
	Server, Name, Pass, Task string
	// Paths holds files and folders. Command is empty for a language that Warren knows.
	Paths, Command []string
}

// Run hands in a program, and prints the server's receipt. It connects only
// once it has read the program, and has found no reason to refuse it.
func Run(ctx context.Context, o Options, out io.Writer) error {
	program, err := read(o.Paths, o.Command)
	if err != nil {
		return notSent(err)
	}
	bundle, err := json.Marshal(program)
	if err != nil {
		return notSent(err)
	}
	server, err := bot.Login{Address: o.Server, User: o.Name, Pass: o.Pass, HostKeys: bot.UserHostKeys()}.Dial(ctx)
	if err != nil {
		return notSent(err)
	}
	defer server.Close()
	var names []string
	for _, file := range program.Files {
		names = append(names, file.Name)
	}
	fmt.Fprintf(out, "Sending %s.\n", styled.List(names, "and"))
	receipt, err := server.Call("submit "+o.Task+" --bundle", bundle)
	if _, refused := errors.AsType[bot.Refusal](err); refused {
		return err
	} else if err != nil {
		return fmt.Errorf("%w; there is no receipt, so hand it in again", err)
	}
	for line := range strings.Lines(string(receipt)) {
		fmt.Fprintln(out, styled.Clean(strings.TrimRight(line, "\r\n")))
	}
	return nil
}

// notSent explains an error that came before the server saw the program. A server's refusal says as much itself.
func notSent(err error) error { return fmt.Errorf("nothing was handed in: %w", err) }
