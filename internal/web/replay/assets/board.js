// Paints a replay's board.

// A cell is a square of one colour, and may have a disc of another on it.
const floorColour = "#1a222d";
const cellStyles = {
  X: { square: "#35507a" },
  "?": { square: "#141a22" },
  E: { square: "#56d68a" },
  T: { disc: "#56d68a", radius: 0.42 },
  P: { disc: "#ffc24b", radius: 0.42 },
  I: { disc: "#ffc24b", radius: 0.42 },
  ".": { disc: "#b8892f", radius: 0.14 },
  "*": { disc: "#b8892f", radius: 0.14 },
};
// In a team's game, P is the player who has just acted. The others are initials, or & for several.
const teammateStyle = { disc: "#6cb6ff", radius: 0.34 };

// painterFor shows the canvas, and returns a function that draws the board at a step.
export function painterFor(replay) {
  const canvas = document.getElementById("board");
  const context = canvas.getContext("2d");
  const cellSize = Math.ceil(1200 / Math.max(replay.board.length, replay.board[0].length));
  const gap = replay.seamless ? 0 : Math.floor(cellSize / 20);
  Object.assign(canvas, { width: replay.board[0].length * cellSize, height: replay.board.length * cellSize, hidden: false });

  function paintCell(row, column, character) {
    const style = cellStyles[character] ?? (/[a-z&@]/.test(character) ? teammateStyle : {});
    context.fillStyle = style.square ?? floorColour;
    context.fillRect(column * cellSize + gap, row * cellSize + gap, cellSize - 2 * gap, cellSize - 2 * gap);
    if (style.disc) {
      context.fillStyle = style.disc;
      context.beginPath();
      context.arc((column + 0.5) * cellSize, (row + 0.5) * cellSize, cellSize * style.radius, 0, 2 * Math.PI);
      context.fill();
    }
  }

  // A frame holds only the cells that changed, so going backwards means repainting from the first board.
  let paintedStep = Infinity;
  return (step) => {
    if (step < paintedStep) {
      replay.board.forEach((cells, row) => [...cells].forEach((cell, column) => paintCell(row, column, cell)));
      paintedStep = 0;
    }
    for (const frame of replay.frames.slice(paintedStep + 1, step + 1)) {
      for (const [row, column, code] of frame.cells ?? []) paintCell(row, column, String.fromCharCode(code));
    }
    paintedStep = step;
  };
}
