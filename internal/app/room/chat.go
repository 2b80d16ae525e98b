package room

import (
	"maps"
	"time"

	"golang.org/x/time/rate"

	"warren/internal/fair"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
	"warren/internal/text/wordfilter"
)

// MaxChatLength is the widest that a chat message may be, in screen cells.
const MaxChatLength = 200

// A player may send chatBurst messages at once, and after that one every chatInterval.
const (
	chatBurst    = 5
	chatInterval = 2 * time.Second
)

// ChatRate is how fast one player may chat. A room applies it to each member, whatever
// seats they take and leave. Package app also applies it to each connection, since a guest
// becomes a new member by logging out.
var ChatRate = fair.Every(chatInterval, chatBurst)

// ErrTooFast is the refusal of a message that is over [ChatRate].
const ErrTooFast = safe.Error("You are talking too fast. Wait a moment.")

func (r *room) say(s *seat, text string) Reply {
	switch {
	case r.settings.NoChat:
		return refuse("Chat is off in this room.")
	case styled.Width(text) > MaxChatLength || len(text) > 4*MaxChatLength:
		return refuse("That is too long to say. The limit is %d characters.", MaxChatLength)
	}
	if r.chatLimits[s.ID] == nil {
		r.chatLimits[s.ID] = ChatRate.NewLimiter()
	}
	if !r.chatLimits[s.ID].Allow() {
		return Reply{Refusal: ErrTooFast}
	}
	r.addEvent(Event{From: s.Name, Text: FilterChat(text)})
	return Reply{}
}

// FilterChat returns a chat message as a room hears it.
func FilterChat(text string) string { return wordfilter.Mask(styled.Clean(text)) }

// forgetQuietMembers drops the chat limits that have filled up again, since those are
// the same as new ones.
func (r *room) forgetQuietMembers() {
	maps.DeleteFunc(r.chatLimits, func(_ string, limit *rate.Limiter) bool { return limit.Tokens() >= chatBurst })
}
