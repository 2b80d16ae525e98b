package school

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"warren/games"
	"warren/internal/app/access"
	"warren/internal/app/presence"
	"warren/internal/play/grading"
	"warren/internal/store"
	"warren/internal/text/safe"
	"warren/internal/text/styled"
)

// This file is the server's side of grading: it gives out work, and scores the reports that come back.

// GradingWork returns the levels of a program assignment, and the hand-ins that [Service.ClassHandIns] lists.
func (s *Service) GradingWork(ctx context.Context, actor access.Actor, class Class, task string) (grading.Work, error) {
	a, err := s.findProgramAssignment(ctx, actor, class, task)
	if err != nil {
		return grading.Work{}, err
	}
	practice, hidden, err := s.programLevels(ctx, a)
	if err != nil {
		return grading.Work{}, err
	}
	current, err := s.currentHandIns(ctx, classAssignment{a, class.Name})
	work := grading.Work{Terms: gradingTerms(a), Fog: a.Fog, Hidden: levelsForGrader(hidden), Practice: levelsForGrader(practice), HandIns: []grading.HandIn{}}
	for _, h := range current {
		work.HandIns = append(work.HandIns, grading.HandIn{ID: h.ID, Player: h.Player, Version: h.Version, Time: h.Time, Counts: h.Counts, Graded: h.Points != nil})
	}
	return work, err
}

func levelsForGrader(levels []parLevel) (list []grading.Level) {
	for _, level := range levels {
		list = append(list, grading.Level{Name: level.entry.Name, Hash: level.entry.Hash, MaxMoves: grading.MaxMoves(level.entry)})
	}
	return list
}

// Report replays and scores a grader's report on a hand-in, in place of any earlier one, and tells the student.
func (s *Service) Report(ctx context.Context, actor access.Actor, handInID string, report grading.Report) (grading.Receipt, error) {
	h, a, err := s.findHandIn(ctx, actor, handInID)
	if err != nil {
		return grading.Receipt{}, err
	}
	if report.Terms != gradingTerms(a) {
		return grading.Receipt{}, safe.Errorf("The levels or the fog of %s have changed since that was graded. Grade it again.", a.Task)
	}
	details := store.GradingDetails{BuildOutput: storableOutput(report.BuildOutput)}
	if report.Built {
		if details.Games, err = s.replayReport(ctx, a, report); err != nil {
			return grading.Receipt{}, err
		}
	}
	earlier := h.Grading
	h.Grading = store.Grading{Terms: report.Terms, Time: time.Now(), Built: report.Built}
	for _, game := range details.Games {
		if game.Hidden && isWin(game) {
			h.Grading.Won++
			h.Grading.Share += game.Score / float64(a.Program)
		}
	}
	if err := s.store.SaveGrading(ctx, h.ID, h.Grading, details); errors.Is(err, store.ErrNotFound) {
		return grading.Receipt{}, errNoHandIn
	} else if err != nil {
		return grading.Receipt{}, err
	}
	return s.announceGrading(ctx, a, h, earlier)
}

// announceGrading reads a saved grading back, so that its points are exactly those of the mark.
// It tells the student unless the hand-in had the same result before.
func (s *Service) announceGrading(ctx context.Context, a store.Assignment, h store.HandIn, earlier store.Grading) (grading.Receipt, error) {
	basis, err := s.store.MarkBasis(ctx, a, h.PlayerID)
	if err != nil {
		return grading.Receipt{}, err
	}
	if h, err = s.store.HandIn(ctx, h.ID); err != nil {
		return grading.Receipt{}, err
	}
	receipt := grading.Receipt{Won: h.Grading.Won, Points: pointsFor(a, dueWith(a, basis.Extension), h), OutOf: a.Points}
	if earlier.Time = h.Grading.Time; earlier != h.Grading && isOpen(a) {
		s.presence.Send(ctx, presence.Order{Kind: presence.Tell, PlayerIDs: []string{h.PlayerID}, ClassID: a.ClassID, Text: fmt.Sprintf(
			"Version %d of your program for %s has been graded: %s of %s. Type handins to see more.",
			h.Version, a.Task, FormatPoints(receipt.Points), FormatPoints(a.Points))})
	}
	return receipt, nil
}

func isWin(game store.GradedGame) bool { return game.Status == games.Won && game.Failure == "" }

// replayReport plays each of a report's games again, the practice levels first. Each takes a turn of its own in the queue.
func (s *Service) replayReport(ctx context.Context, a store.Assignment, report grading.Report) (played []store.GradedGame, err error) {
	practice, hidden, err := s.programLevels(ctx, a)
	if err != nil {
		return nil, err
	}
	if len(report.Practice) != len(practice) || len(report.Hidden) != len(hidden) {
		return nil, safe.Errorf("The report must have %d hidden and %d practice games.", len(hidden), len(practice))
	}
	levels := slices.Concat(practice, hidden)
	for i, reported := range slices.Concat(report.Practice, report.Hidden) {
		var game store.GradedGame
		if err := s.programs.replaying.Do(ctx, func() (err error) {
			game, err = replayGame(levels[i], a.Fog, reported)
			return err
		}); err != nil {
			return nil, err
		}
		if game.Number, game.Hidden = i+1, i >= len(practice); game.Hidden {
			game.Number -= len(practice)
		}
		played = append(played, game)
	}
	return played, nil
}

// replayGame trusts only the lines of a reported game, and a failure, which can only lower its score.
func replayGame(level parLevel, fog bool, reported grading.Game) (store.GradedGame, error) {
	if !reported.Failure.IsKnown() {
		return store.GradedGame{}, safe.Errorf("The report has a failure, %q, that this server does not know. Use the same release of Warren for both.",
			styled.Shorten(string(reported.Failure), 40))
	}
	record, err := grading.Replay(level.entry, fog, reported.Lines)
	if err != nil {
		return store.GradedGame{}, err
	}
	game := store.GradedGame{Record: record, Par: level.par, Failure: reported.Failure, Problem: storableOutput(reported.Problem), Output: storableOutput(reported.Output)}
	game.Elapsed = time.Duration(min(max(reported.Seconds, 0), (24*time.Hour).Seconds()) * float64(time.Second))
	if game.Failure == "" && game.Status == games.Playing {
		game.Failure = grading.EndedEarly
	}
	if isWin(game) {
		game.Score = grading.Score(game.Moves, level.par)
	}
	return game, nil
}

// storableOutput cuts a program's output to its limit, and removes the bytes that PostgreSQL refuses in text.
func storableOutput(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text[:min(len(text), grading.MaxOutput)], "\x00", ""), "?")
}
