// Finds the way that a figure took between two pictures, so that it never glides through a wall.

// A figure that has gone further than this many cells appears in its new place at once.
const longestRoute = 60;

// routeBetween returns the cells of a shortest way over the open cells, with both ends. It returns undefined if there is none.
export function routeBetween(board, from, to) {
  const seen = new Set([from.join()]);
  const routes = [[from]];
  for (const route of routes) {
    const [row, column] = route.at(-1);
    const left = Math.abs(row - to[0]) + Math.abs(column - to[1]);
    if (!left) return route;
    if (route.length + left > longestRoute) continue;
    for (const next of [[row - 1, column], [row, column + 1], [row + 1, column], [row, column - 1]]) {
      if (seen.has(next.join()) || "X?".includes(board[next[0]]?.[next[1]] ?? "X")) continue;
      seen.add(next.join());
      routes.push([...route, next]);
    }
  }
}
