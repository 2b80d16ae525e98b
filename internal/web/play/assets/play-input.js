// Every module sends the player's input through this one.

let input;

export function useInput(functions) {
  input = functions;
}

// sendLine sends a line as if it had been typed. It returns false if the link is down.
export const sendLine = (text) => input.sendLine(text);

// sendCommand is like sendLine, but first cancels any question for a secret.
export const sendCommand = (text) => input.sendCommand(text);

// sendKey sends "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight" or "Interrupt".
export const sendKey = (name) => input.sendKey(name);

// sendKeys sends a string or a Uint8Array as it is, in one message. It returns false if the link is down.
export const sendKeys = (keys) => input.sendKeys(keys);
