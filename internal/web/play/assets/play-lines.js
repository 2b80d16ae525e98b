// Turns the server's lines into elements: text, tables, and buttons for the lines that offer something.

// The CSS class for each styled.Role, in the order of the Go constants.
const roles = ["normal", "title", "quiet", "key", "good", "warning", "hint", "wall", "player", "trail", "goal", "rival", "data"];
const firstDrawnRole = roles.indexOf("wall");

// The marks of package styled, which say what a line is for and are not shown.
const marks = { 15: "offer", 16: "row", 17: "divider", 18: "podium", 19: "poster", 20: "topic", 21: "place" };

// shortCell is the most characters in a cell that is never wrapped, such as a time or a date.
const shortCell = 16;

// readLine separates a line's spans from its marks.
export function readLine(line) {
  const read = { spans: [] };
  for (const [role, text] of line ?? []) {
    if (role in marks) read[marks[role]] = text;
    else read.spans.push({ role, text });
  }
  return read;
}

export const isDivider = (line) => "divider" in line;

// toBlocks groups the lines that are laid out together: the rows of a table, or a run of offers.
export function toBlocks(lines) {
  const blocks = [];
  for (const line of lines) {
    const last = blocks.at(-1);
    const joins = last && ("row" in line ? "row" in last[0] : "offer" in line && "offer" in last[0] && !("row" in last[0]));
    if (joins) last.push(line);
    else blocks.push([line]);
  }
  return blocks;
}

export function createBlock(lines) {
  const [first] = lines;
  if (lines.every((line) => "offer" in line)) return create("div", "row" in first ? "offers cards" : "offers", ...lines.map(createOffer));
  if ("row" in first) return createTable(lines);
  if ("podium" in first) return create("ol", "podium", ...first.spans.map(({ text }) => create("li", "", text)));
  const text = "poster" in first ? create("div", "poster", ...first.spans.map(createSpan)) : createText(first);
  text.classList.toggle("place", "place" in first);
  if (first.topic) text.dataset.topic = first.topic;
  return text;
}

function create(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

function createSpan({ role, text }) {
  const span = create("span", roles[role], text);
  span.classList.toggle("cell", span.matches(".player, .goal") && /^\S $/.test(text));
  return span;
}

// createCell leaves out the spaces that align a column in a terminal.
const createCell = ({ role, text }) => create("span", roles[role], text.trim());

function createText({ spans }) {
  const isDrawing = spans.some(({ role }) => role >= firstDrawnRole);
  return create("div", isDrawing ? "line drawing" : "line", ...spans.map(createSpan));
}

function createButton(input, ...children) {
  const button = create("button", "", ...children);
  button.type = "button";
  button.dataset.input = input;
  return button;
}

function createOffer({ offer, spans }) {
  return createButton(offer, ...spans.map(createCell).filter((cell) => cell.textContent).flatMap((cell) => [cell, " "]));
}

function createTable(lines) {
  const hasHeading = lines.length > 1 && lines[0].spans.every(({ role }) => roles[role] === "title");
  const titles = hasHeading ? lines[0].spans.map(({ text }) => text.trim()) : [];
  const table = create("table", "", create("tbody", "", ...lines.slice(hasHeading ? 1 : 0).map((line) => createRow(line, titles))));
  if (hasHeading) table.prepend(create("thead", "", create("tr", "", ...titles.map((title) => create(title ? "th" : "td", "", title)))));
  return table;
}

// createRow makes a button of the cell that a player would type, if the row offers something.
function createRow({ offer, spans }, titles) {
  const typed = offer === undefined ? -1 : Math.max(spans.findIndex(({ role }) => roles[role] === "key"), 0);
  return create("tr", "", ...spans.map((span, column) => {
    const text = createCell(span);
    const cell = create("td", text.textContent.length <= shortCell ? "short" : "");
    if (text.textContent) cell.append(column === typed ? createButton(offer, text) : text);
    if (titles[column]) cell.dataset.title = titles[column];
    return cell;
  }));
}

// fitTables stacks the cells of each row, in any table that is too wide for its place.
export function fitTables(parent) {
  for (const table of parent.querySelectorAll("table")) {
    table.classList.remove("stacked");
    table.classList.toggle("stacked", table.offsetWidth > table.parentElement.clientWidth);
  }
}
