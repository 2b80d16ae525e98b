// Package safe has the one error type whose text may be shown to a player.
//
// Any other error may hold a file path, a query or a hidden seed. A front end
// writes such an error to the log, and gives the player a general sentence.
package safe

import (
	"errors"
	"fmt"
)

// An Error is one or more whole sentences, written for the person who will read them.
type Error string

func (e Error) Error() string { return string(e) }

// Errorf formats an [Error]. Its arguments must be safe to show too.
func Errorf(format string, args ...any) Error { return Error(fmt.Sprintf(format, args...)) }

// As returns the [Error] that err is or wraps, if there is one. Show that error
// alone: the text of whatever wraps it may not be safe.
func As(err error) (Error, bool) { return errors.AsType[Error](err) }
