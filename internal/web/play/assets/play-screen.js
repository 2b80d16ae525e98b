// Draws the screen: a log of lines that scroll, and below it a page that is redrawn in place.

// The CSS class for each styled.Role, in the order of the Go constants.
const roles = ["normal", "title", "quiet", "key", "good", "warning", "hint", "wall", "player", "trail", "goal", "rival", "data"];
const maxLines = 2000;

const screen = document.getElementById("screen");
const log = document.getElementById("log");
const page = document.getElementById("page");
const ruler = document.getElementById("ruler");

function createRow(line) {
  const row = document.createElement("div");
  for (const [role, text] of line ?? []) {
    const span = row.appendChild(document.createElement("span"));
    span.className = roles[role];
    span.classList.toggle("cell", span.matches(".player, .goal") && /^\S $/.test(text));
    span.textContent = text;
  }
  return row;
}

// show applies a term.Update. It scrolls to the end unless the player has scrolled back.
export function show({ reset, print, rows, page: changed }) {
  const atBottom = screen.scrollHeight - screen.scrollTop - screen.clientHeight < 40;
  if (reset) log.replaceChildren();
  if (reset || print) page.replaceChildren();
  for (const line of print ?? []) log.append(createRow(line));
  while (log.childElementCount > maxLines) log.firstChild.remove();
  if (rows) {
    while (page.childElementCount > rows) page.lastChild.remove();
    while (page.childElementCount < rows) page.append(createRow(null));
    for (const [at, line] of Object.entries(changed ?? {})) page.children[at].replaceWith(createRow(line));
  }
  if (atBottom || reset) scrollToEnd();
}

export function scrollToEnd() {
  screen.scrollTop = screen.scrollHeight;
}

// size returns the screen's size in characters. Like a terminal's size, it includes the prompt's row.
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
