// Guards against a tap that was meant for a button that has just gone, such as the second of a double
// tap on Leave, or one press of the pad too many as a game ends.

const main = document.querySelector("main");

// settlingTime is the pause, in milliseconds, after which a tap is taken to be meant for what is there now.
const settlingTime = 400;

let lastTap = -Infinity;
let timer;

// settle is for when buttons have moved. No tap reaches them until the player has paused.
export function settle() {
  const left = lastTap + settlingTime - performance.now();
  main.classList.toggle("settling", left > 0);
  clearTimeout(timer);
  if (left > 0) timer = setTimeout(settle, left);
}

addEventListener("pointerdown", () => (lastTap = performance.now()), { capture: true });
