// The big view, to read from across the table: no video, only the cards that matter.

import { drawBanner } from "./banner.js";
import { $, h, update } from "../dom.js";
import { buildButtons, rowButtons } from "./piles.js";
import { drawControls, playerButton } from "./table.js";

export function drawBoard(state, now) {
  drawBanner(state, $("#board"), now);
  drawControls(state, $("#board"));
  update($("#board .builds"), buildButtons(state, now));
  const seat = (player) =>
    h("div", { class: `seat-row chair-${player.chair}`, "data-key": player.chair, "aria-current": player.turn && "true" }, [
      playerButton(player, state, now, false),
      rowButtons(player, state, now),
    ]);
  update($("#rows"), state.players.map(seat));
  $("#board").dataset.players = state.players.length;
}
