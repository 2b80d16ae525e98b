// The replay page. It loads a saved game as JSON, and plays it back step by step.

const [title, status, board, text, play, slider, speed] =
  ["title", "status", "board", "text", "play", "step", "speed"].map((id) => document.getElementById(id));

const replay = await (await fetch(location.pathname + "/game.json")).json();
const last = replay.frames.length - 1;
const endings = { won: "won", lost: "lost" };

// A cell is a square of one colour, and may have a disc of another on it.
const floorColour = "#1a222d";
const cellStyles = {
  X: { square: "#35507a" },
  "?": { square: "#141a22" },
  E: { square: "#56d68a" },
  T: { disc: "#56d68a", radius: 0.42 },
  P: { disc: "#ffc24b", radius: 0.42 },
  I: { disc: "#ffc24b", radius: 0.42 },
  ".": { disc: "#b8892f", radius: 0.14 },
  "*": { disc: "#b8892f", radius: 0.14 },
};
const cellSize = replay.board && Math.ceil(1200 / Math.max(replay.board.length, replay.board[0].length));
const gap = replay.seamless ? 0 : Math.floor(cellSize / 20);
let paintedStep = Infinity;

function paintCell(row, column, character) {
  const context = board.getContext("2d");
  const style = cellStyles[character] ?? {};
  context.fillStyle = style.square ?? floorColour;
  context.fillRect(column * cellSize + gap, row * cellSize + gap, cellSize - 2 * gap, cellSize - 2 * gap);
  if (style.disc) {
    context.fillStyle = style.disc;
    context.beginPath();
    context.arc((column + 0.5) * cellSize, (row + 0.5) * cellSize, cellSize * style.radius, 0, 2 * Math.PI);
    context.fill();
  }
}

// paint draws the board at a step. A frame holds only the cells that changed, so going
// backwards means repainting from the first board.
function paint(step) {
  if (step < paintedStep) {
    replay.board.forEach((cells, row) => [...cells].forEach((cell, column) => paintCell(row, column, cell)));
    paintedStep = 0;
  }
  for (const frame of replay.frames.slice(paintedStep + 1, step + 1)) {
    for (const [row, column, code] of frame.cells ?? []) paintCell(row, column, String.fromCharCode(code));
  }
  paintedStep = step;
}

function show(step) {
  const frame = replay.frames[step];
  slider.value = step;
  if (replay.board) paint(step);
  text.textContent = frame.text.map((index) => replay.texts[index]).join("\n");
  const parts = [`Moves: ${frame.moves}`, `${(frame.ms / 1000).toFixed(1)} s`];
  if (frame.points !== undefined) parts.splice(1, 0, `Points: ${frame.points}`);
  if (step === last) parts.push(endings[replay.status] ?? "not finished");
  status.textContent = parts.join(" · ");
}

let timer;

function pause() {
  clearTimeout(timer);
  timer = undefined;
  play.textContent = "Play";
}

// advance schedules the next step. It follows the player's own timing, but limits each pause
// so that the replay is neither too fast to follow nor slow to watch.
function advance() {
  const step = slider.valueAsNumber;
  if (step === last) return pause();
  const wait = Math.min(Math.max(replay.frames[step + 1].ms - replay.frames[step].ms, 120), 1500);
  play.textContent = "Pause";
  timer = setTimeout(() => {
    show(step + 1);
    advance();
  }, wait / speed.value);
}

play.addEventListener("click", () => {
  if (timer) return pause();
  if (slider.valueAsNumber === last) show(0);
  advance();
});
slider.addEventListener("input", () => {
  pause();
  show(slider.valueAsNumber);
});

document.title = title.textContent = `${replay.player} in ${replay.level}`;
slider.max = last;
if (replay.board) {
  board.width = replay.board[0].length * cellSize;
  board.height = replay.board.length * cellSize;
  board.hidden = false;
}
show(0);
