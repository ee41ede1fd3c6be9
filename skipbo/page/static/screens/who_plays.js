// There are more names than stocks, so the page asks who is at each stock.

import { $, button, h, say, update } from "../dom.js";
import { choose } from "../server.js";
import { state } from "../state.js";

let seated = [];

export function drawWhoPlays(stocksSeen) {
  const known = state.choices.names.filter(Boolean);
  const isAsked = stocksSeen > 0 && !state.choices.players && !state.begun && known.length > stocksSeen;
  seated = isAsked ? seated.filter((name) => known.includes(name)) : [];
  const seat = (name) => () => {
    seated = [...seated, name].slice(0, stocksSeen);
    if (seated.length < stocksSeen) return drawWhoPlays(stocksSeen);
    // The others keep their help for another evening.
    return choose({ names: [...seated, ...known.filter((other) => !seated.includes(other))], players: stocksSeen });
  };
  const choices = known.map((name) => button(name, seat(name), { disabled: seated.includes(name) }));
  const question = say("page_who_is_at", { number: seated.length + 1 });
  const everybody = button(say("page_everybody_plays"), () => choose({ players: known.length }));
  update($("#who-plays"), isAsked && h("div", { class: "panel" }, h("h2", {}, question), h("div", { class: "row" }, choices, everybody)));
}
