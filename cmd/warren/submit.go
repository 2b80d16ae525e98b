package main

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"warren/internal/client/submit"
)

type submitCommand struct {
	Task    string   `arg:"" help:"The assignment, as tasks lists it."`
	Files   wordList `arg:"" optional:"" name:"file" help:"The program's files, or folders of them."`
	Command []string `arg:"" optional:"" help:"After --, the command that runs it. Python, C++, Java and Go need none."`

	Server address `required:"" placeholder:"HOST:PORT" help:"The server, at its SSH port."`
	Name   string  `required:"" help:"Your name on the server. Put your pass in WARREN_PASS."`
}

// Validate is called by the flag parser.
func (c *submitCommand) Validate(parsed *kong.Context) error {
	c.Files.words, c.Command, _ = splitAtDashes(parsed, slices.Concat(c.Files.words, c.Command))
	switch {
	case len(c.Files.words) == 0 || len(strings.Fields(c.Task)) != 1:
		return errors.New("name the task and then its files, as in: warren submit --server HOST:PORT --name NAME search bot.py")
	case os.Getenv("WARREN_PASS") == "":
		return errors.New("put your pass in the environment variable WARREN_PASS")
	}
	return nil
}

func (c *submitCommand) Run() error {
	ctx, stop := interruptible()
	defer stop()
	return submit.Run(ctx, submit.Options{
		Server: string(c.Server), Name: c.Name, Pass: os.Getenv("WARREN_PASS"), Task: c.Task, Paths: c.Files.words, Command: c.Command,
	}, os.Stdout)
}
