// The screen for playing.

import { drawBanner } from "./banner.js";
import { confirm, openDialog, sendAndClose } from "../dialog.js";
import { $, button, cardFace, h, icon, nameOf, say, update } from "../dom.js";
import { correctPile, correctPlayer } from "./overrule.js";
import { markPiles, showPicture } from "../picture.js";
import { buildButtons, choosePile } from "./piles.js";
import { ask, choose, sendAction } from "../server.js";
import { state } from "../state.js";
import { openVoice } from "./voice.js";

const narrow = matchMedia("(max-width: 55.99rem), (pointer: coarse)");

export function prepareTable() {
  $("#undo").onclick = () => sendAction("undo");
  $("#redo").onclick = () => sendAction("redo");
  $("#pause").onclick = () => sendAction(state.paused ? "play" : "pause");
  $("#mute").onclick = () => choose({ muted: !state.choices.muted });
  $("#repeat").onclick = () => sendAction("repeat");
  $("#voice").onclick = openVoice;
  $("#choose-pile").onclick = choosePile;
  narrow.onchange = () => $("#table").hidden || drawTable();
  $("#more").onclick = openMenu;
}

export function drawTable() {
  drawBanner($("#table"));
  drawControls($("#table"));
  showPicture($("#table .viewer"));
  markPiles(narrow.matches ? null : (place) => correctPile(place));
  $("#choose-pile").hidden = !(narrow.matches && state.piles.length);
  update($("#builds"), buildButtons());
  update($("#players"), state.players.map((each) => playerButton(each, true)));
  $("#players").classList.toggle("many", state.players.length > 3);
  update($("#moves"), state.moves.map((text) => h("li", {}, text)));
}

export function drawControls(screen) {
  if ($("#controls").parentNode !== screen) screen.append($("#controls"));
  label($("#undo"), "undo", "page_undo", state.undo);
  label($("#redo"), "redo", "page_redo", state.redo);
  $("#undo").disabled = !state.undo;
  $("#redo").hidden = !state.redo;
  label($("#pause"), ...(state.paused ? ["play", "page_go_on"] : ["pause", "page_pause"]));
  label($("#mute"), ...(state.choices.muted ? ["muted", "page_unmute"] : ["sound", "page_mute"]));
  label($("#repeat"), "repeat", "page_repeat");
  label($("#voice"), "voice", "page_talk");
  label($("#more"), "more", "page_more");
}

function label(element, symbol, key, subject) {
  const named = subject && h("small", { "aria-hidden": "true" }, ` ${subject}`);
  update(element, [icon(symbol), h("span", {}, say(key), named)]);
  element.title = subject ?? "";
}

function scoreOf(player) {
  if (state.choices.points) return (state.game > 1 || state.result) && say("page_points", player);
  return player.wins > 0 && say(player.wins > 1 ? "page_games_won" : "page_one_game_won", player);
}

export function playerButton(player, showsStock) {
  const details = [player.partner && say("page_with", { name: player.partner }), scoreOf(player)].filter(Boolean);
  const isLast = player.left === 1;
  const content = [
    player.turn && icon("play"),
    player.won && icon("cup"),
    h("span", { class: "who" }, h("strong", {}, nameOf(player)), h("small", {}, details.join(" · "))),
    showsStock && player.left > 0 && cardFace(player.top),
    h("span", { class: isLast ? "left last" : "left" }, [
      h("b", {}, player.left, player.unsure && "?"),
      h("small", {}, say(player.unsure ? "page_count_unsure" : isLast ? "page_one_left" : "page_in_stock")),
    ]),
  ];
  const attributes = { class: `player chair-${player.chair}`, "data-key": player.chair, "aria-current": player.turn && "true" };
  return button(content, () => correctPlayer(player.chair), attributes);
}

function openMenu() {
  const saved = h("p", { role: "status", class: "path" });
  const report = async () => {
    saved.textContent = say("page_saving");
    const { path, problem } = await ask("/api/report", "");
    saved.textContent = problem ?? say("page_report_saved", { path });
  };
  const entry = (key, action, disabled) => [
    button(say(key), action, { disabled }),
    h("p", {}, say(`${key}_help`)),
  ];
  const newMatch = () =>
    confirm(say("page_new_match"), say("page_new_match_sure"), say("page_new_match_yes"), sendAndClose("new_match"));
  const leave = sendAndClose("new_game");
  const newGame = () => confirm(say("page_new_game"), say("page_new_game_sure"), say("page_new_game_yes"), leave);
  const quit = () => confirm(say("page_quit"), say("page_quit_sure"), say("page_quit_yes"), sendAndClose("quit"));
  const recording = state.recording ? "stop_recording" : "record";
  const entries = [
    entry("page_new_game", state.begun && !state.result ? newGame : leave, state.ended),
    entry("page_new_match", newMatch, state.ended),
    entry(`page_${recording}`, sendAndClose(recording), state.ended),
    entry("page_report", report),
    entry("page_quit", quit),
  ];
  openDialog(say("page_more"), [h("div", { class: "menu" }, entries), saved]);
}
