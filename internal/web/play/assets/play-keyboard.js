// Turns the keyboard into input, wherever on the page the focus is.

import { isAskingForFile } from "./play-file.js";
import { eraseLine, keys, sendKey, sendKeys, sendLine } from "./play-input.js";
import { line, setLine, wouldRevealPass } from "./play-line.js";
import { say } from "./play-notice.js";

// recalling is true from the up or down key until the next edit. During that time the server may
// fill the input box with a line from its command history.
let recalling = false;

export function showRecalled(text) {
  if (recalling) setLine(text);
}

// isElsewhere reports whether the keyboard belongs to a dialog or to some other box.
const isElsewhere = ({ target }) =>
  isAskingForFile() || Boolean(document.querySelector("dialog:modal")) || (target !== line && target.matches("textarea, select, input"));

function pressArrow({ key, repeat, target }) {
  // A key that is still held down when a game ends must not bring up old commands.
  const browsing = target === line && (key === "ArrowUp" || key === "ArrowDown") && (recalling || !repeat);
  const continuing = browsing && recalling;
  recalling = browsing;
  if (continuing) sendKeys(keys[key]);
  else sendKey(key);
}

document.getElementById("entry").addEventListener("submit", (event) => {
  event.preventDefault();
  recalling = false;
  if (wouldRevealPass()) {
    say("That line was ignored, because part of it was hidden. Please type it again.");
    setLine("");
  } else if (sendLine(line.value)) {
    setLine("");
  }
});

line.addEventListener("input", () => {
  if (recalling) sendKeys(eraseLine);
  recalling = false;
});

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing || event.metaKey || isElsewhere(event)) return;
  const { key, target } = event;
  const copying = line.selectionStart !== line.selectionEnd || !getSelection().isCollapsed;
  const editing = target === line && line.value && !(recalling && (key === "ArrowUp" || key === "ArrowDown"));
  const scrolling = target.id === "screen";
  if (key === "c" && event.ctrlKey && !copying) {
    event.preventDefault();
    setLine("");
    recalling = false;
    sendKey("Interrupt");
  } else if (key.startsWith("Arrow") && !(event.altKey || event.ctrlKey || event.shiftKey || editing || scrolling)) {
    event.preventDefault();
    pressArrow(event);
  } else if (/^\S$/u.test(key) && !event.ctrlKey) {
    line.focus(); // not for Space, which operates a button
  }
});

// A mouse click focuses the input box too. A tap does not, because the on-screen keyboard
// would cover the game.
addEventListener("click", (event) => {
  if (event.pointerType === "mouse" && getSelection().isCollapsed && !isElsewhere(event)) line.focus();
});

// A browser's undo history outlasts the emptying of a box, and would bring back a pass.
addEventListener("beforeinput", (event) => {
  if (event.inputType.startsWith("history") && event.target.matches("input")) event.preventDefault();
});
