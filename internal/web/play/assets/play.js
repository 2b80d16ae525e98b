// The player's page. It sends the keyboard's input to a session on the server, and shows the output.

import { askForFile, forgetFile, isAskingForFile, onFileAnswer } from "./play-file.js";
import { useInput } from "./play-input.js";
import { Link } from "./play-link.js";
import { keepToken, token } from "./play-memory.js";
import { showPicture } from "./play-picture.js";
import { onResize, scrollToEnd, show, size } from "./play-screen.js";
import { home } from "./play-site.js";

const [entry, prompt, line, status, again, plain] =
  ["entry", "prompt", "line", "status", "again", "plain"].map((id) => document.getElementById(id));

const keys = { ArrowUp: "\x1b[A", ArrowDown: "\x1b[B", ArrowRight: "\x1b[C", ArrowLeft: "\x1b[D", Interrupt: "\x03" };
const eraseLine = "\x15";
const soloPrompts = ["move> ", "search> "];
const beforePass = /^\s*login\s+\S+\s+(?=\S)/i;

// recalling is true from an arrow key until the next edit. During that time the server may
// fill the input box with a line from its command history.
let recalling = false;

// loginStart is the text that came before a pass in the input box, or "" if the box holds no pass.
let loginStart = "";

const link = new Link({
  hello: () => ({ protocol: 2, tab: sessionStorage.tab, token: token(), seat: sessionStorage.seat, ...size() }),

  note(note) {
    if (note.token !== undefined) keepToken(note.token);
    if (note.token === "") forgetFile();
    if (note.seat !== undefined) sessionStorage.seat = note.seat;
    if (note.tab) onConnected(note);
  },

  update(update) {
    if (update.picture) showPicture(update.picture);
    show(update);
    if (update.prompt !== undefined) {
      sessionStorage.prompt = update.prompt;
      prompt.textContent = update.prompt || "Command";
      setAskingSecret(Boolean(update.secret));
      setAskingFile(Boolean(update.file));
    }
    if (update.recalled !== undefined && recalling) setLine(update.recalled);
  },

  lost(reason) {
    status.textContent = reason || "The connection is lost. Reconnecting…";
  },

  ended(reason) {
    sessionStorage.removeItem("tab");
    sessionStorage.removeItem("prompt");
    sessionStorage.removeItem("seat");
    abandonSecret();
    askForFile(false);
    status.textContent = reason || "The session has ended.";
    again.hidden = false;
    again.focus();
  },
});

// onConnected handles the server's reply to hello. tab identifies the session, and fresh is
// true if the session is new. It restores plain mode, and then follows a /join link or
// resumes a solo game that was interrupted.
function onConnected({ tab, fresh }) {
  sessionStorage.tab = tab;
  status.textContent = "";
  if (fresh) abandonSecret();
  if (fresh) askForFile(false);
  if (fresh && sessionStorage.plain) sendLine("plain");
  const [, code] = location.pathname.match(/\/join\/([^/]+)$/) ?? [];
  if (code !== undefined) {
    history.replaceState(null, "", home); // so that a reload does not join again
    if (/^[a-z]{4}$/i.test(code)) sendCommand(`join ${code}`);
    else status.textContent = "That link has no room's code in it. Type join and the four letters.";
  } else if (fresh && token() && soloPrompts.includes(sessionStorage.prompt)) {
    sendLine("resume");
  }
}

// sendLine sends a line of input, and returns false if there is no connection.
function sendLine(text) {
  if (!link.type(`${eraseLine}${text}\n`)) return false;
  const [isPlainCommand, off] = text.match(/^\s*plain(?:\s+on|\s+(off))?\s*$/i) ?? [];
  if (isPlainCommand && !sessionStorage.askingSecret) showPlain(!off);
  recalling = false;
  status.textContent = "";
  scrollToEnd();
  return true;
}

// sendCommand sends a command that the player did not type. It first cancels any question
// for a secret or a file, which would take the command as its answer.
function sendCommand(text) {
  if (isAskingForFile()) link.type(keys.Interrupt);
  if (sessionStorage.askingSecret && sendLine("")) abandonSecret();
  sendLine(text);
}

// setAskingSecret masks the whole input box, or stops doing so. The state is saved for the tab,
// because the server's question outlasts a reload. The box never becomes a password field,
// since a browser would offer to save the pass on a shared computer.
function setAskingSecret(asking) {
  sessionStorage.askingSecret = asking ? "yes" : "";
  line.classList.toggle("secret", asking);
}

function setAskingFile(asking) {
  const wasAsking = isAskingForFile();
  askForFile(asking);
  if (wasAsking && !asking) line.focus();
  if (asking) scrollToEnd();
}

// abandonSecret erases a half-typed secret whose question has gone, so that it is neither
// shown nor sent as a command.
function abandonSecret() {
  if (sessionStorage.askingSecret) setLine("");
  setAskingSecret(false);
}

function setLine(text) {
  line.value = text;
  maskLine();
}

// maskLine hides the input box's text once a pass is typed in it, since the server sees nothing
// before Enter. However the text is edited, it stays hidden until the pass is erased, or the
// whole line is typed over.
function maskLine() {
  const [start] = line.value.match(beforePass) ?? [];
  if (start) loginStart = start;
  else if (loginStart.startsWith(line.value) || line.value.length === 1) loginStart = "";
  line.classList.toggle("masked", Boolean(loginStart));
}

function showPlain(on) {
  sessionStorage.plain = on ? "on" : "";
  plain.setAttribute("aria-pressed", on);
}

// sendKey sends an arrow key or an interrupt (Ctrl-C).
function sendKey(key) {
  if (key === "Interrupt") setLine("");
  recalling = key !== "Interrupt" && (recalling || !line.value);
  // Erase the line before left or right, or they would move the server's cursor within a recalled line.
  const sideways = key === "ArrowLeft" || key === "ArrowRight";
  link.type(recalling && !sideways ? keys[key] : eraseLine + keys[key]);
  scrollToEnd();
}

entry.addEventListener("submit", (event) => {
  event.preventDefault();
  if (loginStart && !beforePass.test(line.value)) {
    // The server would not know that this line holds a pass, and would show it.
    status.textContent = "That line was ignored, because part of it was hidden. Please type it again.";
    setLine("");
  } else if (sendLine(line.value)) {
    setLine("");
  }
});

line.addEventListener("input", () => {
  maskLine();
  if (recalling) link.type(eraseLine);
  recalling = false;
});

line.addEventListener("keydown", (event) => {
  const copying = line.selectionStart !== line.selectionEnd || !getSelection().isCollapsed;
  const interrupt = event.key === "c" && event.ctrlKey && !copying;
  const unmodified = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.isComposing);
  const browsingHistory = recalling && (event.key === "ArrowUp" || event.key === "ArrowDown");
  if (interrupt || (unmodified && event.key.startsWith("Arrow") && (!line.value || browsingHistory))) {
    event.preventDefault();
    sendKey(interrupt ? "Interrupt" : event.key);
  }
});

// Typing anywhere on the page focuses the input box. Space does not, so that it still
// operates a button or a checkbox.
addEventListener("keydown", (event) => {
  const printable = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (printable && !isAskingForFile()) line.focus();
});

// A mouse click focuses the input box too. A tap does not, because the on-screen keyboard
// would cover the game.
addEventListener("click", (event) => {
  if (event.pointerType === "mouse" && getSelection().isCollapsed && !isAskingForFile()) line.focus();
});

onFileAnswer((typed) => link.type(typed));

plain.addEventListener("click", () => sendCommand(sessionStorage.plain ? "plain off" : "plain"));

again.addEventListener("click", () => {
  again.hidden = true;
  line.focus();
  link.connect();
});

useInput({ sendLine, sendKey, sendCommand, sendKeys: (typed) => link.type(typed) });
showPlain(Boolean(sessionStorage.plain));
setAskingSecret(Boolean(sessionStorage.askingSecret));
onResize((measured) => link.tell(measured));
link.connect();
