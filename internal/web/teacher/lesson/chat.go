package lesson

import (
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
	skip, _ := strconv.Atoi(r.Value("skip")) // anything else means the newest
	skip = min(max(skip, 0), len(messages))
	var rows []chatRow
	for i := len(messages) - 1 - skip; i >= 0 && len(rows) < messagesPerPage; i-- {
		rows = append(rows, chatRow{messages[i], i})
	}
	end := skip + len(rows)
	return r.Show(chatPage, struct {
		Messages        []chatRow
		Days, Skip, End int
		HasEarlier      bool
	}{rows, chatlog.Days, skip, end, end < len(messages)})
}

type chatRow struct {
	chatlog.Message
	// Number counts from the oldest message, so it stays the same as new ones arrive.
	Number int
}
