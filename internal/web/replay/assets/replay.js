// The replay page. It loads a saved game as JSON, and plays it back step by step.

import { Board } from "../../shared/assets/board.js";
import { loadReplay } from "./load.js";
import { picturesOf } from "./pictures.js";

const [stage, title, status, text, play, slider, speed] =
  ["stage", "title", "status", "text", "play", "step", "speed"].map((id) => document.getElementById(id));

const replay = await loadReplay();
const board = new Board(stage);
const pictureAt = picturesOf(replay);
const last = replay.frames.length - 1;
const endings = { won: "won", lost: "lost" };

function show(step) {
  const frame = replay.frames[step];
  slider.value = step;
  if (replay.board) board.show(pictureAt(step));
  text.textContent = frame.text.map((index) => replay.texts[index]).join("\n");
  text.scrollTop = 0;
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

document.title = title.textContent = `${replay.player}${replay.bot ? " (bot)" : ""} in ${replay.level}`;
slider.max = last;
stage.hidden = !replay.board;
document.querySelector("footer").hidden = false;
show(0);
