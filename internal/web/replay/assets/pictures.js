// Turns a replay's frames into pictures.

import { withCells } from "../../shared/assets/board.js";

// picturesOf returns a function that gives the picture at a step.
export function picturesOf(replay) {
  const isTeam = replay.frames.some((frame) => frame.figures);
  let board, team;
  let reached = Infinity;
  return (step) => {
    // A frame holds only what changed, so going backwards means starting again from the first board.
    if (step < reached) [board, team, reached] = [replay.board, new Map(), -1];
    const frames = replay.frames.slice(reached + 1, step + 1);
    reached = step;
    board = withCells(board, frames.flatMap((frame) => frame.cells ?? []));
    for (const { figures = [], gone = [] } of frames) {
      for (const figure of figures) team.set(figure.seat, figure);
      for (const seat of gone) team.delete(seat);
    }
    const marked = markedOn(board);
    const { seamless, thinWalls, axes } = replay;
    return {
      board, seamless, thinWalls, axes, span: Infinity, label: `The board at step ${step}`,
      figures: isTeam ? [...team.values()] : marked, named: isTeam, focus: marked[0]?.at,
    };
  };
}

// markedOn finds the player and any target among the cells. In a team's game, the player is whoever has just acted.
function markedOn(board) {
  return board.flatMap((cells, row) => [...cells.matchAll(/[PIT]/g)].map(({ 0: cell, index }) => ({ at: [row, index], main: true, target: cell === "T" })));
}
