package styled

import "slices"

// A mark is a span that is never shown, and has no width. It tells a client that lays text out
// itself what its line is for. Every other client is given lines without their marks. Browsers
// receive these roles as numbers too.
const (
	// offerMark holds the line that tapping its line enters.
	offerMark Role = WideCells + 1 + iota
	// rowMark is on each row of a [Table].
	rowMark
	// dividerMark is the whole of a [Divider].
	dividerMark
	// podiumMark is on a [Podium].
	podiumMark
	// posterMark is on a line that is shown large.
	posterMark
	// topicMark holds the name of what its line brings up to date.
	topicMark
	// placeMark is the whole of a [PlaceBreak].
	placeMark
)

func (s Span) isMark() bool { return s.Role >= offerMark }

// Flowing is the width of a client that lays text out itself. No line is wrapped for it.
const Flowing = 1 << 14

// Offering returns the line as one that can be tapped, which has the effect of typing input.
// Like append, it may reuse l.
func (l Line) Offering(input string) Line { return l.And(offerMark, input) }

// IsOffer reports whether the line can be tapped.
func IsOffer(l Line) bool {
	return slices.ContainsFunc(l, func(s Span) bool { return s.Role == offerMark })
}

// Divider returns the line that separates two screens' output, or a page from the messages below it.
func Divider() Line { return Text(dividerMark, "") }

// IsDivider reports whether the line is a [Divider].
func IsDivider(l Line) bool { return len(l) == 1 && l[0].Role == dividerMark }

// Podium returns a line that a [Flowing] client draws as steps. The winner's name comes first.
func Podium(names ...string) Line {
	var l Line
	for _, name := range names {
		l = l.And(Good, name)
	}
	return l.And(podiumMark, "")
}

// AsPoster returns the line as one that a [Flowing] client centres, with each span on a row of
// its own, and a [Key] or [Title] large. Like append, it may reuse l.
func (l Line) AsPoster() Line { return l.And(posterMark, "") }

// Updating returns the line as one that replaces its screen's last line on the same topic, for a
// [Flowing] client. Like append, it may reuse l.
func (l Line) Updating(topic string) Line { return l.And(topicMark, topic) }

// PlaceBreak returns the blank line before the description of a place. A [Flowing] client
// keeps that description bright until the next.
func PlaceBreak() Line { return Text(placeMark, "") }

// WithoutMarks returns the spans that are shown. It does not modify l.
func WithoutMarks(l Line) Line {
	if !slices.ContainsFunc(l, Span.isMark) {
		return l
	}
	return slices.DeleteFunc(slices.Clone(l), Span.isMark)
}

func (l Line) appendMarks(spans []Span) []Span {
	for _, span := range l {
		if span.isMark() {
			spans = append(spans, span)
		}
	}
	return spans
}

// A Choice is a button that a screen offers. Tapping it has the effect of typing Input.
type Choice struct {
	Label string `json:"label"`
	Input string `json:"input,omitzero"`
	// Unfinished puts Input in the input box instead, for the player to finish.
	Unfinished bool `json:"unfinished,omitzero"`
	// Main marks what the player most likely wants, and Minor what they probably do not.
	Main  bool `json:"main,omitzero"`
	Minor bool `json:"minor,omitzero"`
	// Way marks a way out of a place. Those are kept together in a row.
	Way bool `json:"way,omitzero"`
	// More, if it is not empty, holds the choices that this one reveals. Input is then not used.
	More []Choice `json:"more,omitzero"`
}
