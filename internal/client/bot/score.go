package bot

import (
	"context"
	"slices"

	"warren/internal/client/local"
	"warren/internal/play/catalog"
	"warren/internal/play/grading"
)

// withScore adds the par and the score that a grader would give, if the game was on a level
// that player generates. Other levels are never graded, and so have no par.
func (r Result) withScore(ctx context.Context, player local.Player, fog bool) Result {
	entry, err := player.FindLevel(ctx, r.Level, "")
	isEntry := func(written catalog.Entry) bool { return written.Name == entry.Name }
	if err != nil || slices.ContainsFunc(player.Levels(ctx), isEntry) {
		return r
	}
	r.Par, r.Score = grading.Par(entry, fog), new(0.0)
	if r.Won && r.answers <= grading.MaxMoves(entry) {
		*r.Score = grading.Score(r.Moves, r.Par)
	}
	return r
}

// meanScore returns the mean of the games' scores, and the number of games that have one.
func (r Report) meanScore() (mean float64, scored int) {
	var total float64
	for _, result := range r {
		if result.Score != nil {
			total += *result.Score
			scored++
		}
	}
	return total / float64(max(scored, 1)), scored
}
