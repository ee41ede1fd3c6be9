// The dialog for joining a game that was never watched.

import { closeDialog, openDialog } from "../dialog.js";
import { cardNumber, faceName, h, NUMBERS, say, seatName } from "../dom.js";
import { sendAction } from "../server.js";
import { state } from "../state.js";

const MOST = 6;
const TOPS = [null, ...NUMBERS, "wild"];

function row(chair, names) {
  const count = { type: "number", name: "left", min: 1, max: state.limits.stock, required: true, inputmode: "numeric" };
  const turn = { type: "radio", name: "turn", value: chair, checked: chair === 0 };
  const tops = TOPS.map((card) => h("option", { value: cardNumber(card) }, faceName(card)));
  return h(
    "fieldset",
    { class: "row" },
    h("legend", {}, seatName(names[chair], chair)),
    h("label", {}, say("page_cards_left"), h("input", count)),
    h("label", {}, say("page_top_card"), h("select", { name: "top" }, tops)),
    h("label", {}, h("input", turn), say("page_has_turn")),
  );
}

export function openJoining(players, choices, done) {
  const rows = Array.from({ length: MOST }, (_, chair) => row(chair, choices.names));
  const seat = (count) => rows.forEach((each, chair) => (each.hidden = each.disabled = chair >= count));
  const counts = [2, 3, 4, 5, 6].map((count) => h("option", { selected: count === players }, count));
  const submit = async (event) => {
    event.preventDefault();
    const form = new FormData(event.target);
    const table = { left: form.getAll("left"), tops: form.getAll("top"), turn: form.get("turn") ?? 0 };
    if (await sendAction("join", table)) {
      closeDialog();
      done();
    }
  };
  seat(players);
  const form = h("form", { onsubmit: submit }, [
    h("p", {}, say("page_join_help")),
    h("label", {}, say("page_players"), h("select", { onchange: ({ target }) => seat(target.value) }, counts)),
    rows,
    h("button", { class: "main" }, say("page_join_now")),
  ]);
  openDialog(say("page_join"), form);
}
