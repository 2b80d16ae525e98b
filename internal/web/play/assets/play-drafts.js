// Keeps what a player has written in a form, so that it outlasts a reload or the end of a session.
// Drafts belong to one tab and one player, because the next class will use the same computer.

import { thisTab } from "./play-memory.js";

function draftsOf(owner) {
  const saved = JSON.parse(thisTab.drafts || "null");
  return saved?.owner === owner ? saved.drafts : {};
}

// savedDraft returns the { name, text } that was last saved for a form, if any. A draft gives way
// if the form now starts with another text, as it does once a newer version has been published.
export function savedDraft({ owner, subject, text }) {
  const draft = draftsOf(owner)[subject];
  return draft?.basis === text ? draft : undefined;
}

// saveDraft saves a form's draft, or deletes it if there is none.
export function saveDraft({ owner, subject, text: basis }, draft) {
  try {
    thisTab.drafts = JSON.stringify({ owner, drafts: { ...draftsOf(owner), [subject]: draft && { ...draft, basis } } });
  } catch {
    // The browser's store is full. The text is still in the form.
  }
}

export function forgetDrafts() {
  thisTab.drafts = "";
}
