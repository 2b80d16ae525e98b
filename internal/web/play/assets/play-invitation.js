// Follows a /join link, such as the one in a room's QR code.

import { askWhoIsJoining } from "./play-account.js";
import { sendCommand } from "./play-input.js";
import { onLogOut } from "./play-logout.js";
import { thisTab } from "./play-memory.js";
import { say } from "./play-notice.js";
import { home } from "./play-site.js";

const linkedCode = () => location.pathname.match(/\/join\/([^/]+)$/)?.[1];
const leaveLink = () => history.replaceState(null, "", home); // so that a reload does not join again

// asked is true once a guest has been asked who they are, and answered once they have said or skipped.
let [asked, answered] = [false, false];
let wasGuest = false;

// followInvitation is called whenever the server says who is playing. It returns true if the
// player is on their way into a room.
export function followInvitation({ guest }) {
  const [code, loggedIn] = [linkedCode(), wasGuest && !guest];
  wasGuest = guest;
  if (code === undefined) return loggedIn && Boolean(thisTab.invitation) && join(thisTab.invitation);
  if (!/^[a-z]{4}$/i.test(code)) {
    leaveLink();
    say("That link has no room's code in it. Type join and the four letters.");
    return false;
  }
  if (!guest) {
    join(code);
  } else if (!asked) {
    asked = true;
    askWhoIsJoining(code.toUpperCase(), () => {
      answered = true;
      retryInvitation();
    });
  }
  return true;
}

// retryInvitation joins the link's room, if a lost connection has held that up.
export function retryInvitation() {
  if (answered && linkedCode()) join(linkedCode());
}

// The code is kept until the player has a seat, because a class's room refuses them until they log in.
function join(code) {
  if (!sendCommand(`join ${code}`)) return false;
  thisTab.invitation = code;
  leaveLink();
  return true;
}

export function forgetInvitation() {
  thisTab.invitation = "";
}

onLogOut(() => {
  forgetInvitation();
  asked = answered = false;
});
