package controls

import (
	"io"
	"strings"

	"github.com/spf13/pflag"

	"warren/session"
)

// NewFlags returns an empty set of flags for a command. Their names may be typed in
// any letter case.
func NewFlags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ToLower(name))
	})
	return flags
}

// Parse takes the flags out of a command's arguments, and returns the rest.
func Parse(flags *pflag.FlagSet, args []string) ([]string, error) {
	if flags.Parse(args) != nil {
		return nil, session.ErrUsage
	}
	return flags.Args(), nil
}

// ParseListing parses the arguments of a command whose only flag is --json.
func ParseListing(args []string) (words []string, asJSON bool, err error) {
	flags := NewFlags()
	flags.BoolVar(&asJSON, "json", false, "")
	words, err = Parse(flags, args)
	return words, asJSON, err
}

// PrintJSON answers --json. It prints one array, with the result of toJSON for each item.
func PrintJSON[Item, Row any](s *session.Session, items []Item, toJSON func(Item) Row) error {
	rows := make([]Row, len(items))
	for i, item := range items {
		rows[i] = toJSON(item)
	}
	return session.PrintJSON(s, rows)
}
