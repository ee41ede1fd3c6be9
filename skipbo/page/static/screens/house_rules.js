// A row of help for each player, and the panel of house rules.

import { $, h, say, seatName, typedNumber, update } from "../dom.js";
import { choose } from "../server.js";
import { state } from "../state.js";

const FEWEST = 2;
const HELPS = ["beginners", "tips", "read_to"];

const toggled = (items, item) => (items.includes(item) ? items.filter((each) => each !== item) : [...items, item]);

export const namedCount = () => Math.max(FEWEST, state.choices.names.map(Boolean).lastIndexOf(true) + 1);

function checkbox(label, isOn, onchange, attributes = {}) {
  return h("label", {}, h("input", { type: "checkbox", checked: isOn, onchange, ...attributes }), label);
}

function playerRow(chair, choices, usual, disabled) {
  const name = seatName(choices.names[chair], chair);
  const { stock, stocks } = choices;
  const help = (key) => checkbox(say(`page_${key}`), choices[key].includes(chair), () => choose({ [key]: toggled(choices[key], chair) }));
  const resize = ({ target }) => {
    const sizes = Array.from({ length: Math.max(stocks.length, chair + 1) }, (_, each) => stocks[each] ?? null);
    sizes[chair] = typedNumber(target);
    choose({ stocks: sizes });
  };
  const size = { type: "number", min: 1, max: state.limits.stock, inputmode: "numeric", placeholder: stock ?? usual };
  return h("div", { class: `row own chair-${chair}`, role: "group", "aria-label": name, "data-key": chair }, [
    h("strong", {}, name),
    h("label", {}, say("page_stock"), h("input", { ...size, value: stocks[chair], onchange: resize, disabled })),
    h("div", { class: "row" }, HELPS.map(help)),
  ]);
}

export function drawHouseRules(seats, isPlaying) {
  const { choices } = state;
  const usual = state.limits.usual_stocks[seats];
  const allow = (code) => () => choose({ allow: toggled(choices.allow, code) });
  update($("#own-help"), Array.from({ length: seats }, (_, chair) => playerRow(chair, choices, usual, isPlaying)));
  update(
    $("#allowed"),
    state.limits.fouls.map((code) =>
      checkbox(say(`page_allow_${code}`), choices.allow.includes(code), allow(code), { disabled: isPlaying }),
    ),
  );
  $("#allowed-count").textContent = choices.allow.length ? ` (${choices.allow.length})` : "";
  for (const [selector, key] of [["#points", "points"], ["#draw-reminder", "draw_reminder"]]) {
    Object.assign($(selector), { checked: choices[key], onchange: ({ target }) => choose({ [key]: target.checked }) });
  }
}
