package catalog

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"warren/games"
	"warren/internal/play/generate"
	"warren/internal/text/safe"
)

const (
	dailyName  = "daily"
	randomName = "random"
)

// The first group of gameAndRest and of gameAndSize is looked up in the table.
var (
	gameAndRest = regexp.MustCompile(`^([^:]+):.*$`)
	gameAndSize = regexp.MustCompile(`^([^:]+)(?::\d+[x×]\d+)?$`)
	sizeAndSeed = regexp.MustCompile(`^(?:(\d{1,9})[x×](\d{1,9}):)?(\d+|` + randomName + `)$`)
)

// IsRecipe reports whether name is a game that can be generated, with or without
// a size but with no seed, such as "maze" or "maze:21x21". Letter case does not
// matter. Appending ":SEED" to such a name makes it the name of a level.
func (t Games) IsRecipe(name string) bool {
	match := gameAndSize.FindStringSubmatch(strings.ToLower(name))
	return match != nil && t.canGenerate(games.Kind(match[1]))
}

func (t Games) canGenerate(kind games.Kind) bool {
	_, found := t.first(func(g Game) bool { return g.Kind == kind && g.Generator != nil })
	return found
}

// isGeneratedName reports whether a folded name asks for a generated level. The
// size and seed in the name may still be malformed.
func (t Games) isGeneratedName(name string) bool {
	if name == dailyName || name == randomName {
		return true
	}
	match := gameAndRest.FindStringSubmatch(name)
	return match != nil && t.canGenerate(games.Kind(match[1]))
}

// lookUpGenerated matches a name that [Games.isGeneratedName] accepts.
func (l *Library) lookUpGenerated(name string, kind games.Kind) (Found, error) {
	game, err := l.table.gameToGenerate(name, kind)
	if err != nil {
		return Found{}, err
	}
	recipe, err := l.parseRecipe(game, name)
	if err != nil {
		return Found{}, err
	}
	random := strings.HasSuffix(name, randomName)
	if name != dailyName {
		name = game.Generator.Name(recipe)
	}
	if kind != "" && kind != game.Kind {
		return Found{}, wrongGameError(name, game.Kind, kind)
	}
	return Found{entry: Entry{Name: name}, library: l, game: game, recipe: recipe, random: random}, nil
}

// gameToGenerate returns the game that a generated name asks for. The wanted
// kind, which may be empty, matters only to the name "random".
func (t Games) gameToGenerate(name string, wanted games.Kind) (Game, error) {
	if prefix, _, found := strings.Cut(name, ":"); found {
		return t.Find(games.Kind(prefix))
	}
	if name == randomName && wanted != "" {
		game, err := t.Find(wanted)
		if err == nil && game.Generator == nil {
			err = safe.Errorf("A %s cannot be generated. Give the name of one.", wanted)
		}
		return game, err
	}
	game, found := t.Daily()
	if !found {
		return Game{}, safe.Errorf("There is no %s level.", name)
	}
	return game, nil
}

// parseRecipe works out the size and seed that a generated name asks for.
func (l *Library) parseRecipe(game Game, name string) (generate.Recipe, error) {
	recipe := generate.Recipe{Kind: game.Kind, Size: game.Generator.DefaultSize, Seed: generate.RandomSeed()}
	switch name {
	case dailyName:
		recipe.Seed = dailySeed(game.Kind, l.dailySecret, time.Now())
		return recipe, nil
	case randomName:
		return recipe, nil
	}
	_, rest, _ := strings.Cut(name, ":")
	match := sizeAndSeed.FindStringSubmatch(rest)
	if match == nil {
		return generate.Recipe{}, safe.Errorf("Name a generated %[1]s with a whole number, as %[1]s:7, or with a size too, as %[1]s:10x10:7.", game.Kind)
	}
	rows, columns, seed := match[1], match[2], match[3]
	if seed != randomName {
		var err error
		if recipe.Seed, err = strconv.ParseUint(seed, 10, 64); err != nil {
			return generate.Recipe{}, safe.Errorf("A seed is at most %d.", uint64(math.MaxUint64))
		}
	}
	if rows != "" {
		// Atoi cannot fail, because the pattern allows at most nine digits.
		recipe.Size.Rows, _ = strconv.Atoi(rows)
		recipe.Size.Columns, _ = strconv.Atoi(columns)
	}
	return recipe, nil
}

func dailySeed(kind games.Kind, secret []byte, now time.Time) uint64 {
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte("daily " + string(kind) + " " + now.Format(time.DateOnly)))
	return binary.BigEndian.Uint64(mac.Sum(nil))
}
