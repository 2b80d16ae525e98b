// The form in which a player chooses or writes a file, when a command such as publish asks for one.
// term.Form describes it. The server does all the checking.

import { forgetDrafts, savedDraft, saveDraft } from "./play-drafts.js";
import { Editor } from "./play-editor.js";
import { focusLine } from "./play-line.js";
import { readFiles, upload } from "./play-upload.js";

const checkDelay = 500; // milliseconds from the last key to the check of a draft

const template = document.getElementById("file-template");
const main = document.querySelector("main");

let open; // the FileForm on the page, if any
let uploads = 0; // how many this page has numbered

export const isAskingForFile = () => open !== undefined;

// updateForm applies a term.Update.
export function updateForm({ reset, print, page, prompt, form, verdict }) {
  if (reset && open) open.stale = true;
  if ((print || page) && open?.settled) open.showNews();
  if (form && open?.stale && form.id === open.id) open.reconnected();
  else if (form) replaceForm(form.id ? form : undefined);
  // After a reset, the server sends any form that is still open before it sends the prompt.
  if (prompt !== undefined && open?.stale) closeForm();
  if (prompt !== undefined && open) open.settled = true;
  if (verdict) open?.answer(verdict);
}

// closeForm takes the form off the page. Its draft is kept.
export const closeForm = () => replaceForm(undefined);

// forgetFile leaves nothing that was written for the next person at this computer to find.
export function forgetFile() {
  closeForm();
  forgetDrafts();
}

function replaceForm(description) {
  const wasOpen = isAskingForFile();
  open?.remove();
  open = description && new FileForm(description);
  if (wasOpen && !open) focusLine();
}

// Each FileForm has new elements, so a browser's undo history cannot bring back an earlier one's text.
class FileForm {
  stale = false; // true from a reset until the server sends this form again
  settled = false; // true once the command that opened the form has printed all that it will

  #form;
  #element = template.content.firstElementChild.cloneNode(true);
  #editor = new Editor(this.#part("editor"));
  #chosen = new Map(); // the chosen files by name, apart from one that is in the editor
  #original; // the bytes of the chosen file that is in the editor, until its text is edited
  #nameIsTyped;
  #awaited; // the number of the upload whose verdict is wanted
  #sending = false;
  #timer;

  constructor(form) {
    this.#form = form;
    this.#part("title").textContent = form.title;
    this.#part("send").textContent = form.action;
    this.#part("name-label").textContent = form.name_label;
    this.#part("text-label").textContent = form.text_label;
    this.#part("choose").textContent = form.several ? "Choose files" : "Choose a file";
    this.#part("choice").multiple = Boolean(form.several);
    const draft = savedDraft(form);
    this.#part("name").value = draft?.name || form.name || "";
    this.#nameIsTyped = Boolean(this.#part("name").value);
    this.#editor.text = draft?.text ?? form.text ?? "";
    this.#listen();
    main.append(this.#element);
    this.#refresh();
    this.#part("title").focus();
  }

  get id() {
    return this.#form.id;
  }

  remove() {
    clearTimeout(this.#timer);
    this.#element.remove();
  }

  // showNews uncovers the end of the screen, where something such as an announcement has arrived.
  showNews() {
    this.#element.classList.add("news");
  }

  reconnected() {
    const wasSending = this.#sending;
    this.stale = false;
    this.#setSending(false);
    if (wasSending) this.#complain("The connection dropped before the answer came. Please try again.");
    else this.#refresh();
  }

  answer({ number, notes }) {
    if (number !== this.#awaited) return;
    const wasSending = this.#sending;
    this.#setSending(false);
    this.#showNotes(notes);
    if (wasSending) this.#part("send").focus();
  }

  #part(name) {
    return this.#element.querySelector(`#file-${name}`);
  }

  #listen() {
    const on = (name, event, listener) => this.#part(name).addEventListener(event, listener);
    on("choose", "click", () => this.#part("choice").click());
    on("choice", "change", ({ target }) => {
      this.#choose([...target.files]);
      target.value = ""; // so that choosing the same file again reads it again
    });
    on("example", "click", () => {
      this.#editor.text = this.#form.example;
      this.#part("title").focus(); // the button is about to go
      this.#edited();
    });
    on("name", "input", ({ target }) => {
      this.#nameIsTyped = Boolean(target.value);
      this.#edited();
    });
    on("text", "input", () => {
      this.#original = undefined;
      this.#edited();
    });
    on("cancel", "click", () => {
      upload([], { form: this.id, cancel: true });
      closeForm();
    });
    this.#element.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Escape" && !isComposing) this.#part("cancel").click();
    });
    this.#element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send({ draft: false });
    });
  }

  #choose(files) {
    if (files.length === 0) return;
    if (!this.#form.several) {
      this.#chosen.clear();
      if (!this.#nameIsTyped) this.#part("name").value = files[0].name.replace(/\s+/g, "-");
      // A browser takes many seconds to lay out a large file in a text box.
      if (files[0].size <= this.#form.draft_limit) return this.#edit(files[0]).catch(({ message }) => this.#complain(message));
    }
    for (const file of files) this.#chosen.set(file.name, file);
    this.#refresh();
  }

  // edit puts a file in the editor.
  async #edit(file) {
    const [{ bytes }] = await readFiles([{ name: file.name, blob: file }], this.#form.limit);
    if (open !== this) return;
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2)] ?? "utf-8"; // by its byte order mark
    this.#original = bytes;
    this.#editor.text = new TextDecoder(encoding).decode(bytes);
    this.#edited();
  }

  #edited() {
    const [name, text] = [this.#part("name").value, this.#editor.text];
    saveDraft(this.#form, text ? { name, text } : undefined);
    this.#refresh();
  }

  // refresh brings the form into line with its files and text, and has those checked after a pause.
  #refresh() {
    const hasFiles = this.#chosen.size > 0;
    this.#part("list").replaceChildren(...[...this.#chosen.values()].map((file) => this.#createFileRow(file)));
    this.#part("list").hidden = !hasFiles;
    const isFilled = hasFiles || Boolean(this.#editor.text.trim());
    // A box that is disabled need not be filled in.
    this.#part("editor").hidden = this.#part("text-label").hidden = this.#part("text").disabled = hasFiles;
    this.#part("name").hidden = this.#part("name-label").hidden = this.#part("name").disabled = hasFiles && Boolean(this.#form.several);
    this.#part("example").hidden = !this.#form.example || isFilled;
    clearTimeout(this.#timer);
    if (this.#sending) return;
    this.#awaited = undefined;
    if (this.#form.draft_limit && isFilled) this.#timer = setTimeout(() => this.#send({ draft: true }), checkDelay);
    else this.#showNotes([]);
  }

  #createFileRow({ name, size }) {
    const remove = create("button", "Remove", { type: "button", ariaLabel: `Remove ${name}` });
    remove.addEventListener("click", () => {
      this.#chosen.delete(name);
      this.#part("choose").focus();
      this.#refresh();
    });
    const row = create("li");
    row.append(create("span", name), create("small", `${size.toLocaleString("en-GB")} ${size === 1 ? "byte" : "bytes"}`), remove);
    return row;
  }

  #files() {
    if (this.#form.several && this.#chosen.size > 0) return [...this.#chosen].map(([name, blob]) => ({ name, blob }));
    const [blob = new Blob([this.#original ?? this.#editor.text])] = this.#chosen.values();
    return [{ name: this.#part("name").value.trim(), blob }];
  }

  async #send({ draft }) {
    if (this.#sending) return;
    clearTimeout(this.#timer);
    const number = this.#awaited = ++uploads;
    this.#setSending(!draft);
    try {
      const files = await readFiles(this.#files(), draft ? this.#form.draft_limit : this.#form.limit);
      if (open !== this || number !== this.#awaited) return;
      if (!upload(files, { form: this.id, number, draft })) throw new Error("There is no connection, so nothing was sent. Your work is still here.");
    } catch ({ message }) {
      this.answer({ number, notes: [{ kind: "refusal", text: message }] });
    }
  }

  #setSending(sending) {
    this.#sending = this.#part("send").disabled = this.#part("cancel").disabled = sending;
    if (sending) this.#showNotes([{ kind: "progress", text: "Sending…" }]);
  }

  #complain(text) {
    this.#showNotes([{ kind: "refusal", text }]);
  }

  #showNotes(notes) {
    this.#editor.mark(notes);
    const rows = notes.map(({ kind, text, line }) => {
      const row = line ? create("button", `Line ${line}: ${text}`, { type: "button", onclick: () => this.#editor.goTo(line) }) : create("p", text);
      row.dataset.kind = kind;
      return row;
    });
    // A screen reader would read the same notes again after every pause in typing.
    const shown = this.#part("notes");
    if (rows.map((row) => row.textContent).join("") !== shown.textContent) shown.replaceChildren(...rows);
  }
}

function create(tag, textContent = "", properties = {}) {
  return Object.assign(document.createElement(tag), { textContent, ...properties });
}
