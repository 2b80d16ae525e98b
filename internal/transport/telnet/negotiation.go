package telnet

import (
	"cmp"
	"encoding/binary"
	"strings"

	"warren/internal/text/styled"
	"warren/internal/transport/term"
)

// Options.
const (
	echo            = 1  // RFC 857
	suppressGoAhead = 3  // RFC 858
	terminalType    = 24 // RFC 1091
	windowSize      = 31 // RFC 1073
)

// The verbs of a terminal type's subnegotiation.
const (
	typeIs   = 0
	typeSend = 1
)

// offer is all that Warren says unasked. Nothing waits for its answer.
var offer = []byte{iac, will, echo, iac, will, suppressGoAhead, iac, do, windowSize, iac, do, terminalType}

// A stance is the state of one side of one option, as in RFC 1143, whose rule
// that only a change is answered keeps two parties from looping.
type stance uint8

const (
	no stance = iota
	yes
	wantYes
	wantNo
)

// maxRenewals is how often a client may turn an option on unasked. RFC 1143
// alone would loop with one that answers even our answers; a refusal ends that.
const maxRenewals = 100

// A negotiation is what has been agreed with one client. An option that is in
// neither map is always refused, which serves as an RFC 860 timing mark too.
type negotiation struct {
	ours, theirs map[byte]stance
	renewals     int
	size         styled.Size
	termType     string
	replies      []byte
}

func newNegotiation() *negotiation {
	return &negotiation{
		ours:   map[byte]stance{echo: wantYes, suppressGoAhead: wantYes},
		theirs: map[byte]stance{windowSize: wantYes, terminalType: wantYes, suppressGoAhead: no},
	}
}

// terminal sends keys one by one only under both echo and suppress-go-ahead.
// One that names no type is taken to have a cursor, and no colour.
func (n *negotiation) terminal() term.Terminal {
	return term.Terminal{
		Raw:  n.ours[echo] == yes && n.ours[suppressGoAhead] == yes,
		CRLF: true,
		Type: cmp.Or(n.termType, "vt100"),
		Size: n.size,
	}
}

func (n *negotiation) hear(verb, option byte) {
	switch verb {
	case do, dont:
		n.settle(n.ours, option, verb == do, will, wont)
		// A MUD client takes echo alone to mean a password, and hides the typing.
		if n.ours[echo] == yes && n.ours[suppressGoAhead] == no {
			n.ours[echo] = wantNo
			n.say(wont, echo)
		}
	default:
		had := n.theirs[option] == yes
		n.settle(n.theirs, option, verb == will, do, dont)
		if option == terminalType && !had && n.theirs[option] == yes {
			n.say(subBegin, terminalType, typeSend, iac, subEnd)
		}
	}
}

func (n *negotiation) settle(side map[byte]stance, option byte, enable bool, agree, refuse byte) {
	was, supported := side[option]
	switch {
	case !supported, was == no && n.renewals == maxRenewals:
		if enable {
			n.say(refuse, option)
		}
	case enable && was != wantNo:
		side[option] = yes
		if was == no {
			n.renewals++
			n.say(agree, option)
		}
	default:
		side[option] = no
		if was == yes {
			n.say(refuse, option)
		}
	}
}

// learn takes a subnegotiation: its option, then its data.
func (n *negotiation) learn(sub []byte) {
	switch {
	case len(sub) == 5 && sub[0] == windowSize:
		n.size = styled.Size{Width: int(binary.BigEndian.Uint16(sub[1:])), Height: int(binary.BigEndian.Uint16(sub[3:]))}
	case len(sub) > 2 && sub[0] == terminalType && sub[1] == typeIs:
		n.termType = strings.ToLower(string(sub[2:]))
	}
}

func (n *negotiation) say(command ...byte) {
	n.replies = append(append(n.replies, iac), command...)
}

func (n *negotiation) takeReplies() []byte {
	replies := n.replies
	n.replies = nil
	return replies
}
