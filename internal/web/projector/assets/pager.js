// Fits a list into its box, with the largest text that there is room for. If the list does not
// fit even with the smallest text, it is split into pages that turn by themselves.

import { rem } from "./dom.js";

// These are in em, and agree with standings.css.
const columnGap = 0.4;
const rowGap = 0.1;
const minRowHeight = 1.3;
const maxRowHeight = 2.6;
const labelHeight = 1.3;

const pageTime = 6000; // milliseconds

const fitting = (space, size, gap) => Math.max(1, Math.floor((space + gap) / (size + gap) + 0.001));

// widthNeeded returns the width, in pixels, at which a list would fit on one page of a height.
export function widthNeeded(length, rowWidth, height) {
  const columns = Math.ceil(length / fitting(height / rem(), minRowHeight, rowGap));
  return Math.max(0, columns * (rowWidth + columnGap) - columnGap) * rem();
}

export class Pager {
  #box;
  #list;
  #label;
  #maxSize;
  #content = { items: [], rowWidth: 0 };
  #page = 0;
  #timer;

  // The box holds a list, and may also hold a paragraph for the page's number. maxSize is in rem.
  constructor(box, maxSize) {
    [this.#list, this.#label] = box.children;
    this.#box = box;
    this.#maxSize = maxSize;
    this.rewind();
  }

  // rewind goes back to the first page, which then gets its full time.
  rewind() {
    this.#page = 0;
    clearInterval(this.#timer);
    this.#timer = setInterval(() => {
      this.#page++;
      this.#draw();
    }, pageTime);
  }

  // show lists some items. toElement makes an item's row, and rowWidth is the widest row's width in em.
  show(items, rowWidth, toElement) {
    this.#content = { items, rowWidth, toElement };
    this.#draw();
  }

  // layOut returns the size of the text, the height left for rows, and how many rows and columns fit.
  #layOut() {
    const { items, rowWidth } = this.#content;
    const { width, height } = this.#box.getBoundingClientRect();
    const layoutAt = (size, height) => ({
      size, height, rows: fitting(height / size, minRowHeight, rowGap), columns: fitting(width / size, rowWidth, columnGap),
    });
    const smallest = rem();
    const largest = Math.min(this.#maxSize * smallest, width / rowWidth, height / minRowHeight);
    for (let size = Math.max(largest, smallest); ; size = Math.max(size - smallest / 20, smallest)) {
      const layout = layoutAt(size, height);
      if (layout.rows * layout.columns >= items.length) return layout;
      if (size === smallest) return layoutAt(size, this.#label ? height - labelHeight * size : height);
    }
  }

  #draw() {
    const { items, toElement } = this.#content;
    const layout = this.#layOut();
    const pages = Math.max(1, Math.ceil(items.length / (layout.rows * layout.columns)));
    const perPage = Math.max(1, Math.ceil(items.length / pages));
    const columns = Math.ceil(perPage / layout.rows);
    const rows = Math.ceil(perPage / columns);
    const rowHeight = Math.min((layout.height / layout.size + rowGap) / rows - rowGap, maxRowHeight);
    this.#page %= pages;
    Object.assign(this.#list.style, {
      fontSize: `${layout.size}px`,
      gridTemplate: `repeat(${rows}, ${rowHeight}em) / repeat(${columns}, minmax(0, 1fr))`,
    });
    this.#list.replaceChildren(...items.slice(this.#page * perPage, (this.#page + 1) * perPage).map(toElement));
    if (this.#label) this.#label.textContent = pages > 1 ? `Page ${this.#page + 1} of ${pages}` : "";
  }
}
