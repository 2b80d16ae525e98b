// The projector page, which shows a room to a whole class. The server sends a stream of
// events. Each has a tick, which is the room's current state. Some also have a stage, which
// holds what stays the same during one phase of a round, such as the board.

import { colourOf, showPlayers, showStage } from "./map.js";

const maxRows = 60;
const address = location.pathname;
const byId = (id) => document.getElementById(id);
let stage = {};

function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
const seconds = (player) => `${((player.ms ?? 0) / 1000).toFixed(1)} s`;

function resultText(player, phase, brief) {
  if (phase === "waiting" || phase === "countdown") return "";
  if (player.status === "won") {
    if (!player.rank) return "finished";
    return brief ? seconds(player) : `${count(player.moves, "move")}, ${seconds(player)}`;
  }
  if (player.status === "lost") return "out";
  if (player.target) return "target";
  if (player.away) return "away";
  if (player.moves === undefined) return "";
  return brief ? `${player.moves}` : count(player.moves, "move");
}

function playerRow(player, phase, brief) {
  const item = element("li", player.away ? "away" : player.status ?? "");
  const dot = element("span", "dot", player.rank ?? [...player.name][0]);
  dot.style.background = colourOf(player.seat);
  const name = element("span", "name", player.name + (player.bot ? " (bot)" : ""));
  item.append(dot, name, element("span", "result", resultText(player, phase, brief)));
  return item;
}

function podiumStep(player) {
  const item = element("li", `place${player.rank}`);
  const block = element("div", "block");
  block.append(element("b", "", player.rank), element("span", "", `${seconds(player)}, ${count(player.moves, "move")}`));
  item.append(element("span", "name", player.name), block);
  return item;
}

function headingText({ phase, players }) {
  const done = players.filter((player) => player.status === "won").length;
  if (phase === "waiting" || phase === "countdown") return `${count(players.length, "player")} in the room`;
  const shortest = stage.shortest && !stage.board ? `. Shortest way: ${count(stage.shortest, "move")}` : "";
  return `${done} of ${players.length} finished${shortest}`;
}

function showStandings(tick) {
  const top = tick.phase === "finished" ? tick.players.filter((player) => player.rank <= 3 && !player.bot) : [];
  byId("podium").hidden = top.length === 0;
  byId("podium").replaceChildren(...top.map(podiumStep));
  setText("heading", headingText(tick));

  const rest = tick.players.filter((player) => !top.includes(player));
  const rowsNeeded = top.length ? rest.length * 1.5 : rest.length;
  const density = rowsNeeded <= 10 ? "few" : rowsNeeded <= 40 ? "many" : "crowd";
  const rows = rest.slice(0, maxRows).map((player) => playerRow(player, tick.phase, density !== "few"));
  if (rest.length > maxRows) rows[maxRows - 1] = element("li", "away", `and ${rest.length - maxRows + 1} more`);
  byId("players").className = density;
  byId("players").replaceChildren(...rows);
}

function show(tick) {
  const { phase, clock, code } = tick;
  const timed = (phase === "racing" || phase === "finished") && clock !== undefined;
  document.title = `Room ${code} · Warren`;
  document.body.className = phase;
  setText("level", tick.level);
  setText("notice", tick.paused ? "Paused" : phase === "finished" ? "The race is over" : tick.turn ?? "");
  setText("badge", phase === "waiting" ? "" : `join ${code}`);
  setText("clock", timed ? `${Math.floor(clock / 60)}:${`${clock % 60}`.padStart(2, "0")}` : "");
  setText("code", code);
  setText("web", stage.web);
  setText("ssh", stage.ssh);
  setText("join", `join ${code}`);
  setText("countdown", phase === "countdown" ? `${clock}` : "");
  setText("shortest", stage.way ? `Shortest way: ${count(stage.shortest, "move")}` : "");
  byId("lobby").hidden = phase !== "waiting";
  byId("countdown").hidden = phase !== "countdown";
  byId("map").hidden = !stage.board;
  byId("legend").hidden = !stage.way;
  showStandings(tick);
  showPlayers(tick.players);
}

function listen() {
  const events = new EventSource(`${address}/events`);
  events.onmessage = ({ data }) => {
    const event = JSON.parse(data);
    if (event.tick.closed) {
      events.close();
      setText("notice", "The room has closed");
      return;
    }
    if (event.stage) showStage((stage = event.stage));
    show(event.tick);
  };
  events.onerror = async () => {
    setText("notice", "Reconnecting…");
    if (events.readyState !== EventSource.CLOSED) return;
    // The browser stops reconnecting after any HTTP error, but an error from a proxy may be
    // temporary. Try again unless the room is really gone.
    const response = await fetch(address, { method: "HEAD" }).catch(() => null);
    if (response?.status === 404) setText("notice", "The room has closed");
    else setTimeout(listen, 2000);
  };
}

byId("qr").src = `${address}/qr.png`;
listen();
