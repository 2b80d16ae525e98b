// The box in which a player pastes or chooses a file, when a command such as publish asks for one.

const [form, text, choice, send, cancel] =
  ["file", "file-text", "file-choice", "file-send", "file-cancel"].map((id) => document.getElementById(id));

const [eraseAll, endOfFile, interrupt] = ["\x15", "\x04", "\x03"];
// A control character could end the file early, and the rest would then run as commands.
const controlCharacters = /[\x00-\x08\x0b-\x1f\x7f]/g;
// The server refuses a file of more than 1 MiB, so there is no use in sending much more.
const mostBytes = (1 << 20) + 4;
// A piece must fit in one message.
const pieces = /[^]{1,8000}/gu;

export const isAskingForFile = () => !form.hidden;

// askForFile shows or hides the box. Its text is kept, so that a mistake can be put right and sent again.
export function askForFile(asking) {
  const opening = asking && form.hidden;
  form.hidden = !asking;
  send.disabled = cancel.disabled = false;
  if (opening) text.focus();
}

// forgetFile empties the box, so that the next person at this computer does not find the text.
export function forgetFile() {
  text.value = "";
}

// onFileAnswer sets the function that sends keys to the server. It returns false if there is no connection.
export function onFileAnswer(type) {
  // The box answers only once, because the server would take a second answer as commands.
  const answer = (messages) => {
    if (!send.disabled) send.disabled = cancel.disabled = messages.every(type);
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const bytes = new TextEncoder().encode(text.value.replace(controlCharacters, "")).subarray(0, mostBytes);
    answer([eraseAll, ...new TextDecoder().decode(bytes).match(pieces) ?? [], endOfFile]);
  });
  cancel.addEventListener("click", () => answer([interrupt]));
}

choice.addEventListener("change", () => {
  const reader = new FileReader(); // unlike File.text, it follows the byte order mark of UTF-16
  reader.addEventListener("load", () => {
    text.value = reader.result;
    choice.value = ""; // so that choosing the same file again reads it again
  });
  if (choice.files.length) reader.readAsText(choice.files[0].slice(0, 2 * mostBytes));
});
