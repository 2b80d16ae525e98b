// The input box, and the hiding of a pass that is typed in it.

import { thisTab } from "./play-memory.js";

export const line = document.getElementById("line");

const beforePass = /^\s*login\s+\S+\s+(?=\S)/i;

// loginStart is the text that came before a pass in the box, or "" if the box holds no pass.
let loginStart = "";

export function setLine(text) {
  line.value = text;
  maskLine();
}

// maskLine hides the box's text once a pass is typed in it, since the server sees nothing
// before Enter. However the text is edited, it stays hidden until the pass is erased, or the
// whole line is typed over.
function maskLine() {
  const [start] = line.value.match(beforePass) ?? [];
  if (start) loginStart = start;
  else if (loginStart.startsWith(line.value) || line.value.length === 1) loginStart = "";
  line.classList.toggle("masked", Boolean(loginStart));
}

// wouldRevealPass reports whether the box holds a pass that the server would not know for one, and would show.
export const wouldRevealPass = () => Boolean(loginStart) && !beforePass.test(line.value);

export const isAskingSecret = () => Boolean(thisTab.askingSecret);

// setAskingSecret masks the whole box, or stops doing so. The state is saved for the tab,
// because the server's question outlasts a reload.
export function setAskingSecret(asking) {
  thisTab.askingSecret = asking && "yes";
  line.classList.toggle("secret", asking);
}

// abandonSecret erases a half-typed secret whose question has gone, so that it is neither
// shown nor sent as a command.
export function abandonSecret() {
  if (isAskingSecret()) setLine("");
  setAskingSecret(false);
}

// focusLine gives the box the keyboard, unless that would cover the game with one on the screen.
export function focusLine() {
  line.blur(); // when a dialog closes, Chromium gives the box the focus but no caret, and typing does nothing
  if (!matchMedia("(pointer: coarse)").matches) line.focus();
}

line.addEventListener("input", maskLine);
setAskingSecret(isAskingSecret());
