// What can I play? The voice answers, and the screen that asked shows it until the turn is over.

import { button, h, icon, say } from "../dom.js";
import { sendAction } from "../server.js";
import { redraw, state } from "../state.js";

let askedIn = null;

const turnOf = () => JSON.stringify([state.current, state.players.find((player) => player.turn)?.seat]);

export function shownHint() {
  if (askedIn !== turnOf()) askedIn = null;
  return askedIn && state.hint;
}

export const isPointedAt = (pile) => pile.meant || Boolean(shownHint()?.places.includes(pile.place));

export function askWhatToPlay() {
  askedIn = turnOf();
  redraw();
  return sendAction("hint");
}

export function hintButton() {
  const key = h("kbd", { "aria-hidden": "true" }, "P");
  const attributes = { "aria-keyshortcuts": "P", "data-key": "hint" };
  return button([icon("ask"), say("page_what_to_play"), key], askWhatToPlay, attributes);
}
