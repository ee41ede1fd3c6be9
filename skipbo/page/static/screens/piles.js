// Piles as buttons large enough for a finger: the building piles, a player's row, or all of them.

import { openLiveDialog } from "../dialog.js";
import { button, cardFace, faceName, freePlace, group, h, nameOf, say } from "../dom.js";
import { correctPile } from "./overrule.js";
import { markOf, pileLabel } from "../picture.js";
import { state } from "../state.js";

const PILES = 4;

const emptyPlaces = (piles, place) => Array.from({ length: Math.max(0, PILES - piles.length) }, place);

function pileButton(pile, content = cardFace(pile.card)) {
  const attributes = { class: `target ${markOf(pile)}`, "data-key": pile.place, "aria-label": pileLabel(pile) };
  return button(content, () => correctPile(pile.place), attributes);
}

export function buildButtons() {
  const build = (pile) => {
    const needs = pile.unsure ? freePlace("?") : cardFace(pile.needs);
    const top = pile.card === "wild" ? "★" : faceName(pile.card);
    return pileButton(pile, [needs, h("small", {}, pile.called ? say("page_here") : say("page_on", { card: top }))]);
  };
  const [needed, caption] = state.looking ? ["?", "\u00a0"] : [1, say("page_free")];
  const free = () => h("div", {}, freePlace(needed), h("small", {}, caption));
  return [state.builds.map(build), emptyPlaces(state.builds, free)];
}

export function rowButtons(player) {
  const own = (role) => state.piles.filter((pile) => pile.role === role && pile.seat === player.seat);
  const [stock] = own("stock");
  const discards = own("discard").sort((a, b) => a.number - b.number);
  const blank = () => h("span", { class: "target" }, freePlace());
  return h("div", { class: "piles" }, [
    stock ? pileButton(stock) : blank(),
    discards.map((pile) => pileButton(pile)),
    emptyPlaces(discards, blank),
  ]);
}

export function choosePile() {
  openLiveDialog(say("page_which_pile"), () => {
    const listed = (title, piles) =>
      piles.length > 0 && group(title, h("div", { class: "piles" }, piles.map((pile) => pileButton(pile))));
    const withRole = (role) => state.piles.filter((pile) => pile.role === role);
    return [
      listed(say("page_middle"), [...state.builds, ...withRole("finished")]),
      state.players.map((player) => group(nameOf(player), rowButtons(player))),
      listed(say("page_role_other"), withRole("other")),
    ];
  });
}
