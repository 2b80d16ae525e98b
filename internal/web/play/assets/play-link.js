// The WebSocket connection to the server, which reconnects automatically.
// socket.go describes its messages.

import { home } from "./play-site.js";

const normalClosure = 1000; // the close code for a session that ended on purpose
const pageLeft = 4000; // the first of the close codes that a page may choose for itself
const minRetryDelay = 250; // milliseconds
const maxRetryDelay = 8000;

export class Link {
  #socket;
  #retryDelay = minRetryDelay;
  #callbacks;

  // callbacks has these methods:
  //   - hello() returns the first message to send on each connection.
  //   - note(message) handles a message about the session, such as a new login token.
  //   - update(update) handles a change to the screen.
  //   - lost(reason) is called when the connection drops and will be retried.
  //   - ended(reason) is called when the session is over.
  constructor(callbacks) {
    this.#callbacks = callbacks;
    // A browser may keep a page that it has left, with its socket open, and the player would
    // then seem to be there. If they come back, the page reconnects as after any other loss.
    addEventListener("pagehide", () => this.#socket?.close(pageLeft));
  }

  connect() {
    const socket = new WebSocket(`${home.href.replace("http", "ws")}socket`);
    const read = updateReader(this.#callbacks.update);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.tell(this.#callbacks.hello());
    socket.onmessage = ({ data }) => {
      this.#retryDelay = minRetryDelay;
      if (typeof data === "string") this.#callbacks.note(JSON.parse(data));
      else read(data);
    };
    socket.onclose = ({ code, reason }) => {
      if (code === normalClosure) return this.#callbacks.ended(reason);
      this.#callbacks.lost(reason);
      // The delay is randomised, so that a whole class does not reconnect at once.
      setTimeout(() => this.connect(), this.#retryDelay * (0.5 + Math.random()));
      this.#retryDelay = Math.min(this.#retryDelay * 2, maxRetryDelay);
    };
  }

  // tell sends a control message as JSON, and returns false if the socket is not open.
  tell(message) {
    return this.#send(JSON.stringify(message));
  }

  // type sends keystrokes, and returns false if the socket is not open.
  type(keys) {
    return this.#send(typeof keys === "string" ? new TextEncoder().encode(keys) : keys);
  }

  #send(data) {
    const open = this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(data);
    return open;
  }
}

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
