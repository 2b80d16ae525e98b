// Lists the visible texts that are too small, are clipped by an element, or are outside the window.
(minSize) => {
  const problems = [];
  const slack = 1; // pixels
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const range = document.createRange();
    range.selectNodeContents(node);
    const text = range.getBoundingClientRect();
    if (!node.data.trim() || text.width === 0) continue;
    const report = (problem) => problems.push(`"${node.data.trim()}" ${problem}`);
    const isInside = (box) =>
      text.left >= box.left - slack && text.right <= box.right + slack && text.top >= box.top - slack && text.bottom <= box.bottom + slack;

    const size = parseFloat(getComputedStyle(node.parentElement).fontSize);
    if (size < minSize) report(`is ${size} px`);
    if (!isInside(new DOMRect(0, 0, innerWidth, innerHeight))) report("is outside the window");
    for (let parent = node.parentElement; parent !== document.body; parent = parent.parentElement) {
      // A row, a step of the podium or a part of the wall must hold its text even if it does not clip it.
      const mustHold = getComputedStyle(parent).overflow !== "visible" || parent.matches("li, .block, aside, #sign");
      if (mustHold && !isInside(parent.getBoundingClientRect())) report(`does not fit in ${parent.tagName}#${parent.id}.${parent.className}`);
    }
  }
  return problems;
}
