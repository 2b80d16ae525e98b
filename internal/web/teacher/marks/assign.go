package marks

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"warren/games"
	"warren/internal/app/finder"
	"warren/internal/app/school"
	"warren/internal/play/catalog"
	"warren/internal/text/safe"
	"warren/internal/web/teacher/page"
)

// This file has the two steps of setting work: choosing a level, and then its terms.

const levelsPerPage = 36

var errNoSuchLevel = page.NotFound("There is no such level. Its file may have been renamed or deleted.")

var levelsPage, termsPage = parse("levels"), parse("terms")

func (p *pages) chooseLevel(r *page.Request) error {
	awaitsApproval := func(entry catalog.Entry) bool {
		_, open := p.Levels.AuthorOf(entry)
		return !open
	}
	all, kinds := slices.DeleteFunc(slices.Clone(p.Levels.List(r.Context, r.Actor)), awaitsApproval), p.Games.Kinds()
	slices.SortStableFunc(all, func(a, b catalog.Entry) int {
		return slices.Index(kinds, a.Level.Kind()) - slices.Index(kinds, b.Level.Kind())
	})
	part := page.PartOf(r, all, levelsPerPage, func(entry catalog.Entry) string {
		return entry.Name + " " + string(entry.Level.Kind())
	})
	var levels, samples []preview
	for _, entry := range part.Items {
		levels = append(levels, p.previewOf(r, entry, false))
	}
	for _, kind := range p.Games.Generated().Kinds() {
		sample, err := p.findPreview(r, sampleOf(string(kind)), false)
		if err != nil {
			return err
		}
		samples = append(samples, sample)
	}
	return r.Show(levelsPage, struct {
		Part            page.Part[catalog.Entry]
		Levels, Samples []preview
	}{part, levels, samples})
}

// askForTerms shows the form for the "level" in the query, or for generated levels of its "game".
func (p *pages) askForTerms(r *page.Request) error {
	assignments, err := p.School.Assignments(r.Context, r.Actor, r.Class)
	if err != nil {
		return err
	}
	form := struct {
		Game    string
		Preview preview
		// Size is zero unless the teacher may choose one.
		Size  games.Size
		Name  string
		Terms termsForm
	}{Game: r.Value("game")}

	level := r.Value("level")
	if form.Game != "" {
		game, err := p.Games.Generated().Find(games.Kind(form.Game))
		if err != nil {
			return page.NotFound("No game of that name can generate levels.")
		}
		if level = sampleOf(form.Game); game.Generator.MinSide < game.Generator.MaxSide {
			form.Size = game.Generator.DefaultSize
		}
	}
	if form.Preview, err = p.findPreview(r, level, false); finder.IsNoSuchLevel(err) {
		return errNoSuchLevel
	} else if err != nil {
		return err
	}
	form.Name = school.SuggestTaskName(cmp.Or(form.Game, form.Preview.Name), assignments)
	form.Terms = formFor(school.Assignment{Task: form.Name, Points: school.DefaultPoints, Late: school.DefaultLate})
	return r.Show(termsPage, form)
}

func (p *pages) assign(r *page.Request) error {
	request, err := readTerms(r, func(field string) bool { return r.Value(field) != "" || r.Checked(field) })
	if err != nil {
		return err
	}
	request.Level, request.Task, request.OnlyNew = r.Value("level"), r.Value("as"), true
	if r.Value("game") != "" {
		if err := readRecipe(r, &request); err != nil {
			return err
		}
	}
	r.Audit(request.Level, "--as", request.Task)
	if request.Task == "" {
		return page.InField("as", safe.Error("Give the assignment a name."))
	}
	assigned, err := p.School.Assign(r.Context, r.Actor, r.Class, request)
	if err != nil {
		return inItsField(err)
	}
	r.Audit(assigned.Summary())
	return r.Done(r.ClassURL("assignments"), page.WithRemarks(fmt.Sprintf("Assigned to %s: %s.", r.Class.Name, assigned.Summary()), assigned.Remarks()))
}

// readRecipe fills in the part of a request that says which levels are generated, and for whom.
func readRecipe(r *page.Request, request *school.AssignRequest) error {
	fields := numberReader{value: r.Value}
	rows, columns, count := fields.whole("rows"), fields.whole("columns"), cmp.Or(fields.whole("count"), new(0))
	request.Level = r.Value("game")
	if rows != nil || columns != nil { // one side alone gives a square
		request.Level += ":" + strconv.Itoa(*cmp.Or(rows, columns)) + "x" + strconv.Itoa(*cmp.Or(columns, rows))
	}
	switch r.Value("deal") {
	case "same":
		request.Level += ":random"
	case "fresh":
		request.Fresh = count
	case "program":
		request.Program = count
	default:
		request.Own = true
	}
	return fields.err
}
