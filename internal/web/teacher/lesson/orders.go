package lesson

import (
	"warren/internal/app/moderation"
	"warren/internal/web/teacher/page"
)

// pause leaves no message, because the page says what is paused.
func (p *pages) pause(r *page.Request) error {
	return r.Ordered(lessonURL(r), "", p.Moderation.Pause(r.Context, r.Actor, r.Class))
}

func (p *pages) unpause(r *page.Request) error {
	remaining, err := p.Moderation.Unpause(r.Context, r.Actor, r.Class)
	message := "Play goes on."
	if remaining.Any() {
		message = "That pause is over, but some of your students are still held by the pause of " + remaining.String() + "."
	}
	return r.Ordered(lessonURL(r), message, err)
}

func (p *pages) announce(r *page.Request) error {
	r.Audit(r.Value("text"))
	reached, err := p.Moderation.Announce(r.Context, r.Actor, r.Class, r.Value("text"))
	if err != nil {
		return page.InField("text", err)
	}
	return r.Done(lessonURL(r), "Announced to "+page.Count(reached, "connection", "connections")+".")
}

// setMuted serves the buttons of both the lesson and its chat, and goes back to whichever it came from.
func (p *pages) setMuted(muted bool) page.Handler {
	return func(r *page.Request) error {
		r.Audit(r.Value("player"))
		back := lessonURL(r)
		if r.Value("from") == "chat" {
			back = r.ClassURL("lesson", "chat")
		}
		who, err := p.Moderation.SetMuted(r.Context, r.Actor, r.Value("player"), muted)
		return r.Ordered(back, moderation.DescribeMute(who, muted), err)
	}
}
