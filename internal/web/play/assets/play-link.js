// The WebSocket connection to the server. It notices when the server has gone silent, reconnects
// by itself, and sends again whatever input the server missed. docs/web-socket.md has its rules.

import { home } from "./play-site.js";

const normalClosure = 1000; // the close code for a session that ended on purpose
const givenUp = 4000; // the first of the close codes that a page may choose for itself
// These are in milliseconds. A heartbeat is due every second.
const warnAfter = 3500;
const giveUpAfter = 7000;
const minRetryDelay = 250;
const maxRetryDelay = 4000;

// A Stream holds the input that the server has not yet acknowledged. Its bytes are numbered from 0.
class Stream {
  name = crypto.getRandomValues(new Uint32Array(2)).join("-");
  sent = 0;
  waiting = [];
  #acknowledged = 0;

  add(bytes) {
    this.waiting.push(bytes);
    this.sent += bytes.length;
  }

  // acknowledge forgets the first count bytes of the whole stream.
  acknowledge(count) {
    while (this.waiting.length && this.#acknowledged < count) {
      const taken = Math.min(this.waiting[0].length, count - this.#acknowledged);
      this.#acknowledged += taken;
      this.waiting[0] = this.waiting[0].subarray(taken);
      if (!this.waiting[0].length) this.waiting.shift();
    }
  }
}

class Link {
  #callbacks;
  #socket;
  #stream;
  #attempt = 0;
  #up = false;
  #retryDelay = minRetryDelay;
  #timers = [];

  // use sets the callbacks, which are these:
  //   - hello() returns the page's part of the first message on each socket.
  //   - note(message) handles a message about the session, such as a new login token.
  //   - update(update) handles a change to the screen.
  //   - lost(reason) is called when the link fails. No input is taken until restored() is called.
  //   - ended(reason) is called when the session is over.
  use(callbacks) {
    this.#callbacks = callbacks;
    // A browser may keep a page that it has left, with its socket open, and the player would
    // then seem to be there. If they come back, the page reconnects as after any other loss.
    addEventListener("pagehide", () => this.#socket && this.#retry());
  }

  // start connects at once, in place of any socket. Earlier input is not sent again.
  start() {
    this.#stream = new Stream();
    this.#connect();
  }

  // tell sends a message as JSON, once. It returns false if the link is down.
  tell(message) {
    if (this.#up) this.#socket.send(JSON.stringify(message));
    return this.#up;
  }

  // type sends keystrokes, which the session gets exactly once. It returns false if the link is down.
  type(keys) {
    if (!this.#up) return false;
    const bytes = typeof keys === "string" ? new TextEncoder().encode(keys) : keys;
    this.#stream.add(bytes);
    this.#socket.send(bytes);
    return true;
  }

  #connect() {
    this.#drop();
    const socket = new WebSocket(`${home.href.replace("http", "ws")}socket`);
    const read = updateReader(this.#callbacks.update);
    let endReason;
    this.#socket = socket;
    this.#awaitHeartbeat();
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      const { name: stream, sent } = this.#stream;
      socket.send(JSON.stringify({ protocol: 2, stream, sent, attempt: ++this.#attempt, ...this.#callbacks.hello() }));
    };
    socket.onmessage = ({ data }) => {
      if (typeof data !== "string") return read(data);
      const note = JSON.parse(data);
      endReason ??= note.ended;
      if (note.ack !== undefined) this.#answerHeartbeat(note);
      this.#callbacks.note(note);
    };
    socket.onclose = ({ code, reason }) => {
      if (code !== normalClosure) return this.#retry(reason);
      this.#drop();
      this.#callbacks.ended(endReason ?? reason);
    };
  }

  // The first heartbeat on a socket is the reply to hello, and has the tab's ID.
  #answerHeartbeat({ ack, tab }) {
    this.#stream.acknowledge(ack);
    if (tab) for (const bytes of this.#stream.waiting) this.#socket.send(bytes);
    this.#socket.send("{}");
    this.#retryDelay = minRetryDelay;
    this.#awaitHeartbeat();
    if (this.#up) return;
    this.#up = true;
    this.#callbacks.restored();
  }

  // A link that is only slow gets a warning, but keeps its socket for a little longer.
  #awaitHeartbeat() {
    this.#timers.forEach(clearTimeout);
    this.#timers = [setTimeout(() => this.#warn(), warnAfter), setTimeout(() => this.#retry(), giveUpAfter)];
  }

  #warn(reason) {
    this.#up = false;
    this.#callbacks.lost(reason);
  }

  #retry(reason) {
    this.#drop();
    this.#warn(reason);
    // The delay is randomised, so that a whole class does not reconnect at once.
    this.#timers = [setTimeout(() => this.#connect(), this.#retryDelay * (0.5 + Math.random()))];
    this.#retryDelay = Math.min(this.#retryDelay * 2, maxRetryDelay);
  }

  // drop stops listening to the socket, which may take a long time to close on a silent link.
  #drop() {
    const socket = this.#socket;
    this.#timers.forEach(clearTimeout);
    this.#socket = undefined;
    this.#up = false;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close(givenUp);
  }
}

export const link = new Link();

// updateReader returns a function that splits a socket's bytes into lines of JSON, and calls
// apply with each update. It drops everything before the first reset, because that was meant
// for an earlier socket and may begin in the middle of a line.
function updateReader(apply) {
  const decoder = new TextDecoder();
  let partialLine = "";
  let seenReset = false;
  return (bytes) => {
    const lines = (partialLine + decoder.decode(bytes, { stream: true })).split("\n");
    partialLine = lines.pop();
    for (const line of lines) {
      seenReset ||= line.startsWith('{"reset":true');
      if (seenReset) apply(JSON.parse(line));
    }
  };
}
