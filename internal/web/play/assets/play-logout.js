// Logging out. The page forgets the player at once, with no help from the server, and the server
// is told as soon as it can be reached.

import { link } from "./play-link.js";
import { allTabs, forgetSession, keepToken, thisTab, token } from "./play-memory.js";

const listeners = [];

// onLogOut adds a function that removes whatever a module has of the player.
export function onLogOut(listener) {
  listeners.push(listener);
}

// logOut logs out every tab of this browser.
export function logOut() {
  allTabs.lastLogOut = thisTab.lastLogOut = String(Math.random());
  thisTab.token = token();
  allTabs.token = "";
  logOutThisTab();
}

function logOutThisTab() {
  thisTab.leaving ||= JSON.stringify({ log_out: true, tab: thisTab.tab, token: thisTab.token });
  keepToken("");
  forgetSession();
  for (const listener of listeners) listener();
  for (const box of document.querySelectorAll("textarea, input:not([type=checkbox])")) {
    box.value = "";
    // Taking a box out of the page is the only way to erase its undo history.
    const { parentNode, nextSibling } = box;
    parentNode.insertBefore(parentNode.removeChild(box), nextSibling);
  }
  link.start();
}

// pendingLogOut returns the fields of a hello that tell the server of a log-out, if it has yet to hear of one.
export const pendingLogOut = () => JSON.parse(thisTab.leaving || "{}");

export function confirmLogOut() {
  thisTab.leaving = "";
}

// followOtherTabs logs this tab out if another has logged out since it last looked, as may happen
// while it is closed or asleep. It returns true if so. A guest's tab has nothing to forget.
export function followOtherTabs() {
  const missed = thisTab.lastLogOut !== allTabs.lastLogOut && Boolean(thisTab.token);
  thisTab.lastLogOut = allTabs.lastLogOut;
  if (missed) logOutThisTab();
  return missed;
}

addEventListener("storage", followOtherTabs);

// A browser keeps a page that it has left, and the Back button shows it just as it was. If anyone has
// logged out meanwhile, even on a later page of this same tab, the page starts afresh.
let lastLogOutWhenLeft;
addEventListener("pagehide", () => (lastLogOutWhenLeft = thisTab.lastLogOut));
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || lastLogOutWhenLeft === allTabs.lastLogOut) return;
  document.body.replaceChildren();
  location.reload();
});
