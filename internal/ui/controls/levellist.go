package controls

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warren/games"
	"warren/internal/play/catalog"
	"warren/internal/text/styled"
)

// LevelsOfKind lists the levels of one game, or of all games if kind is empty. A level's
// place in this list is the number that chooses it.
func LevelsOfKind(ctx context.Context, levels Levels, kind games.Kind) []catalog.Entry {
	all := levels.Levels(ctx)
	if kind == "" {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(e catalog.Entry) bool { return e.Level.Kind() != kind })
}

// A ListedLevel is a level as a list shows it to one player.
type ListedLevel struct {
	catalog.Entry
	catalog.About
	// Number is its place among the entries that were given, from 1.
	Number int
	// Best is the moves in the player's best win, or 0 if they have none.
	Best int
}

// ListLevels describes entries for a player, in the same order.
func ListLevels(ctx context.Context, levels Levels, table catalog.Games, entries []catalog.Entry) []ListedLevel {
	solved, listed := levels.Solved(ctx), make([]ListedLevel, len(entries))
	for i, entry := range entries {
		listed[i] = ListedLevel{Entry: entry, About: table.About(entry), Number: i + 1, Best: solved[entry.Hash]}
	}
	return listed
}

// EasiestFirst sorts a list of levels by difficulty. Each keeps its number.
func EasiestFirst(listed []ListedLevel) []ListedLevel {
	slices.SortStableFunc(listed, func(a, b ListedLevel) int { return cmp.Compare(a.Difficulty, b.Difficulty) })
	return listed
}

// A LevelTable says which columns a table of levels has besides the name, the difficulty,
// the player's best win and the description.
type LevelTable struct {
	Numbers, Games bool
	// Heading adds a first row that names the columns.
	Heading bool
	// Width is that of the window, or 0 if there is none. Descriptions are shortened to fit it.
	Width int
	// Choose returns the line that tapping a level enters.
	Choose func(ListedLevel) string
}

const (
	// A description is left out if it would have fewer columns than minDescription, and never has more than maxDescription.
	minDescription, maxDescription = 10, 60
	// narrowTable is the width below which a table leaves out the games.
	narrowTable = 50
)

// Draw returns a row for each level.
func (t LevelTable) Draw(listed []ListedLevel) []styled.Line {
	if t.Width == styled.Flowing {
		return t.offers(listed)
	}
	var rows []styled.Line
	var descriptions []string
	anySolved := slices.ContainsFunc(listed, func(level ListedLevel) bool { return level.Best > 0 })
	add := func(number, name, game, difficulty, solved, description string) {
		row := styled.Text(styled.Key, name)
		if t.Numbers {
			row = styled.Textf(styled.Key, "%3s", number).And(styled.Normal, name)
		}
		if t.Games && (t.Width == 0 || t.Width >= narrowTable) {
			row = row.And(styled.Normal, game)
		}
		if row = row.And(styled.Quiet, difficulty); anySolved {
			row = row.And(styled.Good, solved)
		}
		// The last cell makes the table pad the ones before it. The description then takes its place.
		rows, descriptions = append(rows, row.And(styled.Normal, " ")), append(descriptions, description)
	}
	if t.Heading {
		add("", "Level", "Game", "Difficulty", "", "About")
		for i := range rows[0] {
			rows[0][i].Role = styled.Title
		}
	}
	for _, level := range listed {
		add(strconv.Itoa(level.Number), level.Name, string(level.Level.Kind()), level.Difficulty.String(), level.solved(), level.Description)
	}
	rows = styled.Table(rows)
	for i, row := range rows {
		row = styled.WithoutMarks(row)
		row = row[:len(row)-1]
		space := maxDescription
		if t.Width > 0 {
			space = min(space, t.Width-row.Width())
		}
		if space >= minDescription {
			row = row.And(styled.Normal, styled.Shorten(descriptions[i], space))
		} else {
			row[len(row)-1].Text = strings.TrimRight(row[len(row)-1].Text, " ")
		}
		rows[i] = row
	}
	return rows
}

// offers returns rows that can be tapped, and that need no heading and no shortening.
func (t LevelTable) offers(listed []ListedLevel) []styled.Line {
	rows := make([]styled.Line, len(listed))
	for i, level := range listed {
		var row styled.Line
		if t.Numbers {
			row = styled.Text(styled.Key, strconv.Itoa(level.Number))
		}
		about := level.Difficulty.String()
		if t.Games {
			about += " " + string(level.Level.Kind())
		}
		rows[i] = row.And(styled.Title, level.Name).And(styled.Hint, about).And(styled.Good, level.solved()).
			And(styled.Normal, level.Description).Offering(t.Choose(level))
	}
	return styled.Table(rows)
}

// solved gives the player's best win, and how many moves it was over the shortest.
func (l ListedLevel) solved() string {
	switch {
	case l.Best == 0:
		return ""
	case l.Best > l.Shortest:
		return fmt.Sprintf("solved, %d over", l.Best-l.Shortest)
	}
	return "solved, perfect"
}
