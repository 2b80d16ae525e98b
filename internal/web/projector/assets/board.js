// Paints the map's board, and after a race its heat map and its shortest path.

import { byId } from "./dom.js";

const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const colours = { X: "#3f5f91", E: "#56d68a", "?": "#171f2a", _: "#26344a" };
const teamColours = { ".": "#4a3d22", " ": "#26344a" };
const floor = "#171f2a";

let painted = {};

// showBoard makes the board as large as its space allows, and returns the size of a cell in CSS pixels.
export function showBoard(stage) {
  const [rows, columns] = [stage.board.length, stage.board[0].length];
  const space = byId("map-space").getBoundingClientRect();
  const cellSize = Math.min(space.width / columns, space.height / rows);
  if (painted.stage !== stage || painted.cellSize !== cellSize) {
    painted = { stage, cellSize };
    Object.assign(byId("board").style, { width: `${columns * cellSize}px`, height: `${rows * cellSize}px` });
    // Whole pixels leave no seams between the cells.
    const pixels = Math.max(1, Math.ceil(cellSize * devicePixelRatio));
    Object.assign(canvas, { width: columns * pixels, height: rows * pixels });
    paintCells(stage, pixels);
    if (stage.way) paintPath(stage.way, pixels);
  }
  return cellSize;
}

function paintCells({ board, heat }, size) {
  const maxHeat = heat?.flat().reduce((a, b) => Math.max(a, b));
  // A board with no walls needs lines between its cells.
  const gap = board.some((cells) => cells.includes("X")) ? 0 : Math.ceil(size / 30);
  // A team's map has a trail, and what the team has not seen must look unlike the floor.
  const palette = board.some((cells) => cells.includes(".")) ? { ...colours, ...teamColours } : colours;
  board.forEach((cells, row) => [...cells].forEach((cell, column) => {
    const warmth = heat?.[row][column] / maxHeat;
    context.fillStyle = warmth && cell !== "E" ? `color-mix(in srgb, #f2542d ${warmth * 100}%, #5a2238)` : (palette[cell] ?? (gap ? colours._ : floor));
    context.fillRect(column * size + gap, row * size + gap, size - 2 * gap, size - 2 * gap);
  }));
}

function paintPath(way, size) {
  context.beginPath();
  for (const [row, column] of way) context.lineTo((column + 0.5) * size, (row + 0.5) * size);
  Object.assign(context, { strokeStyle: "#e6edf3", lineWidth: Math.max(size / 5, 2), lineCap: "round", lineJoin: "round" });
  context.stroke();
}
