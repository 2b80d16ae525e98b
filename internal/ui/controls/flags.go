package controls

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"warren/internal/text/safe"
	"warren/internal/text/styled"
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

// Parse takes the flags out of a command's arguments, and returns the rest. Its error is a
// [session.ErrUsage] that names the bad flag and the good ones.
func Parse(flags *pflag.FlagSet, args []string) ([]string, error) {
	err := flags.Parse(args)
	if err == nil {
		return flags.Args(), nil
	}
	var names []string
	flags.VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	cause := safe.Errorf("%s. You can use %s.", styled.Shorten(describeFlagError(err), maxFlagError), styled.List(names, "and"))
	return nil, errors.Join(cause, session.ErrUsage)
}

// maxFlagError limits how much of a mistyped option is repeated.
const maxFlagError = 100

func describeFlagError(err error) string {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if unknown.GetSpecifiedShortnames() != "" {
			return "There is no option -" + unknown.GetSpecifiedName()
		}
		return "There is no option --" + unknown.GetSpecifiedName()
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return "--" + bare.GetFlag().Name + " needs a value"
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Sprintf("--%s cannot be %q", invalid.GetFlag().Name, invalid.GetValue())
	}
	return "The options cannot be read: " + err.Error()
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
