// Puts the players on the map. One player is a dot with an initial, and players whose dots would
// hide each other share a marker with a count. The exit has a frame that no marker covers.

import { byId, element, rem } from "./dom.js";
import { colourOf } from "./rows.js";
import { initialOf } from "./words.js";

const minDiameter = 1.3; // rem

let markers = new Map(); // by the seat of the marker's first player
let framed; // the stage whose exits have frames

export function showMarkers(stage, players, cellSize) {
  const diameter = Math.max(cellSize * 0.85, minDiameter * rem());
  byId("board").style.setProperty("--marker", `${diameter}px`);
  if (framed !== stage) frameExits((framed = stage));

  // A marker that is kept glides to its new place.
  const before = markers;
  markers = new Map();
  for (const crowd of crowdsOf(players, (diameter * 0.75) / cellSize)) {
    const [first] = crowd;
    const marker = before.get(first.seat) ?? byId("markers").appendChild(element("span", ""));
    before.delete(first.seat);
    markers.set(first.seat, marker);
    marker.className = `${kindOf(first)} ${crowd.length > 1 ? "crowd" : ""}`;
    marker.textContent = crowd.length > 1 ? crowd.length : first.target ? "T" : initialOf(first);
    marker.style.background = crowd.length > 1 || kindOf(first) ? "" : colourOf(first.seat);
    place(marker, first.at, stage.board);
  }
  for (const marker of before.values()) marker.remove();
}

// Only players of the same kind share a marker.
const kindOf = (player) => (player.target ? "target" : player.status === "won" ? "won" : "");

// crowdsOf groups the players who are within a reach of each other, in cells.
function crowdsOf(players, reach) {
  const crowds = [];
  for (const player of players.filter(({ at }) => at)) {
    const isNear = ([first]) => kindOf(first) === kindOf(player) && Math.hypot(first.at[0] - player.at[0], first.at[1] - player.at[1]) < reach;
    const crowd = crowds.find(isNear);
    if (crowd) crowd.push(player);
    else crowds.push([player]);
  }
  return crowds;
}

function frameExits({ board }) {
  const exits = board.flatMap((cells, row) => [...cells.matchAll(/E/g)].map(({ index }) => place(element("span", ""), [row, index], board)));
  byId("exits").replaceChildren(...exits);
}

function place(marker, [row, column], board) {
  Object.assign(marker.style, { left: `${((column + 0.5) / board[0].length) * 100}%`, top: `${((row + 0.5) / board.length) * 100}%` });
  return marker;
}
