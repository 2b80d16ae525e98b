package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// completeCommand is called by the scripts in deploy/completion. It prints what
// may follow the words typed so far; where nothing fits, the shell offers files.
type completeCommand struct {
	Typed []string `arg:"" optional:""`
}

func (c *completeCommand) Run(command *kong.Context) error {
	_, err := fmt.Println(strings.Join(nextWords(command.Model.Node, c.Typed), "\n"))
	return err
}

// nextWords returns the subcommands and flags that could complete the last word. typed
// holds the words after the program's name. The last is unfinished, and may be empty.
func nextWords(node *kong.Node, typed []string) []string {
	if len(typed) == 0 || slices.Contains(typed[:len(typed)-1], "--") {
		return nil
	}
	finished, begun := typed[:len(typed)-1], typed[len(typed)-1]
	for _, word := range finished {
		if i := slices.IndexFunc(node.Children, func(child *kong.Node) bool { return child.Name == word }); i >= 0 {
			node = node.Children[i]
		}
	}
	var words []string
	for _, child := range node.Children {
		if !child.Hidden {
			words = append(words, child.Name)
		}
	}
	if strings.HasPrefix(begun, "-") {
		for _, flag := range slices.Concat(node.AllFlags(true)...) {
			words = append(words, "--"+flag.Name)
		}
	}
	return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, begun) })
}
