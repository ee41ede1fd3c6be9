// The big view, to read from across the table: no video, only the cards that matter.

import { drawBanner } from "./banner.js";
import { $, h, update } from "../dom.js";
import { buildButtons, rowButtons } from "./piles.js";
import { state } from "../state.js";
import { drawControls, playerButton } from "./table.js";

export function drawBoard() {
  drawBanner($("#board"));
  drawControls($("#board"));
  update($("#board .builds"), buildButtons());
  const seat = (player) =>
    h("div", { class: `seat-row chair-${player.chair}`, "data-key": player.chair, "aria-current": player.turn && "true" }, [
      playerButton(player, false),
      rowButtons(player),
    ]);
  update($("#rows"), state.players.map(seat));
  $("#board").dataset.players = state.players.length;
}
