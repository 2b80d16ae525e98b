// The screen: lines that scroll, and a page that is redrawn below them.

// In the order of line.Role.
const roles = ["normal", "title", "quiet", "key", "good", "warning", "hint", "wall", "player", "trail", "goal", "rival", "data"];
const maxLines = 2000;

const screen = document.getElementById("screen");
const log = document.getElementById("log");
const page = document.getElementById("page");
const ruler = document.getElementById("ruler");

function rowOf(line) {
  const row = document.createElement("div");
  for (const [role, text] of line ?? []) {
    const span = row.appendChild(document.createElement("span"));
    span.className = roles[role];
    span.classList.toggle("cell", span.matches(".player, .goal") && /^\S $/.test(text));
    span.textContent = text;
  }
  return row;
}

// show applies a line.Update. It leaves alone a reader who has scrolled back.
export function show({ reset, print, rows, page: changed }) {
  const following = screen.scrollHeight - screen.scrollTop - screen.clientHeight < 40;
  if (reset) log.replaceChildren();
  if (reset || print) page.replaceChildren();
  for (const line of print ?? []) log.append(rowOf(line));
  while (log.childElementCount > maxLines) log.firstChild.remove();
  if (rows) {
    while (page.childElementCount > rows) page.lastChild.remove();
    while (page.childElementCount < rows) page.append(rowOf(null));
    for (const [at, line] of Object.entries(changed ?? {})) page.children[at].replaceWith(rowOf(line));
  }
  if (following || reset) scrollToEnd();
}

export function scrollToEnd() {
  screen.scrollTop = screen.scrollHeight;
}

// size counts in the prompt's row, as a terminal's size does.
export function size() {
  const { width, height } = ruler.getBoundingClientRect();
  return {
    columns: Math.floor(screen.clientWidth / (width / ruler.textContent.length)),
    rows: Math.floor(screen.clientHeight / height) + 1,
  };
}

export function onResize(listener) {
  new ResizeObserver(() => {
    scrollToEnd();
    listener(size());
  }).observe(screen);
}
