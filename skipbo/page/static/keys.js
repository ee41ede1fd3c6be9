// Keys for players whose hands are full: Space disagrees with a call, R repeats, and P asks
// what can be played.

import { $ } from "./dom.js";
import { askWhatToPlay } from "./screens/hint.js";
import { sendAction } from "./server.js";

function press(event) {
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  if (isChord || $("dialog").open || event.target.matches("input, select")) return;
  if (event.key.toLowerCase() === "r" && !event.repeat) sendAction("repeat");
  if (event.key.toLowerCase() === "p" && !event.repeat) askWhatToPlay();
  // A control that has the focus keeps its own Space, and a call that is not shown cannot be answered.
  const answer = $("main > section:not([hidden]) [aria-keyshortcuts=Space]");
  if (event.key === " " && answer && !event.target.matches("button, summary")) {
    event.preventDefault();
    if (!event.repeat) answer.click();
  }
}

export const prepareKeys = () => addEventListener("keydown", press);
