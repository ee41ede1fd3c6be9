// Keys for players whose hands are full: Space disagrees with a call, and R repeats.

import { sendAction } from "./server.js";

export function prepareKeys(now) {
  addEventListener("keydown", (event) => {
    if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.toLowerCase() === "r" && !event.repeat) sendAction("repeat");
    const { call } = now();
    if (event.key !== " " || event.target.closest("#banner.question")) return;
    // The button that was pressed last still has the focus, and a late Space must not undo a move.
    if (call || event.target.closest("#controls")) {
      event.preventDefault();
      event.target.blur();
    }
    if (call && !event.repeat) sendAction("accept", { call: call.id });
  });
}
