// Says where a board's cells lie. Lengths are in cells, so a thin wall is a fraction of one.

const thinWall = 0.2;

export class Grid {
  constructor({ board, thinWalls }) {
    this.rows = board.length;
    this.columns = board[0].length;
    this.thinWalls = Boolean(thinWalls);
    this.height = this.edge(this.rows);
    this.width = this.edge(this.columns);
  }

  // edge returns how far from the top a row begins, or how far from the left a column does.
  edge(index) {
    return this.thinWalls ? Math.floor(index / 2) + Math.ceil(index / 2) * thinWall : index;
  }

  middle(index) {
    return (this.edge(index) + this.edge(index + 1)) / 2;
  }

  // indexAt returns a row or column that is at most one away from the one at a length.
  indexAt(length) {
    return Math.floor(this.thinWalls ? (2 * length) / (1 + thinWall) : length);
  }

  // isPlace reports whether a player could stand on a cell, which is not so between thin walls.
  isPlace(row, column) {
    return !this.thinWalls || (row % 2 === 1 && column % 2 === 1);
  }

  // position returns the style that puts an element's centre on a cell. Percentages stay right when the board is resized.
  position([row, column]) {
    return { top: `${(100 * this.middle(row)) / this.height}%`, left: `${(100 * this.middle(column)) / this.width}%` };
  }

  place(element, at) {
    Object.assign(element.style, this.position(at));
    return element;
  }
}
