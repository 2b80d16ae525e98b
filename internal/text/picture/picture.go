// Package picture describes a board for a browser to paint, and works out what a browser must be
// sent to keep its copy up to date. It knows no game: a cell is just the character that a
// terminal would show.
package picture

// A Point is a row and a column, counted from 0 at the top left.
type Point [2]int

// A Picture is a board, and the scene on it.
type Picture struct {
	Rows, Columns int
	// Cell returns the character at a point of the board. It is called only for the cells that
	// are needed, so a move on a large board costs no more than a move on a middling one.
	Cell func(Point) byte
	Scene
}

// A Scene is all of a picture but its cells.
type Scene struct {
	// Label says what the picture shows, for someone who cannot see it.
	Label string `json:"label"`
	// Focus is the point to keep in sight if the board is too large to show whole.
	Focus   Point    `json:"focus"`
	Figures []Figure `json:"figures,omitempty"`
	// Hint is "n", "e", "s" or "w", for an arrow that points that way from Focus.
	Hint string `json:"hint,omitzero"`
	// Seamless joins the cells up, where they would otherwise be tiles. ThinWalls makes every
	// other row and column narrow, starting with the first. Axes numbers them as X and Y.
	Seamless  bool `json:"seamless,omitzero"`
	ThinWalls bool `json:"thinWalls,omitzero"`
	Axes      bool `json:"axes,omitzero"`
	// Inset is true if the text matters more than the picture, as a story does more than its map.
	Inset bool `json:"inset,omitzero"`
	// Steered is true if the arrow keys move the main figure.
	Steered bool `json:"steered,omitzero"`
	// Final is true if the picture shows how a game ended.
	Final bool `json:"final,omitzero"`
}

// A Figure is someone on the board.
type Figure struct {
	// Seat tells the figure from the others as it moves, and chooses its colour.
	Seat int    `json:"seat"`
	Name string `json:"name,omitzero"`
	At   Point  `json:"at"`
	// Main is true for the player whose view this is.
	Main bool `json:"main,omitzero"`
	// Target is true for whoever is hunted.
	Target bool `json:"target,omitzero"`
	Won    bool `json:"won,omitzero"`
}
