// The projector page, which shows a room to a whole class. The server sends a stream of
// events. Each has a tick, which is the room's current state. Some also have a stage, which
// holds what stays the same during one phase of a round, such as the board.

import { Board } from "../../shared/assets/board.js";
import { byId, rem, setText } from "./dom.js";
import { loadQR, showInvitation } from "./invitation.js";
import { follow } from "./link.js";
import { rewindStandings, showStandings, showTally, showTiles, standingsOf, standingsWidth } from "./standings.js";
import { clockText, noticeText, shortestText, signTexts, totalsText } from "./words.js";

// The map or the sign takes between these fractions of the wall's width.
const minSide = 0.3;
const maxSide = 0.6;

const map = new Board(byId("map-space"));

let stage = {};
let tick; // undefined while a message replaces the room

function showMessage(text) {
  tick = undefined;
  document.title = "Warren";
  setText("message-text", text);
  byId("message").hidden = false;
  byId("wall").hidden = true;
}

// showRoom fills in the parts of a fixed height first, because the others are fitted into what is left.
function showRoom() {
  if (!tick) return;
  byId("message").hidden = true;
  byId("wall").hidden = false;
  setText("level", tick.level);
  setText("clock", clockText(tick));
  showInvitation(tick, stage);

  const sign = signTexts(tick, stage);
  const hasMap = !sign && stage.board !== undefined;
  const hasTiles = tick.phase === "racing" && !sign && !hasMap;
  setText("notice", noticeText(tick, stage));
  setText("totals", hasTiles ? "" : totalsText(tick, stage));
  byId("tiles").hidden = !hasTiles;
  if (hasTiles) showTiles(tick);
  showTally(tick);

  const standings = standingsOf(tick);
  byId("sign").hidden = !sign;
  byId("map").hidden = !hasMap;
  divideWall(standings, hasMap ? stage.board[0].length / stage.board.length : 0.9);
  if (sign) showSign(...sign);
  if (hasMap) showMap();
  showStandings(standings, tick);
}

// divideWall gives the map or the sign the width that suits its shape, or less if that lets the
// standings fit on one page.
function divideWall(standings, aspectRatio) {
  const main = document.querySelector("#wall main");
  const { width, height } = main.getBoundingClientRect();
  const spare = width - standingsWidth(standings, tick, height) - rem();
  const side = Math.max(Math.min(height * aspectRatio, spare, width * maxSide), width * minSide);
  main.style.setProperty("--side-width", `${side}px`);
}

function showSign(large, small) {
  setText("sign-large", large);
  setText("sign-small", small);
  byId("sign-large").className = /^\d+$/.test(large) ? "number" : "";
}

function showMap() {
  byId("legend").hidden = !stage.way;
  setText("shortest", stage.way ? shortestText(stage) : "");
  const figures = tick.players.filter(({ at }) => at).map((player) => ({ ...player, won: !player.target && player.status === "won" }));
  map.show({ ...stage, figures, label: "The map" });
}

function receive(event) {
  if (event.tick.closed) return showMessage("The room has closed.");
  if (event.stage) {
    stage = event.stage;
    loadQR();
    rewindStandings();
  }
  tick = event.tick;
  // A team's map grows during a round.
  if (tick.together && (event.map || !tick.hasMap)) stage.board = event.map;
  showRoom();
}

addEventListener("resize", showRoom);
// The room is hidden while the page reconnects, because it may have been paused meanwhile.
follow(receive, () => showMessage("Reconnecting…"));
