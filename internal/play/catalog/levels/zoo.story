The Night the Penguin Got Out

The zoo has eleven penguins, and at closing time the keeper counted
ten. She has gone to search the town on her bicycle. You think that
Admiral is nearer than that. Find him, and take him home to his pool.

# Main Gate
The turnstiles are chained for the night, and something a long way off
is hooting. The main path runs north to a fountain. The gift shop is
to the east, and the lost property hut to the west.
north: Fountain
east: Gift Shop
west: Lost Property
scenery: turnstiles, turnstile, chain: The dust beneath them has not
  been disturbed. Whoever left the pool did not leave the zoo.
scenery: path: It is sticky with a whole summer of ice cream.

# Lost Property
Forty years of umbrellas hang from the rafters, above a shelf of
single gloves. A ledger lies open on the counter. The gate is east.
east: Main Gate
item: torch, 2 points: It is shaped like a dinosaur, and shines out of
  its mouth.
lying: A torch stands among the gloves.
carried: You have a torch, shaped like a dinosaur.
scenery: umbrellas, umbrella, rafters: One of them is a bat.
scenery: gloves, glove, shelf: Nearly all are for the left hand, which
  is the one that people feed the goats with.
scenery: ledger, counter: The last entry is in the keeper's writing.
  "LOST: key of fish kitchen. Last seen going west, with a lemur."

# Gift Shop
Two hundred toy penguins stare at you from the shelves, beside a rack
of postcards. The only door is west.
west: Main Gate
item: paper crown, 3 points: It says KING OF THE BEASTS. Do not let
  the lion see it.
lying: A paper crown has been left on the floor.
scenery: penguins, toys, toy, shelves: You squeeze each one, to be
  sure. None of them bites, so none of them is Admiral.
scenery: postcards, postcard, rack: Admiral is on most of them. "Our
  oldest penguin. Likes: sprats, and the cold. Dislikes: the rest."

# Fountain
Four paths meet at a stone hippo, who is spitting into a basin. A
signpost points west to the palms, east to the waterside, north to the
bandstand and south to the gate. There are footprints on the paving.
north: Bandstand
east: Waterside
south: Main Gate
west: Palm Walk
scenery: hippo, fountain, basin: A wet patch on the rim shows where
  somebody short tried the water, and found it too warm.
scenery: signpost, sign: It has a fifth arm, for the swifts, which
  points straight up.
scenery: footprints, prints, paving: They are webbed and very close
  together. They come from the east, and turn north.

# Palm Walk
The palms rattle overhead. A hothouse glows to the north, a lawn lies
to the south, and a rope bridge begins to the west. The fountain is
back to the east.
north: Hothouse
east: Fountain
south: Tortoise Lawn
west: Rope Bridge
scenery: palms, palm, trees: They bear nothing that you could eat. In
  this climate, fruit grows only under glass.
scenery: hothouse: Huge leaves are pressed against the panes.

# Tortoise Lawn
A giant tortoise is crossing the lawn towards a dandelion. He set out
on Tuesday. The palms are to the north.
north: Palm Walk
item: teddy bear, 5 points: A label in its ear says that it belongs to
  Mina, aged four, who must be frantic.
lying: A teddy bear is riding on the tortoise's back.
scenery: tortoise, shell: He saw everything, and will tell you about
  it in the spring.
scenery: dandelion, lawn: It does not seem worried.

# Hothouse
The air is like a wet flannel. Iron stairs climb north into the
leaves, and the door is south. To the west a gap in the rail opens on
a pool with a log in it. A notice says: THAT IS NOT A LOG. KEEP OUT.
north: Treetops
south: Palm Walk
west: Crocodile Pool
scenery: log, pool, crocodile: It has two eyes and sixty-six teeth.
scenery: notice, rail, gap: Somebody has underlined NOT three times,
  with their other hand.
scenery: leaves, stairs: High up among them is something yellow.

# Crocodile Pool (death)
It was not a log.

# Treetops
The walkway ends just under the glass roof. A sloth hangs from the
handrail like a forgotten coat. The stairs go down to the south.
south: Hothouse
item: bunch of bananas, 2 points: They are just ripe. A lemur would
  forget anything for one of these.
lying: A bunch of bananas hangs within reach.
scenery: sloth, handrail: She began to reach for the fruit at noon,
  and will not mind if you get there first.
scenery: roof, glass, walkway: Through it you can see the cafe, far to
  the north. Somebody has left its door ajar.

# Rope Bridge
The bridge sways over a moat. At its west end, nine lemurs sit in a
row and guard the way to their island. The palms are to the east.
east: Palm Walk
west: Lemur Island
scenery: lemurs, lemur: They look at your hands, and then at your
  pockets, and then pointedly at the hothouse.
scenery: moat, bridge: It is full of things that the lemurs have
  stolen and grown tired of.

# Lemur Island
needs: bunch of bananas: The lemurs link tails across the bridge. They
  will take a bribe, but it must be fruit. Try the hothouse.
opens: You break off nine bananas and throw them into a bush. The
  guard is dismissed.
In the fork of a dead tree the lemurs keep their hoard, which is
mostly sunglasses. The bridge leads back east.
east: Rope Bridge
item: green key, 2 points: Its tag says FISH KITCHEN, and so does its
  smell.
lying: A green key dangles from a twig.
item: gold watch, 8 points: It is engraved "To the Director, for
  keeping the lemurs in order".
lying: A gold watch ticks on top of the heap.
scenery: hoard, sunglasses, heap: Sixty pairs, and a set of false
  teeth.
scenery: tree, fork, twig: It has been polished smooth by tails.

# Waterside
Two seals lie on a slab like dropped luggage. The penguin pool is to
the east, the aquarium to the north, and the keepers' yard to the
south. The fountain is west.
north: Aquarium
east: Penguin Pool
south: Keepers' Yard
west: Fountain
scenery: seals, seal, slab: One of them points north-west with a
  flipper, and claps. She expects to be paid for this.
scenery: pool, penguins: You count them again. It is still ten.

# Aquarium
Blue light wobbles on the ceiling. In the end tank an octopus is
quietly unscrewing her lid. The way out is south.
south: Waterside
item: pearl, 6 points: It is still wet. You feel that you have been
  paid to say nothing.
lying: A pearl has been pushed out on to the ledge.
scenery: octopus, tank, lid: She stops, and pretends to be a rock.
scenery: light, ceiling, ledge: A line of sucker marks runs from the
  tank to the crab exhibit, and back.

# Keepers' Yard
Wheelbarrows stand on their noses along the wall, below a blackboard.
The steel door of the fish kitchen is east, and the waterside north.
north: Waterside
east: Fish Kitchen
scenery: blackboard, board, wall: "Pool cooler mended at six. Admiral
  complained all day. N.B. He will not come for anything but sprats."
scenery: wheelbarrows, wheelbarrow: The largest is marked ELEPHANT,
  and you would rather not know.
scenery: door: The lock is green, and has small fingerprints round it.

# Fish Kitchen
needs: green key: The steel door is locked, and the hook beside it is
  bare except for a tuft of striped fur. The lemurs live far to the
  west.
opens: The green key turns, and the smell comes out to meet you.
Everything here is scrubbed, cold and silver. Tomorrow's menu is
pinned above the sink. The yard is to the west.
west: Keepers' Yard
item: bucket of sprats, 2 points: It has ADMIRAL painted on the side,
  and beak marks on the rim.
lying: A bucket of sprats stands ready by the sink.
carried: You have a bucket of sprats, and the attention of every gull.
scenery: menu: Breakfast: fish. Lunch: fish. Birthdays: a bigger fish.
scenery: sink: It is big enough to bath a seal in, and has been.

# Bandstand
Deckchairs are stacked round the empty bandstand. The footprints go on
north, to the cafe. The giraffe house towers to the east, a deep cough
comes from the west, and the fountain is south.
north: Cafe
east: Giraffe House
south: Fountain
west: Lion Walk
scenery: deckchairs, deckchair, bandstand: A peacock is asleep on top
  of the stack, folded up like the rest.
scenery: footprints, prints: They go straight through a flower bed.
  Admiral does not go round things.

# Giraffe House
You are in a warm forest of knees. Somewhere above, hay is being
chewed. The door, which is very tall and thin, is to the west.
west: Bandstand
item: silver whistle, 4 points: The head keeper dropped it in the hay
  rack last year. It has been a long way up and a long way down.
lying: A silver whistle glints in the straw.
scenery: knees, giraffe, giraffes: A head comes down out of the dark,
  licks your ear with a blue tongue, and goes up again.
scenery: hay, straw: It smells of summer, and then of giraffe.

# Lion Walk
Thick bars run beside the path. To the north is the feeding hatch,
which is just big enough for you, and is marked: DANGER. LION INSIDE.
He is awake, and he has not had supper. The bandstand is east.
north: Lion's Den
east: Bandstand
scenery: lion, bars: He is watching the hatch as you might watch a
  toaster.
scenery: hatch: There are no footprints near it. Admiral has more
  sense.

# Lion's Den (death)
The lion has never had a meal deliver itself before. He is touched.

# Cafe
The chairs are up on the tables. A trail of spilt sugar, with
footprints in it, leads east to the pantry. The bandstand is south.
east: Pantry
south: Bandstand
item: old sandwich, -3 points: It was egg. It can do you no good.
lying: An old sandwich is curling on a plate. It can do you no good.
scenery: chairs, tables, table, plate: Under one table is a small
  black feather.
scenery: sugar, trail, footprints: Here he slipped, and here he got up
  and looked round to see if anybody had noticed.

# Pantry
Tins of beans go up to the ceiling. Cold air rises from a flight of
steps that goes down to the south. The cafe is west.
south: Cellar
west: Cafe
scenery: tins, beans: There are enough to last until you are thirty.
scenery: steps, air: Somebody has gone down them on his stomach.

# Cellar
needs: torch: The bulb has gone, and the steps are as black as a boot.
  You need a light. People are always leaving those in lost property.
opens: By the beam of the torch you find a second switch, and the
  cellar lights come on.
Pipes hum along the wall. To the east, the door of the ice cream store
is held shut from inside by something about knee high. The steps go up
to the north.
north: Pantry
east: Ice Cream Store
scenery: door: An eye looks back at you through the crack. It is not
  sorry.
scenery: pipes, wall: They are furred with frost. This must be the
  coldest place in the zoo.

# Ice Cream Store
needs: bucket of sprats: You push the door, and a beak comes round it
  and pecks your knee. He might open up for supper, from the fish
  kitchen by the waterside.
opens: You rattle the bucket. There is a long, proud silence. Then the
  door swings open, and you post a sprat into the gap.
Tubs of vanilla rise in white cliffs on every side. It is really very
like Antarctica. The cellar is to the west.
west: Cellar
item: runaway penguin, 10 points: Admiral is two feet tall and
  thirty-one years old, and he looks at you as if you were late.
lying: Admiral, the runaway penguin, stands on the highest tub.
carried: Admiral the penguin is under your arm, facing backwards.
scenery: tubs, tub, vanilla, cliffs: One has a hollow in it, exactly
  the shape of somebody sitting down.

# Penguin Pool (victory)
needs: runaway penguin: Ten penguins crowd to the gate, look behind
  you, and turn their backs. Do not come here without Admiral. His
  footprints start at the fountain.
opens: You lift Admiral over the gate and set him on the rocks. He
  tries the water with one foot. It will do.
Eleven penguins stand in a row in the moonlight. When the keeper comes
back, wheeling her bicycle, she counts them twice, and then sits down
on the ground and gives you all her toffees.
