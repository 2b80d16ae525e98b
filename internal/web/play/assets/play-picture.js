// Shows the screen's picture on the stage.

import { Board, withCells } from "../shared/assets/board.js";
import { setSteered } from "./play-steering.js";

const stage = document.getElementById("stage");
const view = new Board(stage);

let board, span;

// showPicture applies a picture.Change.
export function showPicture(change) {
  const { scene } = change;
  stage.hidden = !scene;
  stage.classList.toggle("inset", Boolean(scene?.inset));
  setSteered(Boolean(scene?.steered));
  if (!scene) return;
  board = change.board ?? withCells(board, change.cells);
  span = change.span ?? span;
  stage.style.setProperty("--shape", board.length / board[0].length);
  // A name would hide the turnings from someone who is finding their way.
  view.show({ ...scene, board, span, named: !scene.steered });
}
