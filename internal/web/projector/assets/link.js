// The connection to the server, which is opened again for as long as the room has not closed.

const retryDelay = 1000; // milliseconds
// The server sends an event at least every 4 seconds. A longer silence means that the connection
// has died without closing, or that a proxy is holding the request.
const silenceLimit = 10000;

// follow calls onEvent with each event of the room, and onLost whenever the connection fails.
export function follow(onEvent, onLost) {
  const address = new URL(`${location.pathname}/socket`, location.href.replace(/^http/, "ws"));
  const socket = new WebSocket(address);
  let silence = setTimeout(reconnect, silenceLimit);

  function hangUp() {
    clearTimeout(silence);
    socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function reconnect() {
    hangUp();
    onLost();
    setTimeout(follow, retryDelay, onEvent, onLost);
  }

  socket.onclose = reconnect;
  socket.onmessage = ({ data }) => {
    const event = JSON.parse(data);
    clearTimeout(silence);
    silence = setTimeout(reconnect, silenceLimit);
    if (event.tick.closed) hangUp();
    onEvent(event);
  };
}
