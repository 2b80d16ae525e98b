package session

import "warren/internal/text/styled"

// A Line is one line of styled text. Start one with [Text], and add to it with
// its And method:
//
//	session.Text(session.Normal, "Type ").And(session.Key, "help")
//
// The nil Line is blank. Control characters are removed when a line is shown,
// so it may hold text that a player typed.
type Line = styled.Line

// A Role says what a piece of text is for. The player's terminal decides how
// each role looks.
type Role = styled.Role

// The roles of text.
const (
	Normal  = styled.Normal
	Title   = styled.Title   // a heading
	Quiet   = styled.Quiet   // a detail that matters less
	Key     = styled.Key     // something to type
	Good    = styled.Good    // a success
	Warning = styled.Warning // a refusal or a problem
	Data    = styled.Data    // output for a program, which is never wrapped
)

// Size is a Width and a Height, in character cells.
type Size = styled.Size

// Text returns a line whose text has one role.
func Text(role Role, text string) Line { return styled.Text(role, text) }
