// The page's own messages, which say what has happened to the link or the session.

const [status, warning] = ["status", "warning"].map((id) => document.getElementById(id));

// say shows a message until the player's next input.
export function say(message) {
  status.textContent = message;
}

// warn shows why no input is being taken, or stops doing so if message is empty.
export function warn(message) {
  if (warning.textContent !== message) warning.textContent = message; // or a screen reader would repeat it
}
