// Every module sends the player's input through this one. Each function returns false if the link is down.

import { abandonSecret, isAskingSecret } from "./play-line.js";
import { link } from "./play-link.js";
import { logOut } from "./play-logout.js";
import { thisTab } from "./play-memory.js";
import { say } from "./play-notice.js";
import { scrollToEnd } from "./play-screen.js";

const plain = document.getElementById("plain");

export const keys = { ArrowUp: "\x1b[A", ArrowDown: "\x1b[B", ArrowRight: "\x1b[C", ArrowLeft: "\x1b[D", Interrupt: "\x03" };
export const eraseLine = "\x15";

// sendKeys sends a string or a Uint8Array as it is, in one message.
export function sendKeys(typed) {
  if (!link.type(typed)) return false;
  say("");
  scrollToEnd();
  return true;
}

// sendKey sends "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight" or "Interrupt".
export const sendKey = (name) => sendKeys(eraseLine + keys[name]);

// sendLine sends a line as if it had been typed. The page carries out logout itself, because
// a pause or a dead link would hold the line up.
export function sendLine(text) {
  if (text.trim().toLowerCase() === "logout") {
    logOut();
    return true;
  }
  if (!sendKeys(`${eraseLine}${text.replace(/\p{Cc}/gu, " ")}\n`)) return false;
  const [isPlainCommand, off] = text.match(/^\s*plain(?:\s+on|\s+(off))?\s*$/i) ?? [];
  if (isPlainCommand && !isAskingSecret()) showPlain(!off);
  return true;
}

// sendCommand is like sendLine, but first cancels any question for a secret, which
// would take the command as its answer.
export function sendCommand(text) {
  if (isAskingSecret() && sendLine("")) abandonSecret();
  return sendLine(text);
}

function showPlain(on) {
  thisTab.plain = on && "on";
  plain.setAttribute("aria-pressed", on);
}

plain.addEventListener("click", () => sendCommand(thisTab.plain ? "plain off" : "plain"));
showPlain(Boolean(thisTab.plain));
