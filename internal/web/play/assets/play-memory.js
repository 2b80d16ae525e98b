// What the page keeps in the browser. The login token is always kept for this tab. It is kept for
// the whole browser only while "Remember me" is ticked, because the next class will use the same computer.

import { storageKey } from "./play-site.js";

const remember = document.getElementById("remember");

// asObject gives a store's strings as properties. Setting one to an empty value removes it.
const asObject = (store) => new Proxy({}, {
  get: (_, name) => store.getItem(storageKey(name)) ?? "",
  set(_, name, value) {
    if (value) store.setItem(storageKey(name), value);
    else store.removeItem(storageKey(name));
    return true;
  },
});

// thisTab outlasts a reload. allTabs outlasts the browser's windows.
export const thisTab = asObject(sessionStorage);
export const allTabs = asObject(localStorage);

export const token = () => thisTab.token || allTabs.token;

// keepToken saves the token. An empty value means that the one in use no longer works.
export function keepToken(value) {
  if (value ? remember.checked : allTabs.token === token()) allTabs.token = value;
  thisTab.token = value;
  remember.checked &&= Boolean(value);
}

// forgetSession removes all that would lead back into this tab's session.
export function forgetSession() {
  thisTab.tab = thisTab.seat = thisTab.prompt = "";
}

remember.checked = Boolean(token()) && allTabs.token === token();
remember.addEventListener("change", () => (allTabs.token = remember.checked ? token() : ""));

// If another tab removes the saved token, untick the box so that this tab does not save it again.
addEventListener("storage", ({ key, newValue }) => {
  if (key === storageKey("token") && !newValue) remember.checked = false;
});
