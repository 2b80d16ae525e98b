// Shows the players: the podium, the list of the others, the large totals and the tally.

import { byId, element, rem } from "./dom.js";
import { Pager, widthNeeded } from "./pager.js";
import { podiumHeight, podiumWidth, showPodium } from "./podium.js";
import { rowElement, rowWidth, standingRow, tallyRow } from "./rows.js";
import { countOf, widestResults } from "./words.js";

const list = new Pager(byId("players"), 3);
const tally = new Pager(byId("tally"), 1.2);

const playersAt = (indices, tick) => (indices ?? []).map((index) => tick.players[index]);

// standingsOf splits the players into the winners on the podium and the rows below it.
export function standingsOf(tick) {
  const winners = playersAt(tick.podium, tick);
  const rows = tick.players.filter((player) => !winners.includes(player)).map((player) => standingRow(player, tick));
  return { winners, rows, width: rowWidth(rows, widestResults(tick)) };
}

// standingsWidth returns the width, in pixels, at which the standings fit on one page of a height.
export function standingsWidth({ winners, rows, width }, tick, height) {
  const below = height - podiumHeight(winners, rows.length, height) - (winners.length ? 0.35 * rem() : 0);
  return Math.max(podiumWidth(winners, tick), widthNeeded(rows.length, width, below));
}

export function showStandings({ winners, rows, width }, tick) {
  showPodium(winners, rows.length, tick);
  byId("players").hidden = rows.length === 0;
  list.show(rows, width, rowElement);
}

export function rewindStandings() {
  list.rewind();
  tally.rewind();
}

export function showTally(tick) {
  const rows = playersAt(tick.tally, tick).map(tallyRow);
  byId("tally").parentElement.hidden = rows.length === 0;
  tally.show(rows, rowWidth(rows), rowElement);
}

export function showTiles({ players, together }) {
  const states = together ? ["playing", "finished", "away"] : ["playing", "finished", "out", "away"];
  byId("tiles").replaceChildren(...states.map((state) => {
    const tile = element("li", state);
    tile.append(element("b", "", countOf(state, players)), ` ${together && state === "finished" ? "arrived" : state}`);
    return tile;
  }));
}
