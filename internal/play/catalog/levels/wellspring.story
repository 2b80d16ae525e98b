Bring the Water Back to a Desert Town

The well at Kesh has never failed in a thousand years, and nine days
ago it failed. At dawn the town will load its camels and leave. You
have one afternoon and one night to find out where the water went.
Look closely at things. The people who built this place left word.

# Square
Empty jars stand in a queue across the square. The well is to the
south, with a worn carving on its rim. A lane climbs north, the bazaar
is east, and the town gate west.
north: Lane
east: Bazaar
south: Well Shaft
west: Town Gate
scenery: jars, jar, queue: Their owners have gone home to pack, but
  nobody likes to lose their place.
scenery: well: The bucket went down on the ninth day, and took the
  whole line with it. You drop a pebble, and count to four.
scenery: carving, rim: A woman stands beside a heron. She holds a
  wheel in one hand, and a fish in the other.

# Lane
The houses lean together to share their shade. Your grandmother's door
is west, and the school east. The lane goes up to a tower in the
north, and down to the square in the south.
north: Tower
east: School
south: Square
west: Grandmother's Yard
scenery: houses, house, shade: The doors have been taken off, to go on
  the camels. Wood is harder to come by than houses.
scenery: tower: At the top you can see the bell, and something long
  hanging from it.

# Grandmother's Yard
Your grandmother sits under her dead vine, refusing to pack. She is
shelling beans, and singing the old skipping song. The lane is east.
east: Lane
item: silver thimble, 3 points: "For luck," she says. "And I shall
  want it back, here, tomorrow."
lying: She has put out her silver thimble for you.
scenery: grandmother, granny: "Nahid built the water, and took the
  handle to her grave," she says. "It is not a saying. Go and look."
scenery: song: "Dig where the heron looks, show the sun the door. Play
  for the one in the hood, and don't take any more."
scenery: vine, beans: You scratch the bark. It is still green
  underneath.

# School
The benches are stacked, but the master has not had the heart to take
down his map. One book is left on the shelf. The lane is west.
west: Lane
item: reed pen, 2 points: It has been chewed by every child in Kesh.
lying: A reed pen lies in the dust.
scenery: map: It is so old that it shows a lake to the west, with a
  ferry on its north shore. A dotted line runs east from the well.
scenery: book, shelf: "Nahid made a gate below the town, which falls
  shut when the earth shakes. It can be wound up again."
scenery: benches, bench: They fell over by themselves, nine days ago.

# Tower
The stair to the bell loft starts well above your head, on the north
wall. The rest of it is lying about the floor. The lane is south.
north: Bell Loft
south: Lane
scenery: stair, floor, stones: The breaks are fresh. It came down on
  the night that the well stopped.
scenery: wall: It is too smooth to climb. The gap is about as high as
  a melon grower's roof.

# Bell Loft
needs: ladder: You jump for the lowest step, and miss it by twice your
  own height. Somebody in Kesh must have a way of getting on a roof.
opens: You prop the ladder under the broken stair. At the top you kick
  down enough loose stones to make a ramp for next time.
The bell hangs in the hot wind, humming to itself. From the window you
can see the whole desert. The way down is south.
south: Tower
item: rope, 2 points: It is as long as the tower is tall, and the
  tower was built from what came out of the well.
lying: The rope has slipped from the bell, and lies in coils.
scenery: bell: Round the lip it says: I RING FOR FIRE, FOR FEASTS AND
  FOR RAIN. It has done the first two.
scenery: window, desert: Beyond the dunes there are tents to the
  north, a white glare to the west, and a tall stone bird to the
  south.

# Bazaar
The awnings are down and the stalls are bare. A hammer is still
tapping to the north. The tea house is south, the dyers' yard east,
and the square west.
north: Coppersmith's
east: Dyers' Yard
south: Tea House
west: Square
item: sack of sand, -5 points: It is ordinary sand. There is more
  outside.
lying: A sack of sand is marked BARGAIN. It is not.
scenery: stalls, stall, awnings: One has a notice: BACK IN TEN
  MINUTES, OR NEVER.

# Coppersmith's
The smith is mending a kettle, because he said that he would. Dull
brown pots hang all round him. The bazaar is south.
south: Bazaar
item: copper lamp, 2 points: It is full of oil. You rub it, just in
  case, and it gets slightly cleaner.
lying: A copper lamp burns on the bench. He nods at you to take it.
scenery: smith, kettle, hammer: "A flame is only a flame," he says.
  "If it's the sun you want moved, ask the barber."
scenery: pots, pot, bench: Not one is bright enough to see your face
  in.

# Tea House
Three old men sit round a dry teapot, out of habit. In the corner is a
round basket with its lid off. The bazaar is north, and a bead curtain
leads east to the barber's.
north: Bazaar
east: Barber's
item: flute, 2 points: It has only five notes, and they all sway.
lying: A flute has been left on a cushion.
scenery: men, man, teapot: "The charmer's cobra went off to find
  somewhere cool," says one. "Underground," says another. The third is
  asleep.
scenery: basket, lid, cushion: There is nothing in it but an old skin.
scenery: curtain, beads: It keeps out the flies who play fair.

# Barber's
Nobody has been shaved for nine days. The barber lies in his own
chair, growing a beard. The tea house is west.
west: Tea House
item: mirror, 2 points: It throws a spot of sunlight wherever you
  like, even round a corner.
lying: A mirror hangs on a nail, dazzling the ceiling.
scenery: barber, beard: "Borrow what you like," he says. "I cannot
  bear to look."
scenery: chair: It is the only one in Kesh that leans back on purpose.

# Dyers' Yard
The vats have dried to crusts of red and yellow. To the north, a camel
has sat down in the gateway of the governor's garden, and fills it
exactly. The bazaar is west.
north: Governor's Garden
west: Bazaar
item: blue veil, 2 points: It is the kind that the salt diggers wear.
  You can see through it, but sand cannot.
lying: A blue veil flaps on the line.
scenery: camel, gateway: Six men have failed to move her. The ground
  by her chin is littered with long, thin, sticky stones.
scenery: vats, vat, crusts: A pigeon fell in last week, and is now
  much admired.

# Governor's Garden
needs: cluster of dates: You push. The camel looks at you through her
  eyelashes, and spits out a fruit stone. She might get up for more.
opens: You pull three dates from the cluster and toss them across the
  yard. The camel rises, one end at a time, and goes after them.
The governor left on the second day. His roses are brown paper, and
his pond is a tiled hole. The gateway is south.
south: Dyers' Yard
item: jade fish, 4 points: Its fins are notched, like the teeth of a
  key.
lying: A jade fish lies at the bottom of the pond.
scenery: pond, hole, tiles: A brass plate says: ORNAMENT FOUND IN THE
  WELL. PURPOSE UNKNOWN.
scenery: roses, rose: They were watered until the very last cupful.

# Town Gate
To the west, beyond the arch, the wind is blowing the desert past at
the height of your face. A path goes south to the palm grove, and the
square is east.
east: Square
south: Palm Grove
west: Dunes
scenery: arch, gate: The windward side has been rubbed as smooth as
  soap. A thread of blue cloth is caught on the hinge.
scenery: wind, desert: It blows in one narrow stream, along the wall.
  Past that, the air is clear.

# Palm Grove
The palms have let their fronds down like shut umbrellas. A dry ditch
runs south to the melon field. The gate is north.
north: Town Gate
south: Melon Field
item: cluster of dates, 2 points: They are sweet and sticky, and each
  has a long, thin stone.
lying: A cluster of dates has fallen in the path.
scenery: palms, palm, fronds: Their roots go very deep, and they are
  not dead yet. There is still water down there somewhere.
scenery: ditch: A frog has dug itself into the mud to wait. Frogs
  always know where the water is.

# Melon Field
The melons have shrunk to the size of walnuts. The grower's hut has a
flat roof, where he sleeps. The grove is north.
north: Palm Grove
item: ladder, 2 points: It is made of palm ribs, and weighs no more
  than a hen.
lying: A ladder leans against the hut.
scenery: melons, melon: You shake one. It rattles.
scenery: hut, roof, grower: He is not up there. You did check.

# Dunes
needs: blue veil: The sand fills your eyes and drives you back. The
  salt diggers cover their faces for this, and always in the same
  colour.
opens: You wind the veil round your head and lean through the wind. On
  the far side you find the diggers' screen, and drag it across the
  gap.
The sand goes on in waves, with a line of marker posts along the top.
There are tents to the north, a white glare to the west, and a tall
stone shape to the south. The town is east.
north: Diggers' Camp
east: Town Gate
south: Stone Heron
west: Salt Shore
scenery: posts, post, marker: Each is the top of a much longer post.
scenery: sand, waves: A long wavy track, with no feet in it, heads
  south.

# Diggers' Camp
The tents are empty, and slabs of salt stand about like gravestones.
Something has been scratched on the biggest. The dunes are south.
south: Dunes
item: spade, 2 points: The salt has worn it as bright and thin as a
  leaf.
lying: A spade is stuck upright in the ground.
scenery: slabs, slab, salt: "Gone to the coast. Do NOT walk on the
  lake. We lost a cart, two mules and Hamid's good hat."
scenery: tents, tent: Even the fleas have left.

# Salt Shore
This was a lake once. To the west the salt lies flat and inviting, but
it is a thin crust over deep mud, and a skull on a stick says so. The
ribs of a boat stand up to the north. The dunes are east.
north: Old Ferry
east: Dunes
west: Salt Crust
scenery: salt, crust, lake, mud: You toss a stone. It goes through
  with a gulp. Further out there is a hat.
scenery: skull, stick: It is a mule's. It means that you will die.

# Salt Crust (death)
It holds for eleven steps, which is just too many to take back. You
will be beautifully preserved.

# Old Ferry
The ferry sits where the lake left it, with a list of fares still
nailed to its mast. The shore is south.
south: Salt Shore
item: oar, 2 points: It is the most useless thing in the whole desert.
  There is a heron burnt into the blade.
lying: An oar lies across the seats.
item: fossil shell, 5 points: You hold it to your ear, and hear the
  lake.
lying: A fossil shell has weathered out of the bank.
scenery: fares, list, mast: "Persons, one coin. Goats, two. Nahid,
  free, as she built this boat and its sister under the town."
scenery: ferry, boat, ribs, seats: It is in good repair, apart from
  the lack of a lake.

# Stone Heron
A heron three times your height stands alone in the sand, peering down
at a drift just south of its feet. The dunes are north.
north: Dunes
south: Tomb Stair
scenery: heron, bird, feet: It has been staring at that spot for a
  thousand years, as if something were about to come up.
scenery: drift, sand: The corner of a step sticks out of it.

# Tomb Stair
needs: spade: You scoop at the drift with your hands, and it runs back
  as fast as you scoop. This is work for a proper digger.
opens: You dig where the heron looks. The spade rings on a step, and
  then on another, and the rest of the drift pours away down the side.
Steps go down into the shade, and end in the south at a door with no
handle. One shut eye is carved on it. The daylight stops a yard short
of the door. The heron is up the steps to the north.
north: Stone Heron
south: Painted Hall
scenery: door, eye: The eyelid is a sliver of crystal. Below it is
  written: I WAKE FOR THE SUN, AND FOR NO LESSER FIRE.
scenery: daylight, shade, steps: It will never come any lower by
  itself. It would have to be bent.

# Painted Hall
needs: mirror: The door sleeps on. It is waiting for the sun to fall
  on its eye, and the sun cannot see round corners without help.
opens: You catch the sun in the mirror and lay it on the carved eye.
  Something ticks, grows warm, and lets go. The door sinks into the
  floor.
Paintings cover the walls. A cobra lies across a plain doorway to the
west. To the east, gold glitters under a huge block that hangs by one
frayed cord. Its lintel says: DEATH TO WHOEVER CAME FOR THIS. The
steps go up to the north.
north: Tomb Stair
east: Treasury
west: Nahid's Chamber
scenery: paintings, painting, walls: Nahid goes down the well with a
  light. She follows a frog, rows a boat, feeds a fish to a wall and
  turns a wheel. In the last picture everybody is wet.
scenery: cobra, snake, hood: She wears a small collar with the address
  of the tea house on it. She looks bored, and sways a little.
scenery: gold, block, cord, lintel: The cord runs down to the first
  flagstone inside. The gold is paint.

# Treasury (death)
You have just time to notice that the gold is only paint.

# Nahid's Chamber
needs: flute: The cobra rises and spreads her hood, and you step back.
  She seems to be waiting for the music to begin.
opens: You play the flute's five notes in every order that you can
  think of. The cobra dances, bows, and pours herself away into a
  crack.
The builder of Kesh lies in a plain stone box, with one line of
writing on the lid. She has no treasure but her tools. The hall is
east.
east: Painted Hall
item: bronze wheel, 5 points: It has a square hole in the middle, and
  an arrow to show which way it turns.
lying: A bronze wheel rests on the lid.
scenery: writing, lid, box: SO IT HAS STUCK AT LAST. TAKE THE WHEEL,
  AND MIND YOUR FINGERS.
scenery: tools: A plumb line, a chisel and a lunch tin. You leave
  them. She may be wanting them.

# Well Shaft
needs: rope: It is a long way down, and the bucket took the line with
  it. You need another, as long as a tower is tall.
opens: You let yourself down on the rope. Under the rim you find a
  chain of iron rungs, rolled up and hooked, and you shake it loose.
The sky is a coin above you, to the north. The shaft goes on down to
the south, past a band of dead moss.
north: Square
south: Well Bottom
scenery: moss, band: This is where the water always stood. It did not
  sink slowly, for there are no rings below. It was shut off.
scenery: sky, coin: A very small head looks over the edge, and says
  that you will catch it when you get home.

# Well Bottom
You stand on cracked mud, beside the wreck of the bucket. A black
tunnel opens to the east, and a low hollow to the west. The way up is
north.
north: Well Shaft
east: Tunnel
west: Wishing Hollow
scenery: mud: The ripples in it all run from the east.
scenery: bucket, wreck: It has been mended so often that none of it
  was the original bucket anyway.
scenery: tunnel: It breathes on you, and its breath is damp.

# Wishing Hollow
The current has swept a thousand years of wishes into this corner, and
they have turned green. The only way out is east.
east: Well Bottom
item: ruby earring, 7 points: Your grandmother has the other one, and
  has always blamed your grandfather.
lying: A ruby earring shines on top of the heap.
scenery: wishes, coins, heap: Most of them were for rain. It would not
  be right to take them back.

# Tunnel
needs: copper lamp: Three steps in, you cannot see your own hands. You
  will need a flame, and there is one still burning near the bazaar.
opens: You hold up the lamp. There are wicks in niches all along the
  wall, and you light them as you go.
The tunnel is just the height of a tall woman. Chisel marks cover the
roof. It runs west to the well, and east towards an echo.
east: Three Arches
west: Well Bottom
scenery: marks, roof, chisel: Among them is a row of tallies, and the
  words: ELEVEN YEARS. NEARLY THERE.
scenery: niches, wicks, wall: Each has a thumbprint in the clay beside
  it, always the same thumb.

# Three Arches
There is a camel carved over the north arch, a scorpion over the east,
and a frog over the south. The floor says: TWO OF THESE WAYS ARE
DEATH. FOLLOW THE ONE WHO WAS BORN IN WHAT YOU SEEK. The tunnel is
west.
north: Camel Arch
east: Scorpion Arch
south: Landing
west: Tunnel
scenery: camel: It was born on dry sand. Beyond its arch, grains are
  trickling from the roof.
scenery: scorpion: It was born under a stone. Beyond its arch, the
  floor seems to be moving.
scenery: frog: Behind it the carver has put a row of tadpoles. The
  steps beyond its arch are worn with use.
scenery: floor, arches, arch: What you seek is water.

# Camel Arch (death)
A flagstone tilts, and the roof lets in the desert. There is a great
deal of it.

# Scorpion Arch (death)
The carving was life size, and so are all the others.

# Landing
The steps end at the edge of a black lake, too cold and wide to swim.
A little boat is tied to a ring, pointing east. The arches are up the
steps to the north.
north: Three Arches
east: Cistern
scenery: lake, water: It is all that was left when the gate fell, and
  it lies too low to reach the well. You drink until your teeth ache.
scenery: boat, ring: It has a heron on its bow, and nothing to row
  with. You may have seen its sister, out where there used to be a
  lake.

# Cistern
needs: oar: You paddle with your hands, and the boat turns in a
  circle. It wants what any boat wants. Where was there ever another
  boat?
opens: You scull out with the oar. Halfway over it hooks a sunken
  chain, by which anyone can haul the boat to and fro.
A hundred pillars stand on their own reflections. There is an islet to
the north, and the landing is west. To the east is a wall carved with
a shoal of fishes, and behind it something is roaring.
north: Islet
east: Gate House
west: Landing
scenery: wall, shoal, fishes: They are all of green stone, and all
  swim the same way. In the middle is a gap where one is missing.
scenery: pillars, pillar, reflections: No two match. She seems to have
  borrowed them.

# Islet
There is just room here for a stone bench. Somebody used to sit on it,
and has worn a hollow. The cistern lies to the south.
south: Cistern
item: crystal cup, 10 points: Round the rim it says: FOR THE FIRST
  DRINK.
lying: A crystal cup stands at one end of the bench.
scenery: bench, hollow: Scratched on the arm is: "If the fish is lost,
  some rich fool will have put it in a pond."

# Gate House
needs: jade fish: The wall has the outline of a door, and no keyhole
  but a gap in the shoal. It is the shape of something from a pond.
opens: You press the jade fish into the gap. The whole shoal turns
  over with a click, the wall swings back, and the fish drops into
  your hand.
The floor trembles. A great slab has dropped across the channel, and a
river is leaning on the other side. Steps go up north to the winding
gear. The cistern is west.
north: Winding Gear
west: Cistern
scenery: slab, channel, river: A thread of water spurts from one
  corner, hard enough to sting.
scenery: gear, steps: The chains are greased and the weights are hung.
  The axle ends in a bare square peg.

# Winding Gear (victory)
needs: bronze wheel: The axle ends in a square peg, and you cannot
  turn it by hand. They say that Nahid took the handle to her grave.
opens: The bronze wheel fits as if it had been taken off yesterday.
  You mind your fingers, and turn.
The slab rises an inch, and then the river does the rest. You lie on
the platform and listen to it go: through the cistern, under the
arches, along the tunnel, and up. For a while there is nothing more.
Then, very faintly, a long way overhead, somebody starts beating the
bell.
