const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const ground = document.createElement("canvas"); // a pixel a cell
const colours = { X: "#35507a", E: "#56d68a", "?": "#10151c" };
const floor = "#171f2a";
const glideTime = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : 60;

let stage = {};
let dots = new Map(); // by seat
let lastDrawn = 0;
let frame = 0;

// The golden angle keeps neighbouring seats' colours far apart.
export const colourOf = (seat) => `hsl(${(seat * 137.5 + 265) % 360} 85% 70%)`;

export function showStage(next) {
  stage = next;
  dots.clear();
  if (!stage.board) return;
  ground.width = stage.board[0].length;
  ground.height = stage.board.length;
  const brush = ground.getContext("2d");
  const most = stage.heat?.flat().reduce((a, b) => Math.max(a, b));
  stage.board.forEach((cells, row) => [...cells].forEach((cell, column) => {
    const heat = stage.heat?.[row][column] / most;
    brush.fillStyle = heat && cell !== "E" ? `color-mix(in srgb, #f2542d ${heat * 100}%, #5a2238)` : colours[cell] ?? floor;
    brush.fillRect(column, row, 1, 1);
  }));
}

// Players who share a cell stand in a ring, so that each can be seen.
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
  if (frame) return;
  lastDrawn = performance.now();
  frame = requestAnimationFrame(draw);
}

function draw(now) {
  frame = 0;
  if (!stage.board) return;
  const space = canvas.parentElement.getBoundingClientRect();
  const side = Math.max(1, Math.floor(devicePixelRatio * Math.min(space.width / ground.width, space.height / ground.height)));
  canvas.width = ground.width * side;
  canvas.height = ground.height * side;
  canvas.style.width = `${canvas.width / devicePixelRatio}px`;
  pen.imageSmoothingEnabled = false;
  pen.drawImage(ground, 0, 0, canvas.width, canvas.height);
  if (stage.way) drawWay(side);

  const share = 1 - Math.exp(-Math.max(now - lastDrawn, 1) / glideTime);
  for (const [seat, dot] of dots) {
    dot.x += (dot.goal.x - dot.x) * share;
    dot.y += (dot.goal.y - dot.y) * share;
    drawDot(seat, dot, side);
    if (Math.hypot(dot.goal.x - dot.x, dot.goal.y - dot.y) > 0.01) redraw();
  }
}

function drawWay(side) {
  pen.beginPath();
  for (const [row, column] of stage.way) pen.lineTo((column + 0.5) * side, (row + 0.5) * side);
  Object.assign(pen, { strokeStyle: "#e6edf3", lineWidth: Math.max(side / 5, 2), lineCap: "round", lineJoin: "round" });
  pen.stroke();
}

function drawDot(seat, dot, side) {
  const radius = Math.max(dot.radius * side, canvas.height / 120);
  pen.beginPath();
  pen.arc(dot.x * side, dot.y * side, radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: colourOf(seat), strokeStyle: "#10151c", lineWidth: radius / 7 });
  pen.fill();
  pen.stroke();
  Object.assign(pen, { fillStyle: "#10151c", font: `bold ${radius * 1.25}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  pen.fillText(dot.initial, dot.x * side, dot.y * side + radius / 12);
}

new ResizeObserver(redraw).observe(canvas.parentElement);
