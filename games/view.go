package games

// ViewOptions choose among the views of a state. The zero value shows all that
// the rules let a player see.
type ViewOptions struct {
	// Fog hides the cells of a maze that the player has not stood beside.
	Fog bool
}

// A View is what a player may know of a state. Every screen is drawn from a View,
// so a screen cannot reveal anything that the View leaves out.
type View struct {
	Status Status
	Moves  int
	// A game on a grid sets Position and Board. A graph world sets neither, and
	// sets Place to the number of the player's node.
	Position Point
	Place    int
	// Exits are the moves that would not be refused, in the order of
	// [Directions]. A finished game has none.
	Exits []Direction
	// Tried are the exits that lead to a place already visited.
	Tried []Direction
	Board Board
	// Hint is the direction to search next in a manhunt, after a search that missed.
	Hint Direction
	// Message is the text to show here, such as a world's description of a place.
	// Blank lines separate its paragraphs.
	Message string
	// Inventory is set in a world that has items.
	Inventory *Inventory
	// Scenery holds what a story lets the player examine here, but not take. It has no letters.
	Scenery []Item
	// ThinWalls is true in a maze whose walls stand between its cells. Its Board has a row
	// and a column for each line of walls too, so the player stands only at odd rows and
	// columns, and a move changes Position by two.
	ThinWalls bool
}

// An Inventory lists the items at the player's place, and the items they carry.
type Inventory struct {
	Here, Carried []Item
	// Points is the total value of the carried items.
	Points int
}

// An Item is something that a player can take and drop.
type Item struct {
	Letter string
	// Text describes the item, either as it lies on the ground or as it is carried.
	Text string
	// Name is what a story calls the item, with no article, as in "rusty key". Detail is what
	// examining it shows. Both are empty in a world that is not a story.
	Name, Detail string
}

// Status tells whether a game is over, and how.
type Status string

// A game is Playing until it is Won or Lost.
const (
	Playing Status = "playing"
	Won     Status = "won"
	Lost    Status = "lost"
)

// A Board is the map as the player sees it. It is read one cell at a time, so
// drawing part of a large level costs only as much as that part.
type Board interface {
	Size() Size
	// At returns the cell at a point, which must be within Size.
	At(Point) Cell
}

// A Cell is one square of a board. Its value is the character that shows it.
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

// Rows returns a board as text, with one string for each row.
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
