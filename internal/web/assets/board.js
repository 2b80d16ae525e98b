// Shows a board, for the player's page, the projector and replays. The cells are painted on a
// canvas, and whatever moves is an element over it, which glides.
//
// A picture has the fields of a picture.Scene in Go, and:
//   board  the cells, as one string for each row
//   span   if given, a board too large to show whole follows the focus, and at most this many
//          rows and columns are shown
//   named  whether to show the figures' names
//   heat   how many players stood on each cell
//   way    the cells of a route to draw

import { Figures } from "./board-figures.js";
import { Grid } from "./board-grid.js";
import { paint } from "./board-paint.js";

// Sizes of a cell, in CSS pixels. A board that would have cells under smallestCell follows the player.
const smallestCell = 13;
const followingCell = 28;
const largestCell = 150;
// leastInSight is how many cells a following board shows along its shorter side, even on a phone.
const leastInSight = 19;
// margin is how many rows and columns are painted out of sight, ready for the board to glide.
const margin = 6;
// axesSpace is the room for the numbers of the axes, in cells.
const axesSpace = 0.6;
const steps = { n: [-1, 0], e: [0, 1], s: [1, 0], w: [0, -1] };

// withCells returns a board after some changes, each of which is a row, a column and a character code.
export function withCells(board, cells) {
  if (!cells) return board;
  const rows = [...board];
  for (const [row, column, code] of cells) {
    rows[row] = rows[row].slice(0, column) + String.fromCharCode(code) + rows[row].slice(column + 1);
  }
  return rows;
}

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// A Board fills an element, which must be positioned and have a size of its own. A page, or a shadow root, has only one.
export class Board {
  #frame; #board; #canvas; #axes; #exits; #hint; #figures;
  #picture;
  #painted = {};

  constructor(space) {
    this.#frame = add(space, "div", { id: "board-frame" });
    this.#frame.setAttribute("role", "img");
    this.#board = add(this.#frame, "div", { id: "board" });
    this.#canvas = add(this.#board, "canvas");
    [this.#axes, this.#exits, this.#hint] = ["axes", "exits", "hint"].map((id) => add(this.#board, "div", { id }));
    this.#figures = new Figures(add(this.#board, "div", { id: "markers" }));
    new ResizeObserver(() => this.#picture && this.show(this.#picture)).observe(this.#frame);
  }

  // show draws a picture. The canvas is painted again only if picture.board is another array, or has moved.
  show(picture) {
    this.#picture = picture;
    this.#frame.setAttribute("aria-label", picture.label);
    const space = this.#frame.getBoundingClientRect();
    if (!space.width || !space.height) return;

    const grid = new Grid(picture);
    const size = cellSize(picture, grid, space);
    const [focusRow, focusColumn] = picture.focus ?? [0, 0];
    const inset = picture.axes ? (axesSpace * size) / 2 : 0;
    const x = inset + offset(space.width, grid.width * size, grid.middle(focusColumn) * size);
    const y = inset + offset(space.height, grid.height * size, grid.middle(focusRow) * size);

    // Nothing glides to its place on a new board.
    const layout = [grid.rows, grid.columns, size, space.width, space.height].join();
    const still = this.#board.classList.toggle("still", layout !== this.#painted.layout);
    const { style } = this.#board;
    Object.assign(style, { width: `${grid.width * size}px`, height: `${grid.height * size}px`, translate: `${x}px ${y}px` });
    style.setProperty("--cell", `${size}px`);
    const more = { north: y < -1, east: x + grid.width * size > space.width + 1, south: y + grid.height * size > space.height + 1, west: x < -1 };
    for (const [side, goesOn] of Object.entries(more)) this.#frame.classList.toggle(`more-${side}`, goesOn);

    const [top, bottom] = inSight(grid, -y / size, space.height / size, grid.rows);
    const [left, right] = inSight(grid, -x / size, space.width / size, grid.columns);
    const part = [top, left].join();
    if (layout !== this.#painted.layout || part !== this.#painted.part || picture.board !== this.#painted.board) {
      this.#painted = { layout, part, board: picture.board };
      this.#paint(grid, { top, left, bottom, right }, size);
    }
    this.#showHint(grid);
    const marker = Math.max(size, parseFloat(getComputedStyle(this.#frame).fontSize));
    this.#figures.show(picture.figures ?? [], grid, { board: picture.board, reach: (0.7 * marker) / size, named: picture.named, still });
    if (still) getComputedStyle(this.#board).translate; // applies the change while it is still
  }

  #paint(grid, part, size) {
    const { board, axes } = this.#picture;
    paint(this.#canvas, this.#picture, grid, part, size * Math.min(devicePixelRatio, 2));
    const length = (from, to) => `${(grid.edge(to) - grid.edge(from)) * size}px`;
    Object.assign(this.#canvas.style, {
      top: length(0, part.top), left: length(0, part.left), height: length(part.top, part.bottom), width: length(part.left, part.right),
    });

    // An exit has a frame that no marker covers.
    const exits = board.flatMap((cells, row) => [...cells.matchAll(/E/g)].map(({ index }) => [row, index]));
    this.#exits.replaceChildren(...exits.map((at) => grid.place(document.createElement("span"), at)));

    this.#axes.replaceChildren();
    if (!axes) return;
    const label = (text, at) => grid.place(add(this.#axes, "span", { textContent: text }), at);
    const outside = -(1 + axesSpace) / 2;
    for (let column = 0; column < grid.columns; column++) label(column || "X 0", [outside, column]);
    for (let row = 0; row < grid.rows; row++) label(row || "Y\n0", [row, outside]);
  }

  // #showHint puts an arrow on the cell beside the focus. A new one fades in, even if it points the same way.
  #showHint(grid) {
    const { hint, focus } = this.#picture;
    const key = hint ? [hint, focus].join() : "";
    if (key === this.#hint.dataset.key) return;
    this.#hint.dataset.key = key;
    this.#hint.replaceChildren();
    if (hint) grid.place(add(this.#hint, "span", { className: hint }), focus.map((index, axis) => index + steps[hint][axis]));
  }
}

// cellSize returns the size at which the board fills a space, or else at which it follows the player.
function cellSize({ span, axes }, grid, space) {
  const extra = axes ? axesSpace : 0;
  const whole = Math.min(space.width / (grid.width + extra), space.height / (grid.height + extra), largestCell);
  if (!span || (whole >= smallestCell && Math.max(grid.rows, grid.columns) <= span)) return whole;
  const following = Math.max(Math.min(followingCell, Math.floor(Math.min(space.width, space.height) / leastInSight)), smallestCell);
  return Math.max(whole, following, Math.ceil(Math.max(space.width, space.height) / grid.edge(span - 2 * margin)));
}

// offset returns where a board begins along one side of a space. If it fits it is centred. If
// not, its focus is as near to the middle as it can be with no gap at either end.
function offset(space, board, focus) {
  return Math.round(board <= space ? (space - board) / 2 : Math.max(Math.min(space / 2 - focus, 0), space - board));
}

// inSight returns the range of rows or columns to paint for a length that begins at start.
function inSight(grid, start, length, count) {
  return [Math.max(grid.indexAt(start) - margin, 0), Math.min(grid.indexAt(start + length) + margin, count)];
}
