// Follows a link such as /?play=maze1, with which a teacher tries a level.

import { sendCommand } from "./play-input.js";
import { home } from "./play-site.js";

// playLinkedLevel returns true if the page's address names a level, which it then starts.
export function playLinkedLevel() {
  const level = new URLSearchParams(location.search).get("play");
  if (!level || !sendCommand(`play ${level}`)) return false;
  history.replaceState(null, "", home); // so that a reload does not start again
  return true;
}
