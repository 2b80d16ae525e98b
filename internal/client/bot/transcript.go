package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"warren/internal/play/render"
)

// maxTranscript limits the frames that are saved of one game, in bytes. Each frame holds a whole
// map, so a program that goes round in circles would otherwise fill the disk.
const maxTranscript = 32 << 20

// withTranscripts returns a function that plays as play does, and saves each game in a folder.
// A game's .in file holds the frames and its .out file the program's lines, so that
// "PROGRAM < GAME.in" prints GAME.out again. Games are numbered on from those that are there already.
func withTranscripts(folder string, play playFunc) (playFunc, error) {
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return nil, fmt.Errorf("--transcript needs a folder: %w", err)
	}
	number, err := lastTranscript(folder)
	return func(ctx context.Context, level string, game Game) (Result, error) {
		recorded := &recordedGame{Game: game}
		result, err := play(ctx, level, recorded)
		if result.Status == Refused {
			return result, err
		}
		number++
		return result, errors.Join(err, recorded.save(folder, number))
	}, err
}

func lastTranscript(folder string) (last int, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		digits, _, _ := strings.Cut(entry.Name(), "-")
		if number, err := strconv.ParseUint(digits, 10, 30); err == nil {
			last = max(last, int(number))
		}
	}
	return last, err
}

// A recordedGame is a [Game] that keeps a copy of what passes through it.
type recordedGame struct {
	Game
	frames, moves []byte
	// full is true once the frames have reached maxTranscript. Nothing is copied after that.
	full bool
}

func (g *recordedGame) Read(p []byte) (int, error) {
	n, err := g.Game.Read(p)
	g.full = g.full || len(g.frames)+n > maxTranscript
	if !g.full {
		g.frames = append(g.frames, p[:n]...)
	}
	return n, err
}

func (g *recordedGame) Write(p []byte) (int, error) {
	if !g.full {
		g.moves = append(g.moves, p...)
	}
	return g.Game.Write(p)
}

// notForFileNames matches what a level's name may hold, but a file's had better not.
var notForFileNames = regexp.MustCompile(`[^A-Za-z0-9]+`)

func (g *recordedGame) save(folder string, number int) error {
	var first render.Frame
	_ = json.NewDecoder(bytes.NewReader(g.frames)).Decode(&first) // the game began, so its first line is a frame
	path := filepath.Join(folder, fmt.Sprintf("%03d-%.60s", number, notForFileNames.ReplaceAllString(first.Level, "-")))
	wholeLines := g.frames[:bytes.LastIndexByte(g.frames, '\n')+1]
	if err := errors.Join(os.WriteFile(path+".in", wholeLines, 0o600), os.WriteFile(path+".out", g.moves, 0o600)); err != nil {
		return fmt.Errorf("cannot save the transcript: %w", err)
	}
	if g.full {
		fmt.Fprintf(os.Stderr, "warren: %s.in holds only the first %d MiB of its game; --no-map makes frames smaller\n", path, maxTranscript>>20)
	}
	return nil
}
