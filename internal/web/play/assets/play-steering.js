// Turns swipes on the stage, and presses of the pad, into arrow keys.

import { sendCommand, sendKey } from "./play-input.js";
import { settle } from "./play-settle.js";

const [stage, pad] = ["stage", "pad"].map((id) => document.getElementById(id));

// swipeLength is how far a finger must go, in CSS pixels, to make a move.
const swipeLength = 24;
// A button that is held down repeats like a key. These are in milliseconds.
const repeatDelay = 400;
const repeatInterval = 140;

// A swipe makes one move however long it is, and another each time that it turns a corner.
let swipe;

stage.addEventListener("pointerdown", ({ isPrimary, pointerId, x, y }) => {
  if (!isPrimary || !stage.matches(".steered")) return;
  swipe = { pointerId, x, y };
  stage.setPointerCapture(pointerId);
});

stage.addEventListener("pointermove", ({ pointerId, x, y }) => {
  if (pointerId !== swipe?.pointerId) return;
  const [across, down] = [x - swipe.x, y - swipe.y];
  if (Math.hypot(across, down) < swipeLength) return;
  // A slanting stroke could mean either of two ways, so a turn must be a clear one.
  const clearly = swipe.key ? 2 : 1;
  let { key } = swipe;
  if (Math.abs(across) >= clearly * Math.abs(down)) key = across > 0 ? "ArrowRight" : "ArrowLeft";
  else if (Math.abs(down) >= clearly * Math.abs(across)) key = down > 0 ? "ArrowDown" : "ArrowUp";
  if (key !== swipe.key && stage.matches(".steered")) sendKey(key);
  swipe = { pointerId, x, y, key };
});

stage.addEventListener("lostpointercapture", () => (swipe = undefined));

let repeating;

// setSteered says whether the arrows move something on the stage. Players often tap once too often
// as a game ends, and that tap must not land on whatever has taken the pad's place.
export function setSteered(steered) {
  const hasEnded = stage.matches(".steered") && !steered;
  stage.classList.toggle("steered", steered);
  if (hasEnded) settle();
}

function press(key, wait) {
  clearTimeout(repeating);
  if (!pad.offsetParent) return; // it is no longer shown
  sendKey(key);
  repeating = setTimeout(press, wait, key, repeatInterval);
}

for (const button of pad.querySelectorAll("[data-key]")) {
  const { key } = button.dataset;
  button.addEventListener("pointerdown", (event) => event.button === 0 && press(key, repeatDelay));
  // A click with no pointer behind it comes from the keyboard or a screen reader.
  button.addEventListener("click", (event) => event.detail === 0 && sendKey(key));
  // A touch makes no menu, and no click on what is under the finger by the time that it lifts.
  for (const type of ["contextmenu", "touchend"]) button.addEventListener(type, (event) => event.cancelable && event.preventDefault());
  for (const end of ["pointerup", "pointerleave", "pointercancel"]) button.addEventListener(end, () => clearTimeout(repeating));
}
addEventListener("blur", () => clearTimeout(repeating));

// Plain mode has no choices, so its pad has the way out of a game.
document.getElementById("leave").addEventListener("click", () => sendCommand("quit"));
