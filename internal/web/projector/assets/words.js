// Turns the server's numbers into text.

export const count = (n, one, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;
export const initialOf = (player) => [...player.name][0];
export const nameOf = (player) => player.name + (player.bot ? " (bot)" : "");
export const hasStarted = ({ phase }) => phase === "racing" || phase === "finished";

export function clockText({ seconds, countingDown }) {
  if (seconds === undefined) return "";
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}${countingDown ? " left" : ""}`;
}

// scoreTexts returns a winner's time and moves, with the one that decides the ranking first.
export function scoreTexts(player, tick) {
  const time = `${((player.ms ?? 0) / 1000).toFixed(1)} s`;
  const moves = count(player.moves, "move");
  return tick.ranking === "moves" ? [moves, time] : [time, moves];
}

// stateOf returns "finished", "out", "away" or "playing". A racer whose game is over is never away.
export function stateOf(player) {
  return { won: "finished", lost: "out" }[player.status] ?? (player.away || player.idle ? "away" : "playing");
}

// resultText returns what is shown beside a player's name.
export function resultText(player, tick) {
  if (!hasStarted(tick)) return player.target ? "target" : player.away ? "away" : "";
  if (tick.chase) return chaseResultText(player, tick);
  if (tick.together) return teamResultText(player, tick);
  const state = stateOf(player);
  if (state === "finished" && player.rank) return scoreTexts(player, tick)[0];
  if (state !== "playing") return state;
  // Moves would be taken for a score, and could look better than the winner's.
  if (tick.phase === "finished") return "unfinished";
  return player.moves === undefined ? "" : count(player.moves, "move");
}

function teamResultText(player, { phase }) {
  if (player.status === "won") return "arrived";
  if (phase === "finished") return "";
  return player.away ? "away" : player.idle ? "idle" : "";
}

function chaseResultText(player, { winner }) {
  if (player.target) return { target: "got away", searchers: "was found" }[winner] ?? "target";
  if (player.status === "won") return "finder";
  if (player.away) return "away";
  return player.moves === undefined ? "" : count(player.moves, "search", "searches");
}

// widestResults returns results to leave room for, so that the layout stays still during a round.
export function widestResults({ phase, chase, ranking }) {
  if (phase !== "racing") return [];
  if (ranking === "none") return ["finished"];
  return [chase ? "00 searches" : "000 moves"];
}

export function rankingText({ chase, together, ranking }) {
  if (together) return "Playing together";
  return chase || ranking === "none" ? "" : `Ranked by ${ranking}`;
}

export const countOf = (state, players) => players.filter((player) => stateOf(player) === state).length;

// totalsText sums up all the players, whichever page of them is in view.
export function totalsText(tick, stage) {
  const { players } = tick;
  if (!hasStarted(tick)) return `${count(players.length, "player")} in the room`;
  if (tick.chase) return count(players.filter((player) => !player.target).length, "searcher");
  const parts = [`${countOf("finished", players)} of ${players.length} ${tick.together ? "arrived" : "finished"}`];
  for (const state of ["out", "away"]) {
    if (countOf(state, players)) parts.push(`${countOf(state, players)} ${state}`);
  }
  if (stage.shortest && !stage.board) parts.push(shortestText(stage));
  if (tick.phase === "finished" && rankingText(tick)) parts.push(rankingText(tick));
  return parts.join(" · ");
}

export const shortestText = (stage) => `Shortest way: ${count(stage.shortest, "move")}`;

// noticeText returns the line under the header. If there is no map, a chase's turn is on the sign.
export function noticeText(tick, stage) {
  if (tick.phase === "waiting") return tick.locked ? "The room is locked." : rankingText(tick);
  if (tick.phase === "finished") return tick.result ?? "";
  if (tick.news) return tick.news;
  if (tick.turn && stage.board) return `${tick.turn} Next turn in ${tick.turnLeft ?? 0} s.`;
  const target = tick.players.find((player) => player.target);
  return target ? `${nameOf(target)} is the target.` : rankingText(tick);
}

// signTexts returns the large and the small text that stand in place of a map, if there are any.
export function signTexts(tick, stage) {
  if (tick.paused) return ["Paused", "The clock has stopped."];
  if (tick.phase === "countdown") return [`${tick.clock}`, "Get ready"];
  if (stage.board) return undefined;
  if (tick.turn) return [`${tick.turnLeft ?? 0} s`, tick.turn];
  return { searchers: ["The searchers win!", ""], target: ["The target wins!", ""], team: ["The team wins!", ""] }[tick.winner];
}
