// Defines <board-picture data-picture="JSON">, which paints one picture with the painter that every page uses.

import { Board } from "../../../shared/assets/board.js";

const sheets = ["../../../shared/assets/board.css", "picture.css"].map((path) => new URL(path, import.meta.url));

customElements.define("board-picture", class extends HTMLElement {
  connectedCallback() {
    if (this.shadowRoot) return;
    // A board's parts have ids, so each board needs a shadow root of its own.
    const root = this.attachShadow({ mode: "open" });
    root.append(...sheets.map((href) => Object.assign(document.createElement("link"), { rel: "stylesheet", href })));
    new Board(root).show(JSON.parse(this.dataset.picture));
  }
});
