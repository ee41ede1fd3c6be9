// My cards: one player's stock and discards with the building piles, as large as they fit.
// Nothing here opens a correction, so the screen can be held by its cards.

import { drawBanner } from "./banner.js";
import { $, button, cardFace, freePlace, h, icon, nameOf, say, update } from "../dom.js";
import { markOf } from "../picture.js";
import { sendAction } from "../server.js";
import { state } from "../state.js";

const PILES = 4;

const keyOf = (player) => player.typed || String(player.chair);

// By name, so that the screen follows its player to another chair.
const ownerIn = () => state.players.find((player) => keyOf(player) === localStorage.mine);

function own(player) {
  localStorage.mine = player ? keyOf(player) : "";
  drawMine();
}

const slot = (card, mark = "") => h("div", { class: `slot ${mark}` }, card);

function cards(player) {
  const pileAt = (place) => state.piles.find((pile) => pile.place === place);
  const row = (places, face, free) => {
    const piles = places.map(pileAt).filter(Boolean);
    const spare = Array.from({ length: Math.max(0, PILES - piles.length) }, () => slot(freePlace(free)));
    return h("div", { class: "slots" }, piles.map((pile) => slot(face(pile), markOf(pile))), spare);
  };
  const group = (name, key, content) => h("div", { class: name, role: "group", "aria-label": say(key) }, h("h2", {}, say(key)), content);
  const stock = state.piles.find((pile) => pile.role === "stock" && pile.seat === player.seat);
  const left = h("p", {}, h("b", {}, player.left, player.unsure && "?"), say("page_in_stock"));
  return [
    group("needed", "page_needs", row(player.builds, (pile) => (pile.unsure ? freePlace("?") : cardFace(pile.needs)), 1)),
    group("stock", "page_my_stock", h("div", { class: "slots" }, stock ? slot(cardFace(stock.card), markOf(stock)) : slot(freePlace()), left)),
    group("discards", "page_my_discards", row(player.discards, (pile) => cardFace(pile.card))),
  ];
}

function chooser() {
  const choice = (player) => button(nameOf(player), () => own(player), { class: `chair-${player.chair}`, "data-key": player.chair });
  return h("div", { class: "panel whose", "data-key": "whose" }, h("h2", {}, say("page_whose_cards")), state.players.map(choice));
}

export function drawMine() {
  const player = ownerIn();
  drawBanner($("#mine"));
  update($("#my-cards"), player ? cards(player) : state.players.length > 0 && chooser());
  update(
    $("#my-buttons"),
    player && [
      button([icon("person"), h("span", {}, nameOf(player))], () => own(null), { class: `chair-${player.chair}`, title: say("page_whose_cards") }),
      button([icon("voice"), say("page_read_mine")], () => sendAction("repeat", { chair: player.chair })),
    ],
  );
}
