package attempt

// ActionsPerSecond is the fastest that a race lets anyone play. A person's win that was
// faster than this, such as a pasted solution, is ranked as if it was made at this pace.
const ActionsPerSecond = 15
