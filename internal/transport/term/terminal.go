package term

import (
	"cmp"
	"context"
	"regexp"

	"warren/internal/text/styled"
)

// A Terminal is what a transport knows of the far end. The zero Terminal is a
// pipe: plain text with LF line ends, no echo and no wrapping.
type Terminal struct {
	// Raw is set where keys come one by one and the server echoes them.
	Raw bool
	// CRLF asks for those line ends, which a Raw terminal always gets.
	CRLF bool
	Type string // as in TERM
	// NoColour is set where NO_COLOR is.
	NoColour bool
	Size     styled.Size
	// Socket is set for a browser, and counts the sockets that it has come on.
	Socket int
}

// The names, by the conventions of terminfo, of terminals that cannot move the
// cursor as ANSI does, and of those that can but have no colour.
var (
	dumbType       = regexp.MustCompile(`^(|dumb|unknown|network|vt52)(-|$)`)
	monochromeType = regexp.MustCompile(`^(dec-)?vt\d|-(m|mono)(-|$)`)
)

func (t Terminal) movesCursor() bool { return t.Raw && !dumbType.MatchString(t.Type) }

func (t Terminal) hasColour() bool { return !t.NoColour && !monochromeType.MatchString(t.Type) }

// The sizes that a window is taken to have.
var (
	defaultWindow  = styled.Size{Width: 80, Height: 24}
	smallestWindow = styled.Size{Width: 20, Height: 6}
	largestWindow  = styled.Size{Width: 500, Height: 250}
)

// usable is the part of the window that text may fill. It leaves out the last
// column, since terminals disagree on where the cursor is after that.
func (t Terminal) usable() styled.Size {
	if !t.Raw && t.Socket == 0 && t.Size.Width == 0 {
		return styled.Size{}
	}
	clamp := func(n, standard, least, most int) int {
		return min(max(cmp.Or(n, standard), least), most)
	}
	return styled.Size{
		Width:  clamp(t.Size.Width, defaultWindow.Width, smallestWindow.Width, largestWindow.Width) - 1,
		Height: clamp(t.Size.Height, defaultWindow.Height, smallestWindow.Height, largestWindow.Height),
	}
}

// A Client is who a transport has let in, and what they asked for.
type Client struct {
	Transport string
	Address   string
	// User is the name asked for, if any, and Key the fingerprint of the key
	// that was proved, if any.
	User, Key string
	// AsTeacher is set where Key was let in as a teacher's, and User is then empty.
	AsTeacher bool
	// Token is a browser's way in, and Remember hands it another, or "" for none.
	Token    string
	Remember func(token string)
	// Pass is User's, where a program sent it along.
	Pass string
	// Command is run in place of the menu, and ends the session when it ends.
	Command string
}

// A Handler runs one client's session and returns its exit status. The cause
// of a cancelled context is fit to show to the player.
type Handler func(context.Context, *Conn, Client) int
