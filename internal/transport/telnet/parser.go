package telnet

// Commands, from RFC 854. EOF is from RFC 1184.
const (
	endOfFile        = 236
	subEnd           = 240
	interruptProcess = 244
	areYouThere      = 246
	eraseCharacter   = 247
	eraseLine        = 248
	subBegin         = 250
	will             = 251
	wont             = 252
	do               = 253
	dont             = 254
	iac              = 255
)

// asKey turns the commands that stand for a key into that key.
var asKey = map[byte]byte{
	endOfFile:        'D' - '@',
	interruptProcess: 'C' - '@',
	areYouThere:      'L' - '@',
	eraseCharacter:   '\b',
	eraseLine:        'U' - '@',
	iac:              iac,
}

// maxSubnegotiation is above any that Warren asks for. The excess is dropped.
const maxSubnegotiation = 64

// A parser takes commands out of a stream, however it is split into reads.
type parser struct {
	state parserState
	verb  byte
	sub   []byte
}

type parserState uint8

const (
	inText parserState = iota
	afterIAC
	afterVerb
	inSub
	afterSubIAC
)

// strip passes the commands in input to a negotiation, and returns the text
// that is left, which it writes over the start of input.
func (p *parser) strip(input []byte, n *negotiation) []byte {
	text := input[:0]
	for _, b := range input {
		switch p.state {
		case inText:
			if b == iac {
				p.state = afterIAC
			} else {
				text = append(text, b)
			}
		case afterIAC:
			text = p.command(b, text)
		case afterVerb:
			p.state = inText
			n.hear(p.verb, b)
		case inSub:
			if b == iac {
				p.state = afterSubIAC
			} else {
				p.keep(b)
			}
		case afterSubIAC:
			switch b {
			case iac:
				p.state = inSub
				p.keep(b)
			case subEnd:
				p.state = inText
				n.learn(p.sub)
			default: // a subnegotiation that was never closed
				text = p.command(b, text)
			}
		}
	}
	return text
}

func (p *parser) command(b byte, text []byte) []byte {
	p.state = inText
	switch key, isKey := asKey[b]; {
	case isKey:
		return append(text, key)
	case b == subBegin:
		p.state, p.sub = inSub, p.sub[:0]
	case b >= will:
		p.state, p.verb = afterVerb, b
	}
	return text
}

func (p *parser) keep(b byte) {
	if len(p.sub) < maxSubnegotiation {
		p.sub = append(p.sub, b)
	}
}
