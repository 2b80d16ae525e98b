// Tells the audience how to join: in full before the first round, and in the header after that.

import { byId, setText } from "./dom.js";

export function showInvitation({ code, phase, invitation }, stage) {
  const isWaiting = phase === "waiting";
  const forClass = invitation === "class";
  document.title = invitation ? `Room ${code} · Warren` : "Warren";
  setText("badge", invitation && !isWaiting ? `${forClass ? "log in, then " : ""}join ${code}` : "");
  byId("lobby").hidden = !invitation || !isWaiting;
  byId("login").hidden = !forClass;
  byId("terminal").hidden = !stage.ssh;
  setText("code", code);
  setText("web", stage.web);
  setText("ssh", stage.ssh);
  setText("join", `join ${code}`);
}

// loadQR fetches the QR code, unless it has it. An earlier try may have failed while the server was down.
export function loadQR() {
  const picture = byId("qr");
  if (picture.complete && !picture.naturalWidth) picture.src = `${location.pathname}/qr.png`;
}
