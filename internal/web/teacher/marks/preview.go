package marks

import (
	"encoding/json"
	"net/url"
	"strings"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/play/catalog"
	"warren/internal/play/render"
	"warren/internal/text/picture"
	"warren/internal/text/styled"
	"warren/internal/web/teacher/page"
)

// maxOpening is about how many characters of a story's first words a preview has.
const maxOpening = 220

// A preview shows a level as a player first sees it, so it gives nothing away on a classroom's wall.
type preview struct {
	catalog.Entry
	catalog.About
	// Picture is nil for a story, which has its Opening instead.
	Picture *boardPicture
	Opening string
	// TryURL is where the teacher can play the level.
	TryURL string
}

// A boardPicture is a picture as board.js takes it.
type boardPicture struct {
	picture.Scene
	Board []string `json:"board"`
	Heat  [][]int  `json:"heat,omitzero"`
}

// JSON is for the attribute that picture.js reads.
func (b boardPicture) JSON() (string, error) {
	text, err := json.Marshal(b)
	return string(text), err
}

// pictureOf returns a level's board before the first move, or nil if it has none.
func (p *pages) pictureOf(level games.Level, label string) *boardPicture {
	return pictureOfView(p.Styles.Of(level.Kind()), level.Start().View(games.ViewOptions{}), label)
}

func pictureOfView(style render.Style, view games.View, label string) *boardPicture {
	drawn := render.Page{View: view, Style: style}.Picture()
	if drawn == nil {
		return nil
	}
	drawn.Label, drawn.Axes = label, false // the axes' numbers do not fit a small picture
	return &boardPicture{Scene: drawn.Scene, Board: games.Rows(view.Board)}
}

func (p *pages) previewOf(r *page.Request, entry catalog.Entry, fog bool) preview {
	shown := preview{Entry: entry, About: p.Games.About(entry), TryURL: tryURL(r, entry.Name, fog)}
	if p.Styles.Of(entry.Level.Kind()).Layout == render.StoryLayout {
		for paragraph := range strings.SplitSeq(entry.Level.Start().View(games.ViewOptions{}).Message, "\n\n") {
			if len(shown.Opening) < maxOpening {
				shown.Opening += styled.Shorten(styled.Clean(paragraph), maxOpening) + "\n"
			}
		}
	} else {
		shown.Picture = p.pictureOf(entry.Level, "A map of "+entry.Name)
	}
	return shown
}

// tryURL leads to the playing page, unless the level is held. A teacher has no rights there.
func tryURL(r *page.Request, level string, fog bool) string {
	address, inFog := r.SiteURL("/?play="), "+--fog"
	if access.IsHeld(level) {
		address, inFog = r.URL("levels", "try")+"?level=", "&fog=on"
	}
	if address += url.QueryEscape(level); fog {
		address += inFog
	}
	return address
}

// findPreview is previewOf for a level's name.
func (p *pages) findPreview(r *page.Request, name string, fog bool) (preview, error) {
	entry, err := p.Levels.Find(r.Context, r.Actor, name, "")
	if err != nil {
		return preview{}, err
	}
	return p.previewOf(r, entry, fog), nil
}

// sampleOf names one level of a recipe.
func sampleOf(recipe string) string { return recipe + ":1" }
