// The player's page. It joins the link to a session on the server with the modules that show it.

import { closeAccount, loggedInName, showLoginResult, showPlayer } from "./play-account.js";
import { closeForm, forgetFile, updateForm } from "./play-file.js";
import { sendLine } from "./play-input.js";
import { followInvitation, forgetInvitation, retryInvitation } from "./play-invitation.js";
import { showRecalled } from "./play-keyboard.js";
import { abandonSecret, focusLine, setAskingSecret, setLine } from "./play-line.js";
import { link } from "./play-link.js";
import { confirmLogOut, followOtherTabs, logOut, onLogOut, pendingLogOut } from "./play-logout.js";
import { forgetSession, keepToken, thisTab, token } from "./play-memory.js";
import { say, warn } from "./play-notice.js";
import { showPicture } from "./play-picture.js";
import { onResize, show, size } from "./play-screen.js";
import { playLinkedLevel } from "./play-trial.js";

const [prompt, ending, again] = ["prompt", "ending", "again"].map((id) => document.getElementById(id));

const soloPrompts = ["move> ", "search> "];

// arrival is set from the start of a new session until the server says who is playing in it.
let arrival;

link.use({
  hello: () => ({ tab: thisTab.tab, token: token(), seat: thisTab.seat, ...size(), ...pendingLogOut() }),

  note(note) {
    if (note.tab) thisTab.tab = note.tab;
    if (note.fresh) beginSession(note);
    // The session has logged out by some command that the page did not recognise.
    if (note.token === "" && loggedInName() && !arrival) return logOut();
    if (note.token !== undefined) keepToken(note.token);
    if (note.seat !== undefined) thisTab.seat = note.seat;
    if (note.seat) forgetInvitation();
    if (note.player) welcome(note.player);
    if (note.login) showLoginResult(note.login);
  },

  update: apply,

  lost: (reason) => warn(reason || "The connection is lost. Reconnecting…"),

  restored() {
    warn("");
    link.tell(size());
    queueMicrotask(retryInvitation); // after the note that came with it
  },

  ended(reason) {
    const name = loggedInName();
    forgetSession();
    closeQuestions();
    closeAccount();
    warn("");
    if (name) clearScreen(); // it may show their pass
    say(`${reason || "The session has ended."} ${name ? `${name} is still logged in on this computer.` : ""}`);
    again.textContent = name ? `Play again as ${name}` : "Play again";
    ending.lastElementChild.hidden = !token();
    ending.hidden = false;
    again.focus();
  },
});

function apply(update) {
  if (update.picture) showPicture(update.picture);
  show(update);
  updateForm(update);
  if (update.prompt !== undefined) {
    thisTab.prompt = update.prompt;
    prompt.textContent = update.prompt || "Command";
    setAskingSecret(Boolean(update.secret));
  }
  if (update.recalled !== undefined) showRecalled(update.recalled);
}

const clearScreen = () => apply({ reset: true, picture: {} });

function beginSession({ lost }) {
  arrival = { news: thisTab.leaving ? "You are logged out." : lost ?? "", wasInGame: soloPrompts.includes(thisTab.prompt) };
  confirmLogOut();
  closeQuestions();
  if (thisTab.plain) sendLine("plain");
  say(arrival.news);
}

// welcome shows who is playing. It then follows a link to a room or a level, or resumes a solo game that the last session was in.
function welcome(player) {
  showPlayer(player);
  if (!followInvitation(player) && !playLinkedLevel() && arrival?.wasInGame) {
    if (!player.guest) sendLine("resume");
    say(`${arrival.news} ${player.guest ? "A guest's game is not kept." : "The page is taking you back to your game."}`);
  }
  arrival = undefined;
}

function closeQuestions() {
  abandonSecret();
  closeForm();
}

onLogOut(() => {
  closeQuestions();
  forgetFile();
  clearScreen();
  setLine("");
  prompt.textContent = "Connecting";
  again.textContent = "";
  ending.hidden = true;
  say("You are logged out.");
  queueMicrotask(focusLine); // once the boxes have been emptied
});

again.addEventListener("click", () => {
  ending.hidden = true;
  say("");
  focusLine();
  link.start();
});

ending.lastElementChild.addEventListener("click", logOut);
onResize((measured) => link.tell(measured));
if (!followOtherTabs()) link.start();
