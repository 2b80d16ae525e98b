// Draws the screen: a log of lines that scroll, and below it a page that is redrawn in place.
//
// The log has a part for each screen that the session has opened. The last part fills the window, and
// the player can scroll back to the others, whose buttons no longer work.

import { createBlock, fitTables, isDivider, readLine, toBlocks } from "./play-lines.js";
import { showOffers } from "./play-offers.js";

const maxBlocks = 2000;

const [screen, log, page, ruler] = ["screen", "log", "page", "ruler"].map((id) => document.getElementById(id));

// pageLines are the rows of the page, and sources has the JSON of the lines that each block was made from.
let pageLines = [];
const sources = new WeakMap();

// following is false while the player is reading something that they have scrolled back to.
let following = true;

// latest is the first of the blocks that have been printed since the player's last input, if any have been.
let latest = null;
let answered = false;

// show applies a term.Update.
export function show({ reset, print, rows, page: changed, offers }) {
  if (reset) {
    log.replaceChildren();
    showOffers({ screen: 0 });
    following = true;
  }
  if (reset || print) showPage([]);
  if (print) append(print.map(readLine));
  if (rows) showPage(Array.from({ length: rows }, (_, at) => (changed && at in changed ? readLine(changed[at]) : pageLines[at])));
  if (offers) {
    screen.classList.toggle("flowing", offers.screen > 0);
    if (!offers.screen) withdraw(log);
    showOffers(offers);
  }
  if (reset || print || rows || offers) follow();
}

function append(lines) {
  for (const block of toBlocks(lines)) {
    if (isDivider(block[0]) || !log.lastChild) beginPart();
    if (isDivider(block[0])) continue;
    if (block[0].topic) log.lastChild.querySelector(`[data-topic="${block[0].topic}"]`)?.remove();
    const element = log.lastChild.appendChild(createBlock(block));
    if (!answered && element.textContent) [latest, answered] = [element, true];
  }
  // The place that the player is in stays bright until they reach another.
  if (lines.some((line) => "place" in line) || !log.lastChild?.querySelector(".place")) dimEarlierText();
  fitTables(log.lastChild ?? log);
  const blocks = log.querySelectorAll(".part > *");
  for (let i = 0; i < blocks.length - maxBlocks; i++) blocks[i].remove();
  while (log.childElementCount > 1 && !log.firstChild.hasChildNodes()) log.firstChild.remove();
}

// dimEarlierText dims what the player had read before their last input.
function dimEarlierText() {
  for (let read = latest?.previousSibling; read && !read.matches(".earlier"); read = read.previousSibling) {
    if (read.matches(".line")) read.classList.add("earlier");
  }
}

function withdraw(parent) {
  for (const button of parent.querySelectorAll("button")) button.disabled = true;
}

function beginPart() {
  const last = log.lastChild;
  if (last) withdraw(last);
  if (!last || last.hasChildNodes()) log.appendChild(document.createElement("div")).className = "part";
  following = true;
  answered = false;
}

// showPage replaces only the blocks that have changed, so that a button is not taken from under a finger.
function showPage(lines) {
  if (!pageLines.length && lines.length) following = true;
  pageLines = lines;
  const divider = lines.findIndex(isDivider);
  const body = toBlocks(divider < 0 ? lines : lines.slice(0, divider));
  const messages = divider < 0 ? [] : lines.slice(divider + 1);
  const old = new Set(page.children);
  const reuse = (source, make) => {
    const json = JSON.stringify(source);
    const element = [...old].find((each) => sources.get(each) === json) ?? make();
    old.delete(element);
    sources.set(element, json);
    return element;
  };
  const elements = body.map((block) => reuse(block, () => createBlock(block)));
  if (messages.length) elements.push(reuse({ messages }, () => createMessages(messages)));
  for (const element of old) element.remove();
  elements.forEach((element, at) => {
    if (page.children[at] !== element) page.insertBefore(element, page.children[at] ?? null);
  });
  fitTables(page);
}

function createMessages(lines) {
  const messages = document.createElement("div");
  messages.className = "messages";
  messages.append(...toBlocks(lines).map(createBlock));
  return messages;
}

// restingPlace is where the screen scrolls to by itself: the end, unless that would hide the start of
// the page, or of the answer to the player's last input.
function restingPlace() {
  const end = screen.scrollHeight - screen.clientHeight;
  const start = pageLines.length ? page : latest;
  return start?.isConnected && screen.matches(".flowing") ? Math.min(start.offsetTop, end) : end;
}

// scrolledTo is where follow last left the screen. If it is now elsewhere, the player has moved it.
let scrolledTo = 0;

function follow() {
  if (following) {
    screen.scrollTop = restingPlace();
    scrolledTo = screen.scrollTop;
  }
  showWhetherItGoesOn();
}

const showWhetherItGoesOn = () => screen.classList.toggle("goes-on", screen.scrollHeight - screen.scrollTop - screen.clientHeight > 16);

screen.addEventListener("scroll", () => {
  if (Math.abs(screen.scrollTop - scrolledTo) > 1) following = Math.abs(screen.scrollTop - restingPlace()) < 40;
  showWhetherItGoesOn();
});

// scrollToEnd is for when the player has entered something. It brings the answer into view.
export function scrollToEnd() {
  following = true;
  answered = false;
  follow();
}

// size returns the screen's size in characters. Like a terminal's size, it includes the prompt's row.
// The server lays text out for it only in plain mode.
export function size() {
  const { width, height } = ruler.getBoundingClientRect();
  return {
    columns: Math.floor(screen.clientWidth / (width / ruler.textContent.length)),
    rows: Math.floor(screen.clientHeight / height) + 1,
  };
}

export function onResize(listener) {
  new ResizeObserver(() => {
    screen.style.setProperty("--window", `${screen.clientHeight}px`);
    fitTables(log.lastChild ?? log);
    fitTables(page);
    follow();
    listener(size());
  }).observe(screen);
}
