// The practice before a game: each player lays a card, and sees and hears it named.

import { closeDialog, openDialog, sendAndClose } from "../dialog.js";
import { button, cardFace, freePlace, h, say, update } from "../dom.js";
import { sendAction } from "../server.js";
import { state } from "../state.js";

function contents({ text, players, over }) {
  const laid = ({ name, card }) =>
    h("div", {}, card ? cardFace(card) : freePlace(), h("small", {}, name));
  return [
    h("strong", { role: "status" }, text),
    h("div", { class: "row laid" }, players.map(laid)),
    over &&
      h("div", { class: "row" }, [
        button(say("page_start"), sendAndClose("start"), { class: "main" }),
        button(say("page_again"), () => sendAction("practise")),
      ]),
  ];
}

export async function openPractice() {
  if (!(await sendAction("practise"))) return;
  const body = h("div", { class: "practice" });
  const refresh = () => {
    if (state.practice) update(body, contents(state.practice));
    else if (body.hasChildNodes()) closeDialog();
  };
  openDialog(say("page_practise"), body, refresh, () => sendAction("end_practice"));
}
