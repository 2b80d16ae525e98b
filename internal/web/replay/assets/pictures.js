// Turns a replay's frames into pictures.

import { withCells } from "../../shared/assets/board.js";

// picturesOf returns a function that gives the picture at a step.
export function picturesOf(replay) {
  let [board, reached] = [replay.board, 0];
  return (step) => {
    // A frame holds only the cells that changed, so going backwards means starting again from the first board.
    if (step < reached) [board, reached] = [replay.board, 0];
    board = withCells(board, replay.frames.slice(reached + 1, step + 1).flatMap((frame) => frame.cells ?? []));
    reached = step;
    const figures = figuresOn(board);
    const { seamless, thinWalls, axes } = replay;
    return { board, figures, seamless, thinWalls, axes, span: Infinity, focus: figures.find(({ main }) => main)?.at, label: `The board at step ${step}` };
  };
}

// figuresOn finds the players among the cells. In a team's game, P is the player who has just
// acted. The others are initials, or & for several.
function figuresOn(board) {
  const seats = new Set();
  return board.flatMap((cells, row) => [...cells.matchAll(/[PITa-z&@]/g)].map(({ 0: cell, index }) => {
    const at = [row, index];
    if ("PIT".includes(cell)) return { at, main: true, target: cell === "T" };
    let seat = cell.charCodeAt(0);
    while (seats.has(seat)) seat += 128; // two players may have one initial
    seats.add(seat);
    return { at, seat, name: cell.toUpperCase() };
  }));
}
