// Shows a screen's choices as buttons, and sends the server what the player taps, there or in the text.

import { eraseLine, sendKeys } from "./play-input.js";
import { line, setLine } from "./play-line.js";
import { settle } from "./play-settle.js";

const endOfTap = "\x1d";

const [screen, bar] = ["screen", "choices"].map((id) => document.getElementById(id));

// offers is the server's latest term.Offers. opened holds the labels of the groups that have been opened.
let offers = { screen: 0 };
let opened = [];

export function showOffers(latest) {
  const labels = ({ choices = [] }) => JSON.stringify(choices.map(({ label }) => label));
  if (latest.screen !== offers.screen || labels(latest) !== labels(offers)) settle();
  if (latest.screen !== offers.screen) opened = [];
  offers = latest;
  drawBar();
}

// shownChoices returns the choices of the open group. It closes a group that is no longer offered.
function shownChoices() {
  let choices = offers.choices ?? [];
  for (const [depth, label] of opened.entries()) {
    const group = choices.find((choice) => choice.label === label && choice.more);
    if (!group) {
      opened.length = depth;
      break;
    }
    choices = group.more;
  }
  return opened.length ? [...choices, { label: "Cancel", minor: true, closes: true }] : choices;
}

const choiceOf = new WeakMap();

// drawBar keeps each button whose label stays, so that neither a finger nor the keyboard loses it.
function drawBar() {
  const hadFocus = bar.contains(document.activeElement);
  const old = new Set(bar.children);
  const buttons = shownChoices().map((choice) => {
    const button = [...old].find((each) => each.textContent === choice.label) ?? document.createElement("button");
    if (!old.delete(button)) button.append(choice.label);
    button.type = "button";
    button.classList.toggle("main", Boolean(choice.main));
    button.classList.toggle("minor", Boolean(choice.minor));
    button.classList.toggle("way", Boolean(choice.way));
    button.classList.toggle("group", Boolean(choice.more));
    choiceOf.set(button, choice);
    return button;
  });
  for (const button of old) button.remove();
  buttons.forEach((button, at) => {
    if (bar.children[at] !== button) bar.insertBefore(button, bar.children[at] ?? null);
  });
  bar.ariaLabel = opened.at(-1) ?? "Choices";
  if (hadFocus || focusWasLost()) keepFocus();
}

// usingKeyboard is true if the last button was pressed with a key.
let usingKeyboard = false;

const focusWasLost = () => document.activeElement === document.body || document.activeElement.disabled;

// keepFocus gives a keyboard somewhere to go on from, once its button has gone. The input box takes
// the arrow keys, so it is the place to be unless a group has just been opened.
function keepFocus() {
  if (usingKeyboard && focusWasLost()) (opened.length ? bar.firstChild : line).focus();
}

// The server ignores a tap on any screen but the current one.
const send = (input) => sendKeys(`${eraseLine}${offers.screen} ${input}${endOfTap}`);

bar.addEventListener("click", (event) => {
  const choice = choiceOf.get(event.target);
  if (!choice) return;
  usingKeyboard = event.detail === 0;
  opened = choice.more ? [...opened, choice.label] : [];
  if (choice.unfinished) {
    setLine(choice.input ?? "");
    line.focus();
  } else if (!choice.more && !choice.closes) {
    send(choice.input ?? "");
  }
  drawBar();
});

// The whole of a table's row can be tapped, unless the player is selecting its text.
screen.addEventListener("click", (event) => {
  const button = event.target.closest("button") ?? (getSelection().isCollapsed && event.target.closest("tr")?.querySelector("button"));
  if (!button || button.disabled || !offers.screen) return;
  usingKeyboard = event.detail === 0;
  send(button.dataset.input);
});
