package generate

// A theme is the text of a generated world. Only ways and warning may name a
// direction, because the other texts are reused all over the map.
type theme struct {
	barrier, opening, closing string
	death, start, victory     string
	ways, warning             string // formats for a list of directions
	scenes                    []string
}

var themes = []theme{
	{
		barrier: "Solid rock.",
		opening: "The tour of the old tin mine went on without you. Find the lift.",
		closing: "Somewhere in the dark, the water goes on dripping.",
		death:   "The rotten boards give way, and the shaft is very deep.",
		start:   "You are by the ore cart where you stopped to tie your lace.",
		victory: "The lift! You ring the bell and rise towards the daylight.",
		ways:    "Sound tunnel runs %s.",
		warning: "Beware: to the %s, only rotten boards cover the shafts.",
		scenes: []string{
			"Rusty rails curve through a puddle the colour of tea.",
			"A vein of quartz glitters in the light of your lamp.",
			"The roof dips so low that your helmet scrapes it.",
			"A miner's lunch tin sits on a ledge, a century late for lunch.",
			"Bats hang overhead like a row of small umbrellas.",
			"Pale mushrooms climb a pit prop in neat steps.",
			"Tally marks cover the wall. Somebody lost count at ninety.",
			"This cavern repeats your footsteps, a little out of time.",
		},
	},
	{
		barrier: "The reeds are too thick to part.",
		opening: "Fog has closed over the marsh. Find the ferry before the tide turns.",
		closing: "A curlew calls once, and the fog rolls on.",
		death:   "The bright moss is a lid on the bog, and down you go.",
		start:   "You stand by a signpost that has lost all its arms.",
		victory: "A lantern swings on the jetty. The ferry has waited for you!",
		ways:    "Firm ground leads %s.",
		warning: "Beware: to the %s, bright moss quivers over bottomless bog.",
		scenes: []string{
			"A heron looks you over and decides that you are not a fish.",
			"The ribs of an old punt stick out of the grass.",
			"One boot stands upright in the mud, with nobody in it.",
			"A willow drips down the back of your neck.",
			"The frogs fall silent as you pass, then discuss you.",
			"Eel traps are stacked against a tumbled hut.",
			"Cobwebs hang between the rushes, heavy with beads of fog.",
			"A sheep stands on a hummock, as lost as you are.",
		},
	},
	{
		barrier: "A sealed bulkhead.",
		opening: "You have overslept on a space station, and everyone has left. Find the shuttle.",
		closing: "The station turns slowly on, into the planet's shadow.",
		death:   "The hatch opens on nothing but stars, and out you tumble.",
		start:   "Your sleeping pod stands open. Its alarm is still ringing.",
		victory: "The last shuttle is still in its dock. You strap in and head for home!",
		ways:    "Green lamps mark safe passage %s.",
		warning: "Beware: to the %s, red lamps flash over a breached hull.",
		scenes: []string{
			"Tomato plants have taken over this laboratory.",
			"A cleaning robot polishes the same tile, again and again.",
			"A ball of cold coffee drifts past your ear.",
			"Through a porthole you watch a storm the size of a country.",
			"Empty spacesuits hang in a row, waving gently.",
			"A game of magnetic chess has been left one move from mate.",
			"Pipes knock and gurgle behind the panels.",
			"A screen asks you to rate your evacuation out of five.",
		},
	},
}
