package games

// ViewOptions choose among the views of a state. The zero value shows all that
// the rules let a player see.
type ViewOptions struct {
	// Fog hides the cells of a maze that the player has not stood beside.
	Fog bool
}

// A View is what a player may know of a state. Every screen is a rendering of
// one, so what is not here cannot leak.
type View struct {
	Status Status
	Moves  int
	// A game on a grid has a Position and a Board. A graph world has neither,
	// and has a Place, which is its node's number.
	Position Point
	Place    int
	// Exits are the moves that would not be refused, in the order of
	// [Directions]. A finished game has none.
	Exits []Direction
	// Tried are the exits that lead to a place already visited.
	Tried []Direction
	Board Board
	// Hint is where a manhunt goes on after a search that missed.
	Hint Direction
	// Message is what there is to read here, such as a world's description.
	// Its paragraphs are parted by blank lines.
	Message string
	// Inventory is set in a world that has items.
	Inventory *Inventory
}

// An Inventory is the items that lie where the player is, and those they carry.
type Inventory struct {
	Here, Carried []Item
	// Points are those of the carried items.
	Points int
}

// An Item is something to take.
type Item struct {
	Letter string
	// Text is the line that shows it, where it lies or as it is carried.
	Text string
}

// Status tells whether a game is over, and how.
type Status string

// A game is Playing until it is Won or Lost.
const (
	Playing Status = "playing"
	Won     Status = "won"
	Lost    Status = "lost"
)

// A Board is the map as the player sees it. It is read a cell at a time, so
// that a window onto a large level costs no more than the window.
type Board interface {
	Size() Size
	// At takes a point within Size.
	At(Point) Cell
}

// A Cell is one place on a board, as the character that shows it.
type Cell byte

// The cells of all boards.
const (
	Wall         Cell = 'X'
	Floor        Cell = ' '
	Exit         Cell = 'E'
	Player       Cell = 'P'
	Trail        Cell = '.'
	Unseen       Cell = '?'
	Investigator Cell = 'I'
	Unsearched   Cell = '_'
	Searched     Cell = '*'
	Target       Cell = 'T'
)

// Rows spells a board out, a string a row.
func Rows(b Board) []string {
	size := b.Size()
	rows := make([]string, size.Rows)
	cells := make([]byte, size.Columns)
	for row := range rows {
		for column := range cells {
			cells[column] = byte(b.At(Point{row, column}))
		}
		rows[row] = string(cells)
	}
	return rows
}
