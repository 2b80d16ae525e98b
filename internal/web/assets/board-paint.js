// Paints a board's cells. Each kind of cell has its own shape, so none is known by colour alone.

const colours = {
  floor: "#1b2533", trail: "#d9a441",
  wall: "#4f78b8", wallSide: "#2b4570",
  tile: "#30425e", tileSide: "#1f2c40", visited: "#8a6a2c", visitedSide: "#57431c", searched: "#171f2a", cross: "#8493a8",
  fog: "#39424f", wisp: "#4c5767", unknown: "#1d2531", letter: "#e6edf3",
  exit: "#56d68a", flag: "#0c2b19",
  cold: "#5a2238", hot: "#f2542d", way: "#e6edf3",
};

// paint fills a canvas with the part of a picture from top and left up to bottom and right.
// scale is the size of a cell in the canvas's pixels.
export function paint(canvas, picture, grid, { top, left, bottom, right }, scale) {
  // Whole pixels leave no seams between the cells.
  const pixel = (index) => Math.round(grid.edge(index) * scale);
  Object.assign(canvas, { width: pixel(right) - pixel(left), height: pixel(bottom) - pixel(top) });
  const context = canvas.getContext("2d");
  context.translate(-pixel(left), -pixel(top));
  context.lineCap = context.lineJoin = "round";

  const cells = [];
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const [x, y] = [pixel(column), pixel(row)];
      cells.push({ row, column, kind: picture.board[row][column], x, y, width: pixel(column + 1) - x, height: pixel(row + 1) - y });
    }
  }
  const brush = { context, picture, grid, scale, cells, only: (kinds) => cells.filter(({ kind }) => kinds.includes(kind)) };
  const layers = picture.seamless ? [paintFloor, paintHeat, paintWalls, paintFog] : [paintTiles, paintHeat];
  for (const layer of [...layers, paintLetters, paintWay, paintExits]) layer(brush);
}

// fill gathers a shape for each cell and fills them as one, so that neighbours join up.
function fill(context, colour, cells, addShape) {
  context.beginPath();
  cells.forEach(addShape);
  context.fillStyle = colour;
  context.fill();
}

function addDisc(context, x, y, radius) {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

function paintFloor({ context, grid, scale, cells, only }) {
  const addSquare = ({ x, y, width, height }) => context.rect(x, y, width, height);
  fill(context, colours.floor, cells, addSquare);
  const steps = only(".").filter(({ row, column }) => grid.isPlace(row, column));
  fill(context, colours.trail, steps, ({ x, y, width, height }) => addDisc(context, x + width / 2, y + height / 2, scale * 0.12));
}

// paintWalls rounds the corners that stick out, and gives each wall a darker side below its top.
function paintWalls({ context, picture, grid, scale, only }) {
  const isOpen = (row, column) => picture.board[row]?.[column] !== "X";
  const [radius, depth] = grid.thinWalls ? [scale * 0.1, 0] : [scale * 0.26, Math.round(scale * 0.16)];
  const addWall = (lift) => ({ row, column, x, y, width, height }) => {
    const [north, east, south, west] = [isOpen(row - 1, column), isOpen(row, column + 1), isOpen(row + 1, column), isOpen(row, column - 1)];
    const corners = [north && west, north && east, south && east, south && west].map((sticksOut) => (sticksOut ? radius : 0));
    context.roundRect(x, y, width, height - (south ? lift : 0), corners);
  };
  const walls = only("X");
  fill(context, colours.wallSide, walls, addWall(0));
  fill(context, colours.wall, walls, addWall(depth));
}

// paintFog covers what has not been seen with clouds, whose puffs depend only on where they are.
function paintFog({ context, grid, scale, only }) {
  const hidden = only("?");
  const places = hidden.filter(({ row, column }) => grid.isPlace(row, column));
  const addPuff = (salt, least, drift) => ({ row, column, x, y, width, height }) => {
    const [across, down, size] = [1, 2, 3].map((n) => scatter(row, column, salt + n));
    addDisc(context, x + width / 2 + (across - 0.5) * drift * scale, y + height / 2 + (down - 0.5) * drift * scale, (least + size * 0.08) * scale);
  };
  fill(context, colours.fog, hidden, ({ x, y, width, height }) => context.rect(x, y, width, height));
  fill(context, colours.fog, places, addPuff(0, 0.62, 0.1));
  const wisps = places.filter(({ row, column }) => scatter(row, column, 0) < 0.15);
  fill(context, colours.wisp, wisps, (cell) => addWisp(context, cell, scale));
}

function addWisp(context, { x, y }, scale) {
  for (const [across, down, radius] of [[0.27, 0.58, 0.15], [0.49, 0.48, 0.23], [0.73, 0.57, 0.16]]) {
    addDisc(context, x + across * scale, y + down * scale, radius * scale);
  }
  context.rect(x + 0.27 * scale, y + 0.55 * scale, 0.46 * scale, 0.18 * scale);
}

// scatter returns a number from 0 to 1 that looks random, but is always the same for a cell.
function scatter(row, column, salt) {
  return Math.abs(Math.sin(row * 12.9898 + column * 78.233 + salt * 37.719) * 43758.5453) % 1;
}

const addTile = (context, scale, lift = 0) => ({ x, y, width, height }) => {
  const gap = scale * 0.04;
  context.roundRect(x + gap, y + gap, width - 2 * gap, height - 2 * gap - lift, scale * 0.16);
};

// paintTiles paints a board whose cells stand apart. A tile lies flat if it has been searched, when it
// is crossed out, or if it is unknown, when it has a cloud.
function paintTiles({ context, scale, cells, only }) {
  const raise = (tiles, top, side) => {
    fill(context, side, tiles, addTile(context, scale));
    fill(context, top, tiles, addTile(context, scale, scale * 0.08));
  };
  raise(cells.filter(({ kind }) => !"X?*.P".includes(kind)), colours.tile, colours.tileSide);
  raise(only("X"), colours.wall, colours.wallSide);
  raise(only(".P"), colours.visited, colours.visitedSide);
  fill(context, colours.unknown, only("?"), addTile(context, scale));
  fill(context, colours.fog, only("?"), (cell) => addWisp(context, cell, scale));
  fill(context, colours.searched, only("*"), addTile(context, scale));
  context.beginPath();
  for (const { x, y } of only("*")) {
    for (const [from, to] of [[0.37, 0.63], [0.63, 0.37]]) {
      context.moveTo(x + from * scale, y + 0.37 * scale);
      context.lineTo(x + to * scale, y + 0.63 * scale);
    }
  }
  Object.assign(context, { strokeStyle: colours.cross, lineWidth: scale * 0.07 }).stroke();
}

// paintLetters writes out any cell that has no shape here, as a game that a program has added may have.
function paintLetters({ context, picture: { figures = [], seamless }, scale, cells }) {
  const shaped = seamless ? " XEPIT.?" : " EPIT.?_*";
  const isCovered = ({ row, column }) => figures.some(({ at }) => at[0] === row && at[1] === column);
  Object.assign(context, { fillStyle: colours.letter, font: `bold ${scale * 0.6}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  for (const cell of cells) {
    if (!shaped.includes(cell.kind) && !isCovered(cell)) context.fillText(cell.kind, cell.x + cell.width / 2, cell.y + cell.height / 2);
  }
}

function paintHeat({ context, picture: { heat, seamless }, scale, cells }) {
  if (!heat) return;
  const most = heat.flat().reduce((a, b) => Math.max(a, b));
  const addShape = seamless ? ({ x, y, width, height }) => context.rect(x, y, width, height) : addTile(context, scale);
  for (const cell of cells) {
    const warmth = heat[cell.row][cell.column] / most;
    if (warmth) fill(context, `color-mix(in srgb, ${colours.hot} ${warmth * 100}%, ${colours.cold})`, [cell], addShape);
  }
}

function paintWay({ context, picture: { way }, grid, scale }) {
  if (!way) return;
  context.beginPath();
  for (const [row, column] of way) context.lineTo(grid.middle(column) * scale, grid.middle(row) * scale);
  Object.assign(context, { strokeStyle: colours.way, lineWidth: Math.max(scale / 5, 2) }).stroke();
}

const flag = new Path2D("M.28 .18h.08v.03l.42 .17l-.42 .18v.26h-.08z");

function paintExits({ context, scale, only }) {
  const exits = only("E");
  fill(context, colours.exit, exits, addTile(context, scale));
  context.fillStyle = colours.flag;
  for (const { x, y, width, height } of exits) {
    context.save();
    context.transform(width, 0, 0, height, x, y);
    context.fill(flag);
    context.restore();
  }
}
