// Shows the screen's picture on the stage, and the pad while the arrow keys steer something in it.

import { Board, withCells } from "../shared/assets/board.js";

const [stage, pad] = ["stage", "pad"].map((id) => document.getElementById(id));
const view = new Board(stage);

let board, span;

// showPicture applies a picture.Change.
export function showPicture(change) {
  const { scene } = change;
  stage.hidden = !scene;
  stage.classList.toggle("inset", Boolean(scene?.inset));
  stage.classList.toggle("steered", Boolean(scene?.steered));
  // A story offers its exits as choices.
  pad.hidden = !scene?.steered || Boolean(scene.inset);
  if (!scene) return;
  board = change.board ?? withCells(board, change.cells);
  span = change.span ?? span;
  view.show({ ...scene, board, span, named: true });
}
