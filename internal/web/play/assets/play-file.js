// The box in which a player pastes or chooses a file, when a command such as publish asks for one.

const [form, text, choice, problem, send, cancel] =
  ["file", "file-text", "file-choice", "file-problem", "file-send", "file-cancel"].map((id) => document.getElementById(id));

const [eraseAll, endOfFile, interrupt] = ["\x15", "\x04", "\x03"];
// A control character could end the file early, and the rest would then run as commands.
const controlCharacters = /[\x00-\x08\x0b-\x1f\x7f]/g;
// The server refuses a file of more than 1 MiB, so there is no use in sending much more.
const mostBytes = (1 << 20) + 4;
// FileReader gives the first for bytes that it cannot decode. The second suggests UTF-16 with no byte order mark.
const unreadable = /[\ufffd\0]/;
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
  text.value = problem.textContent = "";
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
  const [file] = choice.files;
  const reader = new FileReader(); // unlike File.text, it follows the byte order mark of UTF-16
  reader.addEventListener("load", () => {
    // A file that is too large was cut short, perhaps within a character. The server will refuse it.
    const line = file.size > 2 * mostBytes ? 0 : reader.result.split(/\r\n?|\n/).findIndex((each) => unreadable.test(each)) + 1;
    problem.textContent = line ? `${file.name}:${line}: this line is in an unknown encoding: save as UTF-8` : "";
    text.value = line ? "" : reader.result;
    choice.value = ""; // so that choosing the same file again reads it again
  });
  if (file) reader.readAsText(file.slice(0, 2 * mostBytes));
});
