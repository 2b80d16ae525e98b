package levels

import (
	"strings"

	"warren/games"
	"warren/internal/app/files"
	"warren/internal/web/teacher/page"
)

// maxWarnings limits the warnings that are shown for one level.
const maxWarnings = 10

// An outcome is what became of one level of an upload.
type outcome struct {
	// Name is the level's if it was saved, and otherwise that of its files.
	Name         string
	Saved        bool
	Findings     []finding
	MoreWarnings int
}

func outcomeOf(level files.CheckedLevel) outcome {
	if level.Err != nil {
		return outcome{Name: namesOf(level.Files), Findings: []finding{findingOf(level.Err, level.Files)}}
	}
	saved := outcome{Name: level.Name, Saved: true, MoreWarnings: max(0, len(level.Warnings)-maxWarnings)}
	for _, warning := range level.Warnings[:min(len(level.Warnings), maxWarnings)] {
		saved.Findings = append(saved.Findings, findingOf(warning, level.Files))
	}
	return saved
}

func namesOf(files []games.File) string {
	var names []string
	for _, file := range files {
		names = append(names, file.Name)
	}
	return strings.Join(names, " and ")
}

func (p *pages) upload(r *page.Request) error {
	uploads, err := r.Uploads("files")
	if err != nil {
		return err
	}
	upload := files.LevelUpload{Held: r.Checked("held"), Replace: r.Checked("replace")}
	for _, file := range uploads {
		upload.Files = append(upload.Files, games.File(file))
	}
	levels, err := p.Files.PutLevels(r.Actor, upload)
	var outcomes []outcome
	var saved, refused []string
	hasFindings := false
	for _, level := range levels {
		result := outcomeOf(level)
		outcomes, hasFindings = append(outcomes, result), hasFindings || len(result.Findings) > 0
		if result.Saved {
			saved = append(saved, result.Name)
		} else {
			refused = append(refused, result.Name)
		}
	}
	r.Audit("saved:", strings.Join(saved, ","), "refused:", strings.Join(refused, ","))
	switch {
	case err != nil:
		return page.InField("files", err)
	case !hasFindings:
		return r.Done(r.URL("levels"), "Saved "+strings.Join(saved, ", ")+". To set a level as work, open a class's Assignments.")
	}
	if len(saved) == 0 {
		r.AuditFailure(levels[0].Err)
	}
	return r.Show(uploadedPage, struct {
		Outcomes      []outcome
		Refused       int
		Held, Replace bool
	}{outcomes, len(refused), upload.Held, upload.Replace})
}
