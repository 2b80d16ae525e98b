package leveltool

import (
	"fmt"
	"strings"

	"warren/games"
	"warren/internal/text/styled"
)

// HelpVars returns the parts of the generate command's flags that depend on the
// table of games, as variables for the flag parser:
//
//	generate_games         the games that can be generated, separated by commas
//	generate_games_help    the same, as "a, b or c"
//	generate_printed       those whose levels are one file, as "a, b or c"
//	generate_saved         those whose levels are several files, likewise
//	generate_rows_help     the limits and defaults for rows
//	generate_columns_help  how those for columns differ
//	generate_style_help    each game's styles
func (t Tool) HelpVars() map[string]string {
	var all, printed, saved, rows, styles []string
	columns := []string{"Likewise."}
	for _, game := range t.Games.Generated() {
		kind, g := string(game.Kind), game.Generator
		all = append(all, kind)
		if game.MultiFile() {
			saved = append(saved, kind)
		} else {
			printed = append(printed, kind)
		}
		if g.MinSide < g.MaxSide {
			subject := "a " + kind
			if len(rows) == 0 {
				subject = "A " + kind + " has"
			}
			rows = append(rows, fmt.Sprintf("%s at least %d and usually %d", subject, g.MinSide, g.DefaultSize.Rows))
		}
		if g.DefaultSize.Columns != g.DefaultSize.Rows {
			columns = append(columns, fmt.Sprintf("A %s usually has %d.", kind, g.DefaultSize.Columns))
		}
		if len(g.Styles) > 0 {
			styles = append(styles, fmt.Sprintf("Of a %s: %s.", kind, g.StyleHelp))
		}
	}
	return map[string]string{
		"generate_games":        strings.Join(all, ","),
		"generate_games_help":   styled.List(all, "or"),
		"generate_printed":      styled.List(printed, "or"),
		"generate_saved":        styled.List(saved, "or"),
		"generate_rows_help":    fmt.Sprintf("Up to %d. %s.", games.MaxSide, strings.Join(rows, "; ")),
		"generate_columns_help": strings.Join(columns, " "),
		"generate_style_help":   strings.Join(styles, " "),
	}
}
