// Says who is playing, and has the dialog in which they take a name or log in. The dialog sends
// the same commands that they could type.

import { sendCommand } from "./play-input.js";
import { focusLine } from "./play-line.js";
import { logOut, onLogOut } from "./play-logout.js";
import { token } from "./play-memory.js";

const [who, logInButton, logOutButton, dialog, title, form, name, pass, reveal, problem, newPass, submit, close] = [
  "who", "log-in", "log-out", "account", "account-title", "account-form", "account-name", "account-pass",
  "account-reveal", "account-problem", "account-new-pass", "account-submit", "account-close",
].map((id) => document.getElementById(id));

// The dialog's steps, with the label of each one's main button. The last two are for a player who is logged in.
const steps = { name: "Take this name", login: "Log in", pass: "I have written it down", settings: "Done" };

// player is undefined until the server has said who is playing.
let player;
// room is the code of the room that the dialog leads to, if any.
let room;
let step;
let afterClosing;

// loggedInName returns "" for a guest.
export const loggedInName = () => (player?.guest === false ? player.name : "");

export function showPlayer(current) {
  player = current;
  who.firstElementChild.textContent = !player ? "" : player.guest ? "Guest" : "Playing as";
  who.lastElementChild.textContent = player?.name ?? "";
  who.hidden = !player;
  logInButton.hidden = !player?.guest;
  logOutButton.hidden = !token();
  if (loggedInName() && isAsking()) showStep("settings"); // in case the answer is lost with the link
}

// askWhoIsJoining opens the dialog on the way into a room. It calls next when the dialog closes.
// The QR code of a class's room ends in #login, since its students have passes.
export function askWhoIsJoining(code, next) {
  open(location.hash === "#login" ? "login" : "name", code, next);
}

// showLoginResult takes the server's answer to a name or login command. If the player typed the
// command, the screen has the answer.
export function showLoginResult({ pass: given, error }) {
  if (!dialog.open || step === "pass") return;
  if (given) {
    newPass.textContent = given;
    showStep("pass");
  } else if (error) {
    showProblem(error);
    (step === "login" ? pass : name).select();
  } else {
    dialog.close();
  }
}

// closeAccount closes the dialog when its session ends, unless it shows a pass that cannot be seen again.
export function closeAccount() {
  afterClosing = undefined;
  if (step !== "pass") dialog.close();
}

const isAsking = () => dialog.open && (step === "name" || step === "login");

function open(first, code, next) {
  [room, afterClosing] = [code, next];
  dialog.showModal();
  showStep(first);
}

function showStep(next) {
  step = next;
  for (const part of dialog.querySelectorAll("[data-steps]")) part.hidden = !part.dataset.steps.split(" ").includes(step);
  for (const button of dialog.querySelectorAll("[data-step]")) button.ariaPressed = button.dataset.step === step;
  title.textContent = !isAsking() ? `You are ${player.name}` : room ? `Join room ${room}` : "Who is playing?";
  submit.textContent = steps[step];
  close.textContent = room ? "Skip" : "Cancel";
  name.required = isAsking();
  pass.required = step === "login";
  showProblem("");
  // The pass takes the focus, so that a second press of Enter does not close it unread.
  (isAsking() ? name : step === "pass" ? newPass : submit).focus();
}

function showProblem(text, waiting = false) {
  problem.textContent = text;
  problem.classList.toggle("waiting", waiting);
}

function erase() {
  name.value = pass.value = newPass.textContent = title.textContent = "";
  reveal.checked = false;
  pass.type = "password";
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!isAsking()) return dialog.close();
  // With a blank name, the server would take the pass for the name, and show it.
  for (const box of [name, pass]) box.value = box.value.trim();
  if (!form.reportValidity()) return;
  const sent = sendCommand(step === "name" ? `name ${name.value}` : `login ${name.value} ${pass.value}`);
  showProblem(sent ? "Waiting for the server. If play is paused, it answers after the pause." : "The connection is lost. Try again in a moment.", sent);
});

dialog.addEventListener("close", () => {
  if (dialog.open) return; // it has been opened again since
  erase();
  focusLine();
  afterClosing?.();
});

for (const button of dialog.querySelectorAll("[data-step]")) button.addEventListener("click", () => showStep(button.dataset.step));
reveal.addEventListener("change", () => (pass.type = reveal.checked ? "text" : "password"));
close.addEventListener("click", () => dialog.close());
who.addEventListener("click", () => open(player.guest ? "name" : "settings"));
logInButton.addEventListener("click", () => open("login"));
logOutButton.addEventListener("click", logOut);

onLogOut(() => {
  afterClosing = undefined;
  dialog.close();
  erase();
  showPlayer(undefined);
});
showPlayer(undefined);
