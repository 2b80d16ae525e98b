// The player's page: joins the keyboard and the screen to a session.

import { Link } from "./play-link.js";
import { keepToken, token } from "./play-memory.js";
import { onResize, scrollToEnd, show, size } from "./play-screen.js";

const [entry, prompt, line, status, again, plain] =
  ["entry", "prompt", "line", "status", "again", "plain"].map((id) => document.getElementById(id));

const keys = { ArrowUp: "\x1b[A", ArrowDown: "\x1b[B", ArrowRight: "\x1b[C", ArrowLeft: "\x1b[D", Interrupt: "\x03" };
const eraseLine = "\x15";
const soloPrompts = ["move> ", "search> "];

// Set from an arrow key until the next edit, while the line is the server's to
// fill from its history.
let recalling = false;

const link = new Link({
  hello: () => ({ tab: sessionStorage.tab, token: token(), ...size() }),

  note(note) {
    if (note.token !== undefined) keepToken(note.token);
    if (note.tab) arrive(note);
  },

  update(update) {
    show(update);
    if (update.prompt !== undefined) {
      sessionStorage.prompt = update.prompt;
      prompt.textContent = update.prompt || "Command";
    }
    if (update.recalled !== undefined && recalling) line.value = update.recalled;
  },

  lost(reason) {
    status.textContent = reason || "The connection is lost. Reconnecting…";
  },

  ended(reason) {
    sessionStorage.removeItem("tab");
    sessionStorage.removeItem("prompt");
    status.textContent = reason || "The session has ended.";
    again.hidden = false;
    again.focus();
  },
});

function arrive({ tab, fresh }) {
  sessionStorage.tab = tab;
  status.textContent = "";
  if (fresh && sessionStorage.plain) enter("plain");
  const [, code] = location.pathname.match(/^\/join\/(.*)/) ?? [];
  if (code !== undefined) {
    history.replaceState(null, "", "/"); // so that a reload does not join again
    if (/^[a-z]{4}$/i.test(code)) enter(`join ${code}`);
    else status.textContent = "That link has no room's code in it. Type join and the four letters.";
  } else if (fresh && token() && soloPrompts.includes(sessionStorage.prompt)) {
    enter("resume");
  }
}

function enter(text) {
  if (!link.type(`${eraseLine}${text}\n`)) return false;
  const [asked, off] = text.match(/^\s*plain(?:\s+on|\s+(off))?\s*$/i) ?? [];
  if (asked) showPlain(!off);
  recalling = false;
  status.textContent = "";
  scrollToEnd();
  return true;
}

function showPlain(on) {
  sessionStorage.plain = on ? "on" : "";
  plain.setAttribute("aria-pressed", on);
}

function press(key) {
  if (key === "Interrupt") line.value = "";
  recalling = key !== "Interrupt" && (recalling || !line.value);
  // Left and right would move the server's cursor within a recalled line.
  const sideways = key === "ArrowLeft" || key === "ArrowRight";
  link.type(recalling && !sideways ? keys[key] : eraseLine + keys[key]);
  scrollToEnd();
}

entry.addEventListener("submit", (event) => {
  event.preventDefault();
  if (enter(line.value)) line.value = "";
});

line.addEventListener("input", () => {
  if (recalling) link.type(eraseLine);
  recalling = false;
});

line.addEventListener("keydown", (event) => {
  const copying = line.selectionStart !== line.selectionEnd || !getSelection().isCollapsed;
  const interrupt = event.key === "c" && event.ctrlKey && !copying;
  const bare = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.isComposing);
  const browsing = recalling && (event.key === "ArrowUp" || event.key === "ArrowDown");
  if (interrupt || (bare && event.key.startsWith("Arrow") && (!line.value || browsing))) {
    event.preventDefault();
    press(interrupt ? "Interrupt" : event.key);
  }
});

for (const button of document.querySelectorAll("#pad button")) {
  button.addEventListener("click", () => press(button.dataset.key));
}

// Typing anywhere goes to the line. Space still works a button or a tick box.
addEventListener("keydown", (event) => {
  const printing = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (printing) line.focus();
});

// With a mouse, that is: a tap would raise the keyboard over the game.
addEventListener("click", (event) => {
  if (event.pointerType === "mouse" && getSelection().isCollapsed) line.focus();
});

plain.addEventListener("click", () => enter(sessionStorage.plain ? "plain off" : "plain"));

again.addEventListener("click", () => {
  again.hidden = true;
  line.focus();
  link.connect();
});

showPlain(Boolean(sessionStorage.plain));
onResize((measured) => link.tell(measured));
link.connect();
