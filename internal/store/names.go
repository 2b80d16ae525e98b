package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"
)

// ErrNameTaken is returned for a player name that is the same as another player's or looks like
// it, and for a class name that is already in use.
var ErrNameTaken = errors.New("the name is taken")

// A Name is a player's name, with two keys for detecting names that look alike. The keys
// stand for how the name looks in upper case and in lower case. Two names that share either
// key count as the same name, unless DiffersFrom says otherwise.
type Name struct {
	Text               string
	UpperKey, LowerKey string
	// DiffersFrom, if it is not nil, reports whether this name may be stored beside another that shares a key.
	DiffersFrom func(other string) bool
}

// keyEndings keep the stored keys unique when names share them. A name's keys are stored with the
// first ending that is free, so the number of endings is the most names that can share a key.
var keyEndings = []string{"", "#2", "#3", "#4"}

// FitsBeside reports whether the name can be stored, given all the names that share a key with it.
func (n Name) FitsBeside(others []string) bool {
	return len(others) < len(keyEndings) && !slices.ContainsFunc(others, func(other string) bool { return n.DiffersFrom == nil || !n.DiffersFrom(other) })
}

// sharingAKey returns a condition on the players table, and its parameters.
func (n Name) sharingAKey() (condition string, args []any) {
	for _, ending := range keyEndings {
		args = append(args, n.UpperKey+ending, n.LowerKey+ending)
	}
	return `(upper_key IN ($1, $3, $5, $7) OR lower_key IN ($2, $4, $6, $8))`, args
}

func scanPlayer(rows *sql.Rows, p *Player) error { return rows.Scan(&p.ID, &p.Name, &p.PassHash) }

// PlayersLike returns the players whose names share a key with a name.
func (s *Store) PlayersLike(ctx context.Context, name Name) ([]Player, error) {
	condition, args := name.sharingAKey()
	rows, err := s.readers.QueryContext(ctx, `SELECT id, name, pass_hash FROM players WHERE `+condition+` ORDER BY upper_key = $1 DESC, upper_key`, args...)
	return scanAll(rows, err, scanPlayer)
}

// PlayersSpelledWith returns up to 1,000 players whose lower key is the given one, with or without a few more
// characters between its own. A key holds accents as separate characters, so that includes every accented form.
func (s *Store) PlayersSpelledWith(ctx context.Context, lowerKey string) ([]Player, error) {
	pattern := strings.Join(strings.Split(lowerKey, ""), "%") + "%"
	rows, err := s.readers.QueryContext(ctx, `SELECT id, name, pass_hash FROM players WHERE LENGTH(lower_key) <= $2 AND lower_key LIKE $1 LIMIT 1000`,
		pattern, 3*utf8.RuneCountInString(lowerKey))
	return scanAll(rows, err, scanPlayer)
}

// storedName returns a name with the keys under which a player can store it, or [ErrNameTaken].
func (tx *transaction) storedName(playerID string, name Name) (Name, error) {
	condition, args := name.sharingAKey()
	rows, err := tx.query(`SELECT name, upper_key, lower_key FROM players WHERE `+condition+` AND id <> $9`, append(args, playerID)...)
	others, err := scanAll(rows, err, func(rows *sql.Rows, n *Name) error { return rows.Scan(&n.Text, &n.UpperKey, &n.LowerKey) })
	if err != nil {
		return Name{}, err
	}
	texts := make([]string, len(others))
	for i, other := range others {
		texts[i] = other.Text
	}
	for _, ending := range keyEndings {
		keyed := Name{Text: name.Text, UpperKey: name.UpperKey + ending, LowerKey: name.LowerKey + ending}
		inUse := slices.ContainsFunc(others, func(other Name) bool { return other.UpperKey == keyed.UpperKey || other.LowerKey == keyed.LowerKey })
		if !inUse && name.FitsBeside(texts) {
			return keyed, nil
		}
	}
	return Name{}, ErrNameTaken
}
