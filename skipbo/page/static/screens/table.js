// The screen for playing.

import { drawBanner } from "./banner.js";
import { confirm, openDialog, sendAndClose } from "../dialog.js";
import { $, button, cardFace, draw, h, icon, nameOf, say, setValue } from "../dom.js";
import { correctPile, correctPlayer } from "./overrule.js";
import { markPiles, showPicture } from "../picture.js";
import { ask, choose, sendAction } from "../server.js";

const BUILDING_PILES = 4;

export function prepareTable(now) {
  $("#undo").onclick = () => sendAction("undo");
  $("#pause").onclick = () => sendAction(now().paused ? "play" : "pause");
  $("#mute").onclick = () => choose({ muted: !now().choices.muted });
  $("#talk").onchange = ({ target }) => choose({ talk: target.value });
  $("#more").onclick = () => openMenu(now());
}

export function drawTable(state, now) {
  drawBanner(state);
  showPicture($("#table .viewer"), state);
  markPiles(state, (place) => correctPile(place, now));
  const builds = state.builds.map(({ corners, ...pile }) => pile);
  draw($("#builds"), builds, () => [builds.map((pile) => build(pile, now)), freePlaces(builds)]);
  const scores = state.game > 1 || Boolean(state.result);
  draw($("#players"), [state.players, scores], () => state.players.map((each) => player(each, scores, now)));
  $("#players").classList.toggle("many", state.players.length > 3);
  draw($("#moves"), state.moves, () => state.moves.map((text) => h("li", {}, text)));
  label($("#undo"), "undo", "page_undo");
  $("#undo").disabled = !state.begun;
  label($("#pause"), ...(state.paused ? ["play", "page_go_on"] : ["pause", "page_pause"]));
  label($("#mute"), ...(state.choices.muted ? ["muted", "page_unmute"] : ["sound", "page_mute"]));
  setValue($("#talk"), state.choices.talk);
}

function label(element, symbol, key) {
  draw(element, key, () => [icon(symbol), say(key)]);
}

function build(pile, now) {
  const under = pile.card === "wild" ? "page_on_a_wild" : "page_pile";
  const needs = pile.unsure ? h("span", { class: "card free" }, "?") : cardFace(pile.needs);
  const caption = h("small", {}, say(under, { number: pile.number }));
  return button([needs, caption], () => correctPile(pile.place, now), { "data-key": pile.place });
}

function freePlaces(builds) {
  return Array.from({ length: Math.max(0, BUILDING_PILES - builds.length) }, () =>
    h("div", {}, h("span", { class: "card free" }, 1), h("small", {}, say("page_free"))),
  );
}

function player(each, scores, now) {
  const details = [
    each.partner && say("page_with", { name: each.partner }),
    scores && say("page_points", { points: each.points }),
  ].filter(Boolean);
  const content = [
    each.turn && icon("play"),
    each.won && icon("cup"),
    h("span", { class: "who" }, h("strong", {}, nameOf(each)), h("small", {}, details.join(" · "))),
    each.left > 0 && cardFace(each.top),
    h("span", { class: "left" }, h("b", {}, each.left), h("small", {}, say("page_in_stock"))),
  ];
  const attributes = { class: "player", "data-key": each.chair, "aria-current": each.turn && "true" };
  return button(content, () => correctPlayer(each.chair, now), attributes);
}

function openMenu(state) {
  const saved = h("p", { role: "status", class: "path" });
  const report = async () => {
    const { path, problem } = await ask("/api/report", "");
    saved.textContent = problem ?? say("page_report_saved", { path });
  };
  const entry = (key, action, disabled) => [
    button(say(key), action, { disabled }),
    h("p", {}, say(`${key}_help`)),
  ];
  const newMatch = () =>
    confirm(say("page_new_match"), say("page_new_match_sure"), say("page_new_match_yes"), sendAndClose("new_match"));
  const entries = [
    entry("page_new_game", sendAndClose("new_game"), state.ended),
    entry("page_new_match", newMatch, state.ended),
    entry("page_report", report),
    entry("page_quit", sendAndClose("quit")),
  ];
  openDialog(say("page_more"), [h("div", { class: "menu" }, entries), saved]);
}
