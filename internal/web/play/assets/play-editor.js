// A text box with numbered lines, which can be marked. The numbers and marks are on a copy of the
// text that lies behind the box, and wraps as it does.

// A longer text has no numbers, because making them would slow down every key.
const maxNumberedLines = 2000;

export class Editor {
  #box;
  #copy;

  constructor(element) {
    this.#box = element.querySelector("textarea");
    this.#copy = element.querySelector("div");
    this.#box.addEventListener("input", () => this.#copyText());
  }

  get text() {
    return this.#box.value;
  }

  set text(text) {
    this.#box.value = text;
    this.#copyText();
  }

  // mark colours the line of each note, and no others. The first note on a line decides its colour.
  mark(notes) {
    for (const row of this.#copy.querySelectorAll("[data-kind]")) delete row.dataset.kind;
    for (const { line, kind } of notes) {
      const row = this.#row(line);
      if (row) row.dataset.kind ??= kind;
    }
  }

  // goTo puts the cursor at the end of a line, which counts from 1.
  goTo(line) {
    const end = this.text.split("\n", line).join("\n").length;
    this.#box.setSelectionRange(end, end);
    this.#box.focus();
    this.#row(line)?.scrollIntoView({ block: "center" });
  }

  #row(line) {
    return this.#copy.classList.contains("numbered") ? this.#copy.children[line - 1] : undefined;
  }

  #copyText() {
    const lines = this.text.split("\n");
    const numbered = this.#copy.classList.toggle("numbered", lines.length <= maxNumberedLines);
    const texts = numbered ? lines : [`${this.text}\n`];
    while (this.#copy.childElementCount > texts.length) this.#copy.lastChild.remove();
    texts.forEach((text, at) => {
      const row = this.#copy.children[at] ?? this.#copy.appendChild(document.createElement("div"));
      if (row.textContent !== text) row.textContent = text;
    });
  }
}
