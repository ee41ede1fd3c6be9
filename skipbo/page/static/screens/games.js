// Past games: their list, and stepping through one.

import { $, button, cardFace, h, icon, say } from "../dom.js";
import { ask, sendAction, toast } from "../server.js";

export function summaryText(game) {
  const style = { dateStyle: "long", timeStyle: "short" };
  const when = new Date(game.started).toLocaleString(document.documentElement.lang, style);
  const kind = game.kind !== "table" && say(`page_kind_${game.kind}`);
  return [game.names.join(", "), when, kind].filter(Boolean).join(" · ");
}

export async function showGames(state, show) {
  const { games = [], damaged = [], problem } = await ask("/api/games");
  const resume = (game) => async () => (await sendAction("resume", { game: game.id })) && show("table");
  const canResume = (game) =>
    !game.outcome && game.id !== state.current && !state.ended && state.film === (game.kind !== "table");
  const entry = (game) =>
    h("li", { class: "panel row" }, [
      icon(game.outcome ? "cup" : "pause"),
      h("div", { class: "words" }, h("strong", {}, game.outcome ?? say("page_not_finished")), h("p", {}, summaryText(game))),
      canResume(game) && button(say("page_resume"), resume(game)),
      button(say("page_step_through"), () => replay(game.id, () => showGames(state, show))),
    ]);
  const remarks = [problem ?? (!games.length && say("page_no_games")), ...damaged].filter(Boolean);
  $("#games").replaceChildren(h("ul", {}, games.map(entry)), ...remarks.map((text) => h("p", { class: "panel" }, text)));
}

const emptyPlace = () => h("span", { class: "card free" });

function tableAt(step, names) {
  const seat = (player, index) =>
    h("div", { class: "panel seat", "aria-current": step.turn === index + 1 && "true" }, [
      h("h3", {}, step.turn === index + 1 && icon("play"), names[index]),
      h("div", { class: "row" }, [
        h("div", { class: "stack" }, player.left ? cardFace(player.top) : emptyPlace(), h("small", {}, `${player.left} ${say("page_in_stock")}`)),
        player.discards.map((pile) => h("div", { class: "stack fan" }, pile.length ? pile.map(cardFace) : emptyPlace())),
      ]),
    ]);
  const builds = step.builds.map((value) => (value ? cardFace(value) : emptyPlace()));
  return [
    h("div", { class: "panel seat" }, h("h3", {}, say("page_builds")), h("div", { class: "row" }, builds)),
    ...step.players.map(seat),
  ];
}

async function replay(id, back) {
  const game = await ask(`/api/games/${encodeURIComponent(id)}`);
  if (game.problem) return toast(game.problem);
  const last = game.steps.length - 1;
  const [text, table] = [h("strong", { "aria-live": "polite" }), h("div", { class: "seats" })];
  const slider = h("input", { type: "range", min: 0, max: last, value: 0, "aria-label": say("page_step_through") });
  const go = (by) => () => {
    slider.value = slider.valueAsNumber + by;
    const step = game.steps[slider.value];
    text.textContent = `${slider.value} / ${last} · ${step.text}`;
    table.replaceChildren(...tableAt(step, game.names));
  };
  slider.oninput = go(0);
  go(0)();
  $("#games").replaceChildren(
    h("div", { class: "panel" }, [
      h("div", { class: "row heading" }, h("p", {}, summaryText(game)), button(say("page_all_games"), back)),
      h("div", { class: "row" }, button(say("page_previous"), go(-1)), slider, button(say("page_following"), go(1))),
      text,
    ]),
    table,
  );
  slider.focus();
}
