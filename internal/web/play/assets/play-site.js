// Where this Warren is. It may be under a path, on a host that it shares with other Warrens.

// home is the address of the play page. It ends in a slash.
export const home = new URL("..", import.meta.url);

// storageKey returns the name under which to keep something in the browser, or to open a channel
// between tabs. A browser has one store for a whole host, so the name includes the path.
export const storageKey = (name) => (home.pathname === "/" ? name : home.pathname + name);
