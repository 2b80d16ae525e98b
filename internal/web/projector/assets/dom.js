// Small helpers for building and measuring the page.

export const byId = (id) => document.getElementById(id);

export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// rem returns the size of the smallest text, in pixels.
export const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

const ruler = document.createElement("canvas").getContext("2d");
const rulerSize = 100;
ruler.font = `${rulerSize}px ${getComputedStyle(document.documentElement).fontFamily}`;
// A browser may round each letter's width to whole pixels, which the ruler's large text hides.
const allowance = 1.03;

// widthInEm returns the width of the widest of some texts.
export function widthInEm(...texts) {
  return (Math.max(0, ...texts.map((text) => ruler.measureText(text).width)) / rulerSize) * allowance;
}
