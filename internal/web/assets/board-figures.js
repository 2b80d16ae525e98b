// Puts the players on a board. The main one is a rabbit, and any other is a disc with an initial.
// Others who would hide each other share a marker with a count.

import { routeBetween } from "./board-route.js";

// A glide takes longer for each cell of its route, up to a limit. These are in milliseconds.
const glideTime = { first: 110, perCell: 20, most: 450 };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

// Names are shown only while there are few enough to read.
const maxNames = 6;

// Steps of the golden ratio keep neighbouring seats' colours far apart. The hues leave out the rabbit's gold.
export const colourOf = (seat) => `hsl(${75 + ((seat * 114.6 + 10) % 300)} 85% 72%)`;

export class Figures {
  #layer;
  #markers = new Map(); // by the key of the marker's first figure
  #cells = new WeakMap(); // where each marker was last put

  constructor(layer) {
    this.#layer = layer;
  }

  // show places the figures. Those within reach of each other, in cells, share a marker.
  // A marker that is kept glides to its new place, unless still is true.
  show(figures, grid, { board, reach, named, still }) {
    const before = this.#markers;
    this.#markers = new Map();
    const crowds = crowdsOf(figures, grid, reach);
    const main = figures.find((figure) => figure.main);
    for (const crowd of crowds) {
      const [first] = crowd;
      const key = first.main ? "main" : first.seat;
      const marker = before.get(key) ?? this.#layer.appendChild(document.createElement("span"));
      before.delete(key);
      this.#markers.set(key, marker);
      dress(marker, crowd);
      marker.dataset.name = named && crowds.length <= maxNames && crowd.length === 1 ? (first.name ?? "") : "";
      marker.classList.toggle("beside", Boolean(main) && !first.main && distance(first, main, grid) < reach);
      const from = this.#cells.get(marker);
      this.#cells.set(grid.place(marker, first.at), first.at);
      if (from && from.join() !== first.at.join()) glide(marker, !still && routeBetween(board, from, first.at), grid);
    }
    for (const marker of before.values()) marker.remove();
  }
}

// glide moves a marker along a route. With no route, it only ends any glide that is under way.
function glide(marker, route, grid) {
  for (const earlier of marker.getAnimations()) if (earlier.id === "glide") earlier.cancel();
  if (!route || reducedMotion.matches) return;
  const duration = Math.min(glideTime.first + glideTime.perCell * (route.length - 1), glideTime.most);
  marker.animate(route.map((at) => grid.position(at)), { id: "glide", duration, easing: "ease-out" });
}

function dress(marker, crowd) {
  const [first] = crowd;
  const alone = crowd.length === 1;
  marker.className = `${kindOf(first)} ${alone ? "" : "crowd"}`;
  marker.textContent = alone ? markOf(first) : crowd.length;
  marker.style.backgroundColor = alone && !kindOf(first) ? colourOf(first.seat) : "";
}

function markOf({ target, main, name }) {
  if (target) return "T";
  return main ? "" : [...name][0];
}

// Only figures of the same kind share a marker.
const kindOf = (figure) => ["main", "target", "won"].filter((kind) => figure[kind]).join(" ");

function distance(a, b, grid) {
  return Math.hypot(...[0, 1].map((axis) => grid.middle(a.at[axis]) - grid.middle(b.at[axis])));
}

function crowdsOf(figures, grid, reach) {
  const crowds = [];
  for (const figure of figures) {
    const crowd = crowds.find(([first]) => kindOf(first) === kindOf(figure) && distance(first, figure, grid) < reach);
    if (crowd) crowd.push(figure);
    else crowds.push([figure]);
  }
  return crowds;
}
