const [title, status, board, text, play, slider, speed] =
  ["title", "status", "board", "text", "play", "step", "speed"].map((id) => document.getElementById(id));

const film = await (await fetch(location.pathname + "/game.json")).json();
const last = film.frames.length - 1;
const endings = { won: "won", lost: "lost" };

// A cell is a square of one colour, and may have a disc of another on it.
const ground = "#1a222d";
const looks = {
  X: { square: "#35507a" },
  "?": { square: "#141a22" },
  E: { square: "#56d68a" },
  T: { disc: "#56d68a", radius: 0.42 },
  P: { disc: "#ffc24b", radius: 0.42 },
  I: { disc: "#ffc24b", radius: 0.42 },
  ".": { disc: "#b8892f", radius: 0.14 },
  "*": { disc: "#b8892f", radius: 0.14 },
};
const side = film.board && Math.ceil(1200 / Math.max(film.board.length, film.board[0].length));
const gap = film.game === "maze" ? 0 : Math.floor(side / 20);
let painted = Infinity;

function paintCell(row, column, character) {
  const pen = board.getContext("2d");
  const look = looks[character] ?? {};
  pen.fillStyle = look.square ?? ground;
  pen.fillRect(column * side + gap, row * side + gap, side - 2 * gap, side - 2 * gap);
  if (look.disc) {
    pen.fillStyle = look.disc;
    pen.beginPath();
    pen.arc((column + 0.5) * side, (row + 0.5) * side, side * look.radius, 0, 2 * Math.PI);
    pen.fill();
  }
}

// Frames hold only what changed, so going back starts again from the first board.
function paint(step) {
  if (step < painted) {
    film.board.forEach((cells, row) => [...cells].forEach((cell, column) => paintCell(row, column, cell)));
    painted = 0;
  }
  for (const frame of film.frames.slice(painted + 1, step + 1)) {
    for (const [row, column, code] of frame.cells ?? []) paintCell(row, column, String.fromCharCode(code));
  }
  painted = step;
}

function show(step) {
  const frame = film.frames[step];
  slider.value = step;
  if (film.board) paint(step);
  text.textContent = frame.text.map((index) => film.texts[index]).join("\n");
  const parts = [`Moves: ${frame.moves}`, `${(frame.ms / 1000).toFixed(1)} s`];
  if (frame.points !== undefined) parts.splice(1, 0, `Points: ${frame.points}`);
  if (step === last) parts.push(endings[film.status] ?? "not finished");
  status.textContent = parts.join(" · ");
}

let timer;

function pause() {
  clearTimeout(timer);
  timer = undefined;
  play.textContent = "Play";
}

// The pace is the player's own, but neither a blur nor a wait.
function advance() {
  const step = slider.valueAsNumber;
  if (step === last) return pause();
  const wait = Math.min(Math.max(film.frames[step + 1].ms - film.frames[step].ms, 120), 1500);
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

document.title = title.textContent = `${film.player} in ${film.level}`;
slider.max = last;
if (film.board) {
  board.width = film.board[0].length * side;
  board.height = film.board.length * side;
  board.hidden = false;
}
show(0);
