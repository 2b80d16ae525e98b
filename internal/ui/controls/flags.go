package controls

import (
	"io"
	"strings"

	"github.com/spf13/pflag"

	"warren/session"
)

// NewFlags returns a set for a command's flags, which ignore letter case.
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
