package mazes

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"warren/games"
	"warren/games/manhunt"
	"warren/games/maze"
	"warren/games/world"
	"warren/internal/play/generate"
)

const (
	dailyName  = "daily"
	randomName = "random"
)

var (
	generatedName = regexp.MustCompile(`^(maze|manhunt|world):(.*)$`)
	sizeAndSeed   = regexp.MustCompile(`^(?:(\d{1,9})[x×](\d{1,9}):)?(\d+|` + randomName + `)$`)
)

// isGenerated reports whether a folded name asks for a generated level, rightly
// spelled or not.
func isGenerated(name string) bool {
	return name == dailyName || name == randomName || generatedName.MatchString(name)
}

// generated makes the level for a name that [isGenerated].
func (l *Library) generated(name string, kind games.Kind) (Entry, error) {
	recipe, err := l.recipe(name, kind)
	if err != nil {
		return Entry{}, err
	}
	if name != dailyName {
		name = recipe.Name()
	}
	if kind != "" && kind != recipe.Kind {
		return Entry{}, wrongGame(name, recipe.Kind, kind)
	}
	if entry, known := l.recent.Get(recipe); known {
		entry.Name = name
		return entry, nil
	}
	files, err := recipe.Files()
	if err != nil {
		return Entry{}, sentenceError(fmt.Sprintf("There is no %s: %v.", name, err))
	}
	level, err := parseGenerated(recipe.Kind, files)
	if err != nil {
		return Entry{}, err
	}
	entry := NewEntry(name, level)
	l.recent.Add(recipe, entry)
	return entry, nil
}

func newRecent() *lru.Cache[generate.Recipe, Entry] {
	const levels = 32
	cache, _ := lru.New[generate.Recipe, Entry](levels) // fails only for a size below 1
	return cache
}

func (l *Library) recipe(name string, kind games.Kind) (generate.Recipe, error) {
	switch name {
	case dailyName:
		return generate.New(games.Maze, dailySeed(l.dailySecret, time.Now())), nil
	case randomName:
		if kind == "" {
			kind = games.Maze
		}
		return generate.New(kind, generate.RandomSeed()), nil
	}
	game, rest, _ := strings.Cut(name, ":")
	parts := sizeAndSeed.FindStringSubmatch(rest)
	if parts == nil {
		return generate.Recipe{}, sentenceError(fmt.Sprintf("Name a generated %[1]s with a whole number, as %[1]s:7, or with a size too, as %[1]s:10x10:7.", game))
	}
	rows, columns, seed := parts[1], parts[2], parts[3]
	recipe := generate.New(games.Kind(game), generate.RandomSeed())
	if seed != randomName {
		var err error
		if recipe.Seed, err = strconv.ParseUint(seed, 10, 64); err != nil {
			return generate.Recipe{}, sentenceError(fmt.Sprintf("A seed is at most %d.", uint64(math.MaxUint64)))
		}
	}
	if rows != "" {
		recipe.Size.Rows, _ = strconv.Atoi(rows) // the pattern allows only what fits
		recipe.Size.Columns, _ = strconv.Atoi(columns)
	}
	return recipe, nil
}

func dailySeed(secret []byte, now time.Time) uint64 {
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte("daily maze " + now.Format(time.DateOnly)))
	return binary.BigEndian.Uint64(mac.Sum(nil))
}

func parseGenerated(kind games.Kind, files []games.File) (level games.Level, err error) {
	switch kind {
	case games.Maze:
		level, _, err = maze.Parse(files[0])
	case games.Manhunt:
		level, _, err = manhunt.Parse(files[0])
	case games.World:
		level, _, err = world.Parse(world.Files{Grid: files[0], Text: files[1]})
	}
	return level, err
}
