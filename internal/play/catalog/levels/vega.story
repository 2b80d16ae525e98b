Stop the Starship Before It Misses Its World

The Vega has been ninety years on the way, with four thousand people
asleep inside her. Tonight she should turn round and brake. But the
captain's alarm has not gone off, and for some reason yours has. Get
to the pilot's seat, and stop the ship.

# Sleep Bay
Rows of frosted pods curve away overhead. Yours is the one with the
lid up. The concourse is to the north, the sick bay to the west and
the schoolroom to the east.
north: Concourse
east: Schoolroom
west: Sick Bay
scenery: pods, pod: You rub a hole in the frost. The captain is
  smiling in her sleep. There is a torn place on her jacket, where a
  badge should be, and some ginger hairs.
scenery: lid: A label says: WAKE AFTER ARRIVAL. Somebody with muddy
  paws has walked across the timer.

# Sick Bay
A robot nurse stands in the corner with a sheet over its head. There
is an eye chart on the wall. The sleep bay is east.
east: Sleep Bay
item: lollipop, 2 points: It is for being brave. You take it on
  credit.
lying: One lollipop is left in the jar.
scenery: nurse, robot, sheet: "Waking them takes three days," it
  murmurs. "You have until morning. Drink plenty of water."
scenery: chart, wall: The bottom line reads: IF YOU CAN READ THIS YOU
  CAN FLY THE SHIP.

# Schoolroom
Thirty small desks are bolted to the floor. A mural of the ship covers
one wall, and a lesson is still on the board. The door is west.
west: Sleep Bay
item: globe of Earth, 5 points: One spot has been worn white by people
  showing where they came from.
lying: A globe of Earth has rolled under a desk.
scenery: mural, wall, ship: The farm is at the west end and the
  engines at the east. On the outside is a little dome, where the
  navigator sits with an enormous pencil.
scenery: lesson, board: "HOW WE WILL STOP. 1. Go up in the lift. 2.
  Show the door who is captain. 3. Type in the navigator's numbers."
scenery: desks, desk: On one is carved: ARE WE NEARLY THERE YET.

# Concourse
This is the ship's high street, with a bench and a plastic tree. A
clock is counting backwards. The lift lobby is north, the canteen west
and the sleep bay south. A long passage runs east.
north: Lobby
east: Long Passage
south: Sleep Bay
west: Canteen
scenery: clock: It began at ninety years. It has got down to the small
  hand.
scenery: tree, bench: The trunk has been used as a scratching post. A
  trail of ginger fluff leads east.

# Canteen
Five hundred places are laid for the first breakfast, under a banner.
The galley is to the north and the concourse to the east. A smell of
wet earth comes from the west.
north: Galley
east: Concourse
west: Farm
scenery: banner: It says WELCOME TO NEW HARBOUR. At this speed there
  will be about four seconds in which to read it out.
scenery: places, tables, breakfast: Every plate is clean except one,
  which has been licked.

# Galley
The pans are clipped to the walls. Every few hours a machine by the
floor drops six biscuits into a dish. The canteen is south.
south: Canteen
item: kitchen scissors, 2 points: They are stamped: FOR BEANS.
lying: The kitchen scissors hang among the pans.
scenery: machine, dish, biscuits: The dish says BOSUN. There has
  always been a ship's cat. This is the ninth, and the worst.
scenery: pans, pan: Each has a lid that locks, in case the gravity
  fails during soup.

# Farm
Lamps shine on long troughs of wheat. To the west the runner beans
have got out, and have made a wall across the way to the orchard.
Water trickles to the south, and the canteen is east.
east: Canteen
south: Fish Tanks
west: Bean Thicket
scenery: beans, wall: The stems are too tough to snap, but would cut.
  Far beyond them stands a white figure with its arms out.
scenery: wheat, troughs, lamps: A small machine has sown it, reaped it
  and sown it again two hundred times, and never been thanked.

# Fish Tanks
Carp as long as sofas hang in the green water. A gardener's note is
taped to the glass. The farm is north.
north: Farm
item: wedding ring, 7 points: Inside it says: "See you when we get
  there." Somebody will want this back.
lying: A wedding ring has caught in the filter.
scenery: note, glass: "Sparrows at the cherries again. Have borrowed
  something from the airlock to frighten them. Will put it back."
scenery: carp, fish, water, filter: They have been going round for
  ninety years, and think that they are nearly there.

# Bean Thicket
needs: kitchen scissors: The beans are woven as tight as a basket. You
  need something to cut them with, as a cook would.
opens: You snip your way in with the scissors, a stem at a time, and
  leave a neat green tunnel behind you.
Pods as long as your leg knock together overhead. The tunnel runs east
to the farm, and west towards birdsong.
east: Farm
west: Orchard
scenery: pods, beans, pod: You could row across a pond in one.
scenery: tunnel: It has already begun to put out new shoots.

# Orchard
Cherry trees stand in real grass, under a painted sky. A pole with a
crossbar has been planted among them, to scare the sparrows. The only
way out is east.
east: Bean Thicket
item: spacesuit, 2 points: It is airtight, once you have taken the
  straw out.
lying: A spacesuit hangs on the pole, being a scarecrow.
carried: You are wearing a spacesuit, and it prickles.
item: bag of cherries, 4 points: They are the first fruit that anybody
  has picked in this part of the galaxy.
lying: The picking machine has left a bag of cherries by the gate.
scenery: sparrows, trees, grass: The sparrows were not on the
  passenger list. Nobody has ever found out how they did it.
scenery: sky: One cloud has a door handle.
scenery: pole, crossbar: To judge by the state of it, the sparrows
  were not scared.

# Long Passage
Your steps grow lighter as you go. To the east the floor stops, and
the spindle begins, where nothing weighs anything. The gym is north,
the laundry south and the concourse west.
north: Gym
east: Spindle
south: Laundry
west: Concourse
scenery: spindle: It is a steel tube, smooth as a gun. A line of
  scuffed footprints goes up the wall and along the ceiling.
scenery: floor: The ginger fluff turns south here.

# Gym
The rowing machines all face a picture of a river. A basketball hoop
is fixed to the ceiling, upside down. The passage is south.
south: Long Passage
item: magnetic boots, 2 points: They will hold you to anything made of
  steel, including each other.
lying: A pair of magnetic boots is standing on the wall.
carried: You are wearing magnetic boots, and go clank.
scenery: machines, picture, river: Between them they have been rowed
  further than the river ever went.
scenery: hoop, ceiling: The rules are pinned beside it. Both feet must
  stay on the roof.

# Spindle
needs: magnetic boots: You float off the floor, paddle helplessly, and
  drift back. You need something to stick your feet to the steel. The
  crew played games in them.
opens: You clank along the wall in the magnetic boots, and at the far
  end you find a hand line, and pay it out behind you.
The whole ship turns slowly round you. A ball of cold tea hangs in the
middle of the air. The engine hall is east, and the passage west.
east: Engine Hall
west: Long Passage
scenery: tea, ball: It has a biscuit in orbit.
scenery: ship, line: If you watch it for long, you will be glad that
  you missed ninety years of breakfasts.

# Engine Hall
Three engines wait in the dark, each the size of a church. The
workshop is north, the stores south and the spindle west. To the east,
a blue glow leaks round a door marked: REACTOR. NOBODY WHO ENTERS WILL
LIVE, EVEN IN A SUIT.
north: Workshop
east: Reactor
south: Stores
west: Spindle
scenery: engines, engine: They are fuelled and ready. All they want is
  to be told when, and for how long.
scenery: door, glow: Below the warning the engineer has added: "There
  is nothing in here that you need. I mean it."

# Reactor (death)
It is the loveliest blue that you have ever seen. For a moment you can
see it with your eyes shut, and then with the back of your head.

# Workshop
Every tool has its outline painted on the wall. A list of jobs is held
in the vice. The engine hall is south.
south: Engine Hall
item: spanner, 2 points: It fits every bolt on the ship. That was
  somebody's life's work.
lying: A spanner floats just above its outline.
scenery: list, jobs, vice: "Lift keeps blowing fuses. Bolt laundry
  grille back on. Find out how cat gets behind it anyway."
scenery: tools, tool, outline, wall: One outline is in the shape of a
  mug. That explains the spindle.

# Stores
Crates go up out of sight, with everything in them that a new world
could want. There is a cabinet of small drawers. The way out is north.
north: Engine Hall
item: fuse, 2 points: It is as fat as a jam jar, and marked LIFT.
lying: The last fuse lies in an open drawer.
item: violin, 6 points: It is the only one for twenty-five light
  years.
lying: A violin has drifted out of its crate.
scenery: crates, crate: PLOUGHS. BEES (ASLEEP). SWINGS. TOWN HALL,
  PART 1 OF 900.
scenery: cabinet, drawers, drawer: One is labelled SPARE LABELS, and
  one is not labelled.

# Laundry
Four thousand dressing gowns hang ready. Low in the south wall, warm
air blows through a grille. The passage is north.
north: Long Passage
south: Air Duct
scenery: grille, wall: It has four big bolts. Something gold winks, a
  long way in, and something else purrs.
scenery: gowns, gown: The hems are all ginger, up to the same height.

# Air Duct
needs: spanner: The grille is bolted on, and fingers will not shift
  it. The tools are kept near the engines.
opens: Four turns of the spanner, and the grille clatters to the
  floor. You go in on your elbows.
The duct forks. To the east the main fan is spinning, with no guard,
and would slice you like a loaf. To the west it is warm, and something
is purring. The laundry is back to the north.
north: Laundry
east: Fan
west: Cat's Nest
scenery: fan: A sock blows past you, and comes back as fluff.
scenery: duct, fork: All the paw prints go west.

# Fan (death)
You are distributed evenly to every part of the ship.

# Cat's Nest
Nine generations of cats have lined this corner with stolen socks. On
top of them lies Bosun, who is very large and not ashamed. The duct
leads back east.
east: Air Duct
item: captain's badge, 3 points: It is a gold star, slightly chewed.
  Doors cannot tell who is wearing it.
lying: The captain's badge sticks out from under his paw.
item: kitten, 8 points: This is the tenth Bosun, who will be the first
  to see a mouse.
lying: A kitten is fighting a sock, and losing.
carried: A kitten has gone to sleep on your shoulder.
scenery: Bosun, cat: He woke you because he wanted his ears rubbed.
  You rub them. It may have saved four thousand lives.
scenery: socks, sock: No two are alike.

# Lobby
The lift to the bridge is to the north, with a panel hanging open
beside it. The captain's cabin is west and the concourse south. To the
east, behind an empty rack, is the airlock.
north: Lift
east: Airlock
south: Concourse
west: Captain's Cabin
scenery: panel, lift: Inside are two brass clips, and a scorch mark
  the size of a jam jar.
scenery: rack: Where the suit should hang, there is a muddy trowel.

# Captain's Cabin
The bunk is made so tightly that it hums. A diary lies on the desk,
beside an alarm clock. The lobby is east.
east: Lobby
item: telescope, 5 points: It has been in her family since ships were
  made of wood.
lying: A telescope rests in two brackets above the bunk.
scenery: diary, desk: "The navigator has left the braking numbers out
  in his dome AGAIN. Must fetch them in, first thing when I wake."
scenery: clock, alarm: It is set for the right minute of the right
  day, next year.
scenery: bunk: There is a hot water bottle in it, shaped like a
  rabbit. You will never speak of this.

# Airlock
needs: spacesuit: "No suit, no exit," says the airlock. "The gardener
  signed for the last one."
opens: The airlock looks your spacesuit up and down. "Lovely," it
  says, and unlocks a cupboard of spare helmets and air for anyone
  else.
It is a steel room the size of a wardrobe, with a poster on the wall.
The outer door is east, and the lobby west.
east: Hull
west: Lobby
scenery: poster, wall: It shows a small figure, a long way off,
  waving. HE LET GO OF THE RAIL.
scenery: door: It has a doormat, on the outside.

# Hull
There are stars under your feet. Ahead, a blue world is getting bigger
while you watch. A rail leads north to a dome, south to a radio dish,
and west to the airlock. To the east the rail has snapped off, and
anyone who went that way would drift for ever.
north: Dome
east: Space
south: Radio Dish
west: Airlock
scenery: world, planet: It has clouds, and coasts, and somewhere on it
  rain is falling that nobody has ever been out in.
scenery: stars, star: The small yellow one behind you is the Sun.
scenery: rail: Something hit it at great speed. Keep away from the
  broken end.

# Space (death)
You reach for the rail that is not there. You will have a wonderful
view of the planet, as you go by.

# Radio Dish
The dish still points faithfully at home. There is a fresh dent in its
rim. The rail runs back north.
north: Hull
item: meteorite, 9 points: It is older than the Earth, and it is what
  broke the rail.
lying: A meteorite is lodged in the dent.
scenery: dish, rim, dent: You lean your helmet on it, and hear
  football results from twenty-five years ago.

# Dome
The navigator's chair hangs in a bubble of glass, which he has covered
with sums. The rail leads back south.
south: Hull
item: notebook, 3 points: Ninety pages of working end in two numbers,
  with a box drawn round them and the word PROBABLY.
lying: His notebook is tied to the chair with string.
scenery: sums, glass, bubble: They go all the way round, and he has
  had to carry a seven across the Milky Way.
scenery: chair, string: It swivels in every direction. You allow
  yourself one go.

# Lift
needs: fuse: The button is dead, and the panel beside it smells burnt.
  It needs a new fuse, from the stores beyond the spindle.
opens: You hold the fuse across the clips. The lift wakes, mends its
  own wiring, and goes on with the tune that it was playing ninety
  years ago.
The lift has a mirror and two buttons. It goes up to the bridge, which
is north, and down to the lobby, which is south.
north: Bridge
south: Lobby
scenery: mirror: You are a hundred and two, and do not look it.
scenery: buttons, button: The top one has a star on it, in gold.

# Bridge
needs: captain's badge: "Captains only," says the door. "Show your
  badge." Down by your ankle, it has a ginger hair caught in it.
opens: You hold up the badge. "Good morning, Captain," says the door.
  "You have shrunk."
The blue world fills the window from side to side. Every screen is
flashing the same word. The pilot's seat is to the north, and the lift
to the south.
north: Pilot's Seat
south: Lift
scenery: screens, screen, word: The word is NOW.
scenery: window, world: You can see a bay with a river running into
  it, just where you would put a town.
scenery: seat: It has a keypad in one arm, and a red lever in the
  other.

# Pilot's Seat (victory)
needs: notebook: The keypad asks WHEN, and HOW LONG. These are not
  things to guess. The navigator worked them out in his dome, outside
  the airlock.
opens: You find the last page of the notebook, type in the two
  numbers, check them, and pull the red lever with both hands.
The stars swing round. Three engines clear their throats, and a great
soft hand presses you into the cushions. When it lifts, the blue world
is lying quite still outside the window. Far below you, four thousand
alarm clocks begin to ring.
