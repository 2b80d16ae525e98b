// The rows of the standings and of the tally. A row has a player, a mark for their dot, and a result.

import { colourOf } from "../../shared/assets/board-figures.js";
import { element, widthInEm } from "./dom.js";
import { count, initialOf, nameOf, resultText, stateOf } from "./words.js";

export function standingRow(player, tick) {
  const mark = player.target ? "T" : tick.chase ? initialOf(player) : (player.rank ?? initialOf(player));
  let style = { finished: "won", out: "lost", away: "away" }[stateOf(player)] ?? "";
  if (tick.chase && style !== "won") style = player.target ? "target" : player.away ? "away" : "";
  return { player, style, mark: `${mark}`, result: resultText(player, tick) };
}

export function tallyRow(player) {
  return { player, style: "", mark: initialOf(player), result: count(player.wins, "win") };
}

// rowWidth returns the width, in em, that the widest row needs, even if its result becomes one of some others.
export function rowWidth(rows, otherResults = []) {
  const spacing = 1.2; // the padding and the gaps in standings.css
  const dot = rows.length < 100 ? 1.65 : 2.35; // a rank of two or three bold digits
  const other = widthInEm(...otherResults);
  const texts = rows.map(({ player, result }) => widthInEm(nameOf(player)) + Math.max(widthInEm(result), other));
  return spacing + dot + Math.max(0, ...texts);
}

export function rowElement({ player, style, mark, result }) {
  const item = element("li", style);
  const dot = element("span", "dot", mark);
  dot.style.background = player.target ? "var(--bad)" : colourOf(player.seat);
  item.append(dot, element("span", "name", nameOf(player)), element("span", "result", result));
  return item;
}
