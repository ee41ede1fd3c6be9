// The one thing to read from across the table: whose turn it is, a foul, or the winner.

import { $, button, h, icon, say, svg, unbroken, update } from "../dom.js";
import { hintButton, shownHint } from "./hint.js";
import { confirmEmpty, correctPlayer } from "./overrule.js";
import { boxOf, flipping, points } from "../picture.js";
import { openRuleOf } from "./rules.js";
import { sendAction } from "../server.js";
import { state } from "../state.js";

const CONFETTI = 36;
const CARDS_AROUND = 2.1; // a snapshot's height, in heights of the card
const SNAPSHOT_ASPECT = 1.25;

function snapshot(when) {
  const pile = state.piles.find((each) => each.called);
  if (!pile || !state.picture) return null;
  const [width, height] = state.picture;
  const box = boxOf(pile.corners);
  const high = Math.min(height, CARDS_AROUND * Math.max(box.height * height, box.width * width));
  const wide = high * SNAPSHOT_ASPECT;
  const within = (middle, span, side) => Math.max(0, Math.min(side - span, middle * side - span / 2));
  const corner = [within(box.left + box.width / 2, wide, width), within(box.top + box.height / 2, high, height)];
  const offset = state.picture.map((side, axis) => (state.flips[axis] ? side : 0));
  const href = `/api/foul?when=${when}&call=${state.call.id}`;
  const picture = svg(
    "svg",
    { viewBox: [...corner, wide, high].join(" "), "aria-hidden": "true" },
    svg("image", { href, width, height, transform: `translate(${offset}) ${flipping(state.flips)}` }),
    when === "after" && svg("polygon", { class: "called", points: points(pile.corners, width, height) }),
  );
  return h("figure", {}, picture, h("figcaption", {}, say(`page_${when}`)));
}

function callBanner() {
  const { id, foul, question, text, answers: [fine, wrong] } = state.call;
  const answer = (content, kind, attributes) =>
    button(content, () => sendAction(kind, { call: id }), { "data-key": `${kind} ${id}`, ...attributes });
  const key = h("kbd", { "aria-hidden": "true" }, say("page_space"));
  const answers = [
    answer([fine, key], "accept", { class: "huge", "aria-keyshortcuts": "Space" }),
    h("div", { class: "lesser" }, [
      wrong && answer(wrong, "confirm"),
      button(say("page_why"), () => openRuleOf(foul), { "data-key": "why" }),
    ]),
  ];
  const snapshots = h("div", { class: "snapshots" }, snapshot("before"), snapshot("after"));
  return [question ? "question" : "foul", question ? "ask" : "alert", text, null, [snapshots, answers]];
}

// No key answers this one, since it may end the game.
function stockBanner() {
  const { seat, text } = state.stock_question;
  const player = state.players.find((each) => each.seat === seat);
  const answers = [
    button(say("page_stock_is_finished"), () => confirmEmpty(player), { "data-key": "finished" }),
    button(say("page_stock_is_not"), () => correctPlayer(player.chair), { "data-key": "left" }),
  ];
  return ["question", "ask", text, null, answers];
}

function resultBanner() {
  const { winner, score, uncounted } = state.result;
  const count = (player) => button(say("page_count", player), () => correctPlayer(player.chair));
  const toCount = state.players.filter((player) => uncounted.includes(player.seat));
  if (toCount.length) return ["won", "cup", winner, score, toCount.map(count)];
  const next = !state.ended && button(say("page_next_game"), () => sendAction("new_game"));
  return ["won", "cup", winner, state.ended ? score : `${score} ${say("page_deal_again")}`.trim(), next];
}

function confetti() {
  const piece = (_, index) => {
    const element = h("i", { class: `chair-${index % 6}` });
    Object.assign(element.style, { left: `${(index * 37) % 100}%`, animationDelay: `${(index * 0.83) % 3}s` });
    return element;
  };
  return h("div", { class: "confetti", "data-key": "confetti", "aria-hidden": "true" }, Array.from({ length: CONFETTI }, piece));
}

function contents() {
  const mover = state.players.find((player) => player.turn);
  if (state.result) return resultBanner();
  if (state.ended) return ["calm", "pause", say("page_film_over")];
  if (state.call) return callBanner();
  if (state.stock_question) return stockBanner();
  if (state.paused) return ["calm", "pause", say("page_paused")];
  if (state.awaits_phone) return ["calm", "eye", state.trouble];
  if (state.looking) return ["calm", "eye", say("page_looking"), state.remark];
  if (state.setting_up && state.held) {
    return ["calm", "pause", say("page_held"), null, button(say("page_start"), () => sendAction("start"))];
  }
  const [detail, ask] = [shownHint()?.text ?? state.remark, state.hint && hintButton()];
  if (mover) return ["turn", "play", say("page_turn", { name: mover.name }), detail, ask];
  return ["calm", "eye", say(state.players.length ? "page_first_move" : "page_deal"), detail, ask];
}

export function drawBanner(screen) {
  if ($("#banner").parentNode !== screen) screen.prepend($("#banner"));
  const [kind, symbol, headline, detail, actions] = contents();
  $("#banner").className = kind;
  update($("#banner"), [
    icon(symbol),
    h("div", { class: "words" }, h("strong", {}, unbroken(headline)), detail && h("p", {}, unbroken(detail))),
    actions && h("div", { class: "row actions", "data-key": kind }, actions),
    kind === "won" && confetti(),
  ]);
}
