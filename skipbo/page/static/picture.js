// The camera's picture, with outlines and labels over it.

import { cardFace, draw, faceName, h, icon, nameOf, say, svg } from "./dom.js";
import { follow, sleep } from "./server.js";

const UNSEEN_MS = 300;
const canvas = h("canvas", { role: "img" });
const marks = h("div", { class: "marks" });
const trouble = h("p", { class: "trouble" });
const frame = h("div", { class: "picture" }, canvas, marks, trouble);

export function followPictures() {
  follow("/api/picture", async (blob) => {
    const bitmap = await createImageBitmap(blob);
    if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    }
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    bitmap.close();
    while (document.hidden || !frame.offsetParent) await sleep(UNSEEN_MS);
  });
}

// The outlines come for the table the right way round, and the pictures as the camera gave them.
export const flipping = (flips) => `scale(${flips.map((flipped) => (flipped ? -1 : 1))})`;

export function showPicture(viewer, state, flips = state.flips) {
  if (frame.parentNode !== viewer) viewer.append(frame);
  const [width, height] = state.picture ?? [16, 9];
  frame.style.setProperty("--aspect", width / height);
  canvas.style.transform = flipping(flips);
  canvas.setAttribute("aria-label", say("page_picture"));
  trouble.textContent = state.trouble ?? "";
  trouble.hidden = !state.trouble;
}

export const points = (corners, width = 1, height = 1) =>
  corners.map(([x, y]) => `${x * width},${y * height}`).join(" ");

export function boxOf(corners) {
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

function over(corners, element) {
  for (const [side, share] of Object.entries(boxOf(corners))) element.style[side] = `${100 * share}%`;
  return element;
}

function outlines(cards, kindOf) {
  const polygons = cards.flatMap((card) =>
    ["halo", kindOf(card)].map((kind) => svg("polygon", { class: kind, points: points(card.corners) })),
  );
  return svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, polygons);
}

const ownerOf = (pile, state) => state.players.find((player) => player.seat === pile.seat);

export function pileTitle(pile, state) {
  const owner = ownerOf(pile, state);
  return say(`page_role_${pile.role}`, { name: owner && nameOf(owner), number: pile.number });
}

function tagOf(pile, state) {
  const owner = ownerOf(pile, state);
  if (pile.role === "stock") return [h("span", {}, nameOf(owner)), h("b", {}, owner.left)];
  if (pile.role === "discard") return h("span", {}, nameOf(owner));
  if (pile.role === "build") return [h("i", {}, say("page_next")), icon("play"), h("b", {}, pile.unsure ? "?" : pile.needs)];
  return pile.role === "finished" && [h("i", {}, say("page_finished")), icon("tick")];
}

export function markPiles(state, onTap) {
  const kindOf = (pile) => (pile.called ? "called" : pile.role);
  draw(marks, [state.piles, state.players], () => [
    outlines(state.piles, kindOf),
    state.piles.map((pile) => {
      const tag = tagOf(pile, state);
      const attributes = {
        class: `pile ${pile.role}`,
        "data-key": pile.place,
        "aria-label": `${pileTitle(pile, state)}, ${faceName(pile.card)}`,
        onclick: () => onTap(pile.place),
      };
      const children = [
        pile.card !== "back" && cardFace(pile.card),
        tag && h("span", { class: "tag" }, tag),
        pile.called && h("span", { class: "flag" }, state.call?.question ? "?" : "!"),
      ];
      return over(pile.corners, h("button", attributes, children));
    }),
  ]);
}

export function markSeats(cards, names, onTap) {
  draw(marks, [cards, names], () => [
    outlines(cards, (card) => (card.chair === null ? "other" : "stock")),
    cards
      .filter((card) => card.chair !== null)
      .map(({ corners, chair }) => {
        const tag = h("span", { class: "tag" }, h("b", {}, chair + 1), h("span", {}, names[chair]));
        const attributes = { class: "pile stock seat", "data-key": chair, onclick: () => onTap(chair) };
        return over(corners, h("button", attributes, tag));
      }),
  ]);
}
