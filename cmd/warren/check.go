package main

import (
	"os"

	"warren/internal/client/leveltool"
	"warren/internal/play/catalog"
)

func levelTool() leveltool.Tool {
	return leveltool.Tool{Games: catalog.Default(), Stdout: os.Stdout, Stderr: os.Stderr}
}

type checkCommand struct {
	JSON  bool     `name:"json" help:"Print one JSON array, for scripts."`
	Print bool     `help:"Also print each level as it was understood. With --json, this goes to standard error."`
	Solve bool     `help:"Also show a shortest way. With --json, this goes to standard error."`
	Paths []string `arg:"" name:"path" help:"Level files, or folders of them."`
}

func (c *checkCommand) Run() error {
	return failSilently(levelTool().Check(leveltool.CheckOptions(*c)), leveltool.ErrBadLevel)
}
