// Keeps what a player has written in a form, so that it outlasts a reload or the end of a session.
// Drafts belong to one tab and one player, because the next class will use the same computer.

import { thisTab } from "./play-memory.js";

function draftsOf(owner) {
  const saved = JSON.parse(thisTab.drafts || "null");
  return saved?.owner === owner ? saved.drafts : {};
}

// savedDraft returns the { name, text } that was last saved for a form, if any.
export const savedDraft = ({ owner, subject }) => draftsOf(owner)[subject];

// saveDraft saves a form's draft, or deletes it if there is none.
export function saveDraft({ owner, subject }, draft) {
  try {
    thisTab.drafts = JSON.stringify({ owner, drafts: { ...draftsOf(owner), [subject]: draft } });
  } catch {
    // The browser's store is full. The text is still in the form.
  }
}

export function forgetDrafts() {
  thisTab.drafts = "";
}
