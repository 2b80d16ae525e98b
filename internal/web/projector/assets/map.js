// Draws the projector's map: the board, a moving dot for each player, and after a race
// the heat map and the shortest path.

const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const boardImage = document.createElement("canvas"); // the board, at one pixel for each cell
const colours = { X: "#35507a", E: "#56d68a", "?": "#10151c" };
const floor = "#171f2a";
const glideTime = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 60; // milliseconds

let stage = {};
let dots = new Map(); // by seat
let lastDrawn = 0;
let pendingFrame = 0;

// The golden angle keeps neighbouring seats' colours far apart.
export const colourOf = (seat) => `hsl(${(seat * 137.5 + 265) % 360} 85% 70%)`;

// showStage prepares the parts of the map that stay the same during one phase of a round.
export function showStage(next) {
  stage = next;
  dots.clear();
  if (!stage.board) return;
  boardImage.width = stage.board[0].length;
  boardImage.height = stage.board.length;
  const boardContext = boardImage.getContext("2d");
  const maxHeat = stage.heat?.flat().reduce((a, b) => Math.max(a, b));
  stage.board.forEach((cells, row) => [...cells].forEach((cell, column) => {
    const heat = stage.heat?.[row][column] / maxHeat;
    boardContext.fillStyle = heat && cell !== "E" ? `color-mix(in srgb, #f2542d ${heat * 100}%, #5a2238)` : colours[cell] ?? floor;
    boardContext.fillRect(column, row, 1, 1);
  }));
}

// showPlayers sets where each player's dot should move to. Players who share a cell are
// arranged in a ring, so that each can be seen.
export function showPlayers(players) {
  const before = dots;
  dots = new Map();
  for (const crowd of Map.groupBy(players.filter((player) => player.at), (player) => `${player.at}`).values()) {
    const spread = crowd.length > 1 ? 0.24 : 0;
    crowd.forEach(({ seat, name, at }, i) => {
      const angle = (2 * Math.PI * i) / crowd.length;
      const goal = { x: at[1] + 0.5 + spread * Math.cos(angle), y: at[0] + 0.5 + spread * Math.sin(angle) };
      dots.set(seat, { ...goal, ...before.get(seat), goal, radius: 0.46 - spread / 2, initial: [...name][0] });
    });
  }
  redraw();
}

function redraw() {
  if (pendingFrame) return;
  lastDrawn = performance.now();
  pendingFrame = requestAnimationFrame(draw);
}

function draw(now) {
  pendingFrame = 0;
  if (!stage.board) return;
  const space = canvas.parentElement.getBoundingClientRect();
  const cellSize = Math.max(1, Math.floor(devicePixelRatio * Math.min(space.width / boardImage.width, space.height / boardImage.height)));
  canvas.width = boardImage.width * cellSize;
  canvas.height = boardImage.height * cellSize;
  canvas.style.width = `${canvas.width / devicePixelRatio}px`;
  context.imageSmoothingEnabled = false;
  context.drawImage(boardImage, 0, 0, canvas.width, canvas.height);
  if (stage.way) drawShortestPath(cellSize);

  // Move each dot part of the way to its goal, and keep animating until all have arrived.
  const fraction = 1 - Math.exp(-Math.max(now - lastDrawn, 1) / glideTime);
  for (const [seat, dot] of dots) {
    dot.x += (dot.goal.x - dot.x) * fraction;
    dot.y += (dot.goal.y - dot.y) * fraction;
    drawDot(seat, dot, cellSize);
    if (Math.hypot(dot.goal.x - dot.x, dot.goal.y - dot.y) > 0.01) redraw();
  }
}

function drawShortestPath(cellSize) {
  context.beginPath();
  for (const [row, column] of stage.way) context.lineTo((column + 0.5) * cellSize, (row + 0.5) * cellSize);
  Object.assign(context, { strokeStyle: "#e6edf3", lineWidth: Math.max(cellSize / 5, 2), lineCap: "round", lineJoin: "round" });
  context.stroke();
}

function drawDot(seat, dot, cellSize) {
  const radius = Math.max(dot.radius * cellSize, canvas.height / 120);
  context.beginPath();
  context.arc(dot.x * cellSize, dot.y * cellSize, radius, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: colourOf(seat), strokeStyle: "#10151c", lineWidth: radius / 7 });
  context.fill();
  context.stroke();
  Object.assign(context, { fillStyle: "#10151c", font: `bold ${radius * 1.25}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  context.fillText(dot.initial, dot.x * cellSize, dot.y * cellSize + radius / 12);
}

new ResizeObserver(redraw).observe(canvas.parentElement);
