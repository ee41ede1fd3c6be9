// Keys for players whose hands are full: Space disagrees with a call, and R repeats.

import { $ } from "./dom.js";
import { sendAction } from "./server.js";

export function prepareKeys(now) {
  addEventListener("keydown", (event) => {
    const isTyping = event.target.matches("input, select") || $("dialog").open;
    if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key.toLowerCase() === "r") sendAction("repeat");
    if (event.key === " " && now().call && !event.target.closest("#banner")) {
      // The button that was pressed last still has the focus, and must not be pressed again.
      event.preventDefault();
      event.target.blur();
      sendAction("accept", { call: now().call.id });
    }
  });
}
