// The podium, which is as tall as the rest of the standings allow.

import { byId, element, rem, widthInEm } from "./dom.js";
import { nameOf, scoreTexts } from "./words.js";

const podium = byId("podium");
const minHeight = 5.7; // em
const maxSize = 2.6; // rem
const gap = 0.4; // rem, as in standings.css

// stepWidth returns the width, in em, that each step needs.
function stepWidth(winners, tick) {
  const placeAndBold = 3.4;
  return Math.max(widthInEm(...winners.map(nameOf)), widthInEm(...winners.flatMap((player) => scoreTexts(player, tick))) + placeAndBold);
}

// podiumWidth returns the width, in pixels, that the podium needs with the smallest text.
export const podiumWidth = (winners, tick) => winners.length * (stepWidth(winners, tick) + gap) * rem();

// podiumHeight returns how much of a height the podium takes, if some others are listed below it.
export function podiumHeight(winners, others, height) {
  if (winners.length === 0) return 0;
  if (others === 0) return height;
  return others <= 6 ? height * 0.55 : others <= 16 ? height * 0.35 : minHeight * rem();
}

export function showPodium(winners, others, tick) {
  podium.hidden = winners.length === 0;
  podium.replaceChildren(...winners.map((player) => step(player, tick)));
  if (podium.hidden) return;
  const space = podium.parentElement.getBoundingClientRect();
  const height = podiumHeight(winners, others, space.height);
  const size = Math.min((space.width / podiumWidth(winners, tick)) * rem(), height / minHeight, maxSize * rem());
  Object.assign(podium.style, { height: `${height}px`, fontSize: `${Math.max(size, rem())}px` });
}

function step(player, tick) {
  const item = element("li", `place${player.rank}`);
  const block = element("div", "block");
  block.append(element("b", "", player.rank), element("span", "", scoreTexts(player, tick).join("\n")));
  item.append(element("span", "name", nameOf(player)), block);
  return item;
}
