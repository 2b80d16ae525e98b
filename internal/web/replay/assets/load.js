// Fetches a replay's game.

const text = document.getElementById("text");
const retry = document.getElementById("retry");

// loadReplay returns the game. While it cannot, it says why and offers to try again.
export async function loadReplay() {
  for (;;) {
    let reason = "The server could not be reached, or the connection was cut.";
    try {
      const response = await fetch(`${location.pathname}/game.json`);
      if (response.ok) return await response.json();
      // Warren's refusals are plain text. A proxy's may be a whole page.
      if (response.headers.get("Content-Type")?.startsWith("text/plain")) reason = await response.text();
    } catch {
      // The general reason covers a failed request and half a game.
    }
    text.textContent = `This replay could not be loaded.\n${reason}`;
    retry.hidden = false;
    await new Promise((resolve) => retry.addEventListener("click", resolve, { once: true }));
    retry.hidden = true;
    text.textContent = "Loading…";
  }
}
