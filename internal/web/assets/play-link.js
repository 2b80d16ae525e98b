// The socket, which comes back by itself. socket.go describes its messages.

const endedOnPurpose = 1000;
const shortestWait = 250;
const longestWait = 8000;

export class Link {
  #socket;
  #wait = shortestWait;
  #page;

  // The page gives hello(), and hears of each note, update, lost and ended.
  constructor(page) {
    this.#page = page;
  }

  connect() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
    const read = updateReader(this.#page.update);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.tell(this.#page.hello());
    socket.onmessage = ({ data }) => {
      this.#wait = shortestWait;
      if (typeof data === "string") this.#page.note(JSON.parse(data));
      else read(data);
    };
    socket.onclose = ({ code, reason }) => {
      if (code === endedOnPurpose) return this.#page.ended(reason);
      this.#page.lost(reason);
      // At random, so that a class does not come back all at once.
      setTimeout(() => this.connect(), this.#wait * (0.5 + Math.random()));
      this.#wait = Math.min(this.#wait * 2, longestWait);
    };
  }

  tell(message) {
    this.#send(JSON.stringify(message));
  }

  // type reports whether the keys could be sent.
  type(keys) {
    return this.#send(new TextEncoder().encode(keys));
  }

  #send(data) {
    const open = this.#socket?.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(data);
    return open;
  }
}

// updateReader joins a socket's bytes into updates. What comes before the first
// reset was meant for an earlier socket, and may begin in mid-line.
function updateReader(apply) {
  const decoder = new TextDecoder();
  let unfinished = "";
  let begun = false;
  return (bytes) => {
    const lines = (unfinished + decoder.decode(bytes, { stream: true })).split("\n");
    unfinished = lines.pop();
    for (const line of lines) {
      begun ||= line.startsWith('{"reset":true');
      if (begun) apply(JSON.parse(line));
    }
  };
}
