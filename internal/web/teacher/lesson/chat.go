package lesson

import (
	"slices"
	"strconv"

	"warren/internal/app/chatlog"
	"warren/internal/web/teacher/page"
)

const messagesPerPage = 200

var chatPage = parse("chat")

// chat shows the messages, newest first. The query's "skip" is how many of the newest to leave out.
func (p *pages) chat(r *page.Request) error {
	messages, err := p.Chat.Read(r.Context, r.Actor, r.Class)
	if err != nil {
		return err
	}
	slices.Reverse(messages)
	skip, _ := strconv.Atoi(r.Value("skip")) // anything else means the newest
	skip = min(max(skip, 0), len(messages))
	end := min(skip+messagesPerPage, len(messages))
	return r.Show(chatPage, struct {
		Messages        []chatlog.Message
		Days, Skip, End int
		HasEarlier      bool
	}{messages[skip:end], chatlog.Days, skip, end, end < len(messages)})
}
