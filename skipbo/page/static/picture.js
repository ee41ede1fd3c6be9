// The camera's picture, with outlines and labels over it.

import { cardFace, draw, faceName, h, icon, nameOf, say, svg } from "./dom.js";
import { follow, sleep } from "./server.js";
import { paintVeiled } from "./veil.js";

const UNSEEN_MS = 300;
const RIM = 0.12; // of the picture: a label this near its edge would be cut off
const canvas = h("canvas", { role: "img" });
const marks = h("div", { class: "marks" });
const trouble = h("p", { class: "trouble" });
const frame = h("div", { class: "picture" }, canvas, marks, trouble);
let bitmap = null;
let inPlay = null; // the outlines of the piles that may be seen, or null if everything may

function paint() {
  if (!bitmap) return;
  if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  }
  if (inPlay) paintVeiled(canvas.getContext("2d"), bitmap, inPlay);
  else canvas.getContext("2d").drawImage(bitmap, 0, 0);
}

function veil(state, isVeiled) {
  const unflipped = ({ corners }) => corners.map((corner) => corner.map((share, axis) => (state.flips[axis] ? 1 - share : share)));
  const shown = isVeiled ? state.piles.filter((pile) => !pile.private).map(unflipped) : null;
  if (JSON.stringify(shown) === JSON.stringify(inPlay)) return;
  inPlay = shown;
  paint();
}

export function followPictures() {
  follow("/api/picture", async (blob) => {
    const next = await createImageBitmap(blob);
    bitmap?.close();
    bitmap = next;
    paint();
    while (document.hidden || !frame.offsetParent) await sleep(UNSEEN_MS);
  });
}

// The outlines come for the table the right way round, and the pictures as the camera gave them.
export const flipping = (flips) => `scale(${flips.map((flipped) => (flipped ? -1 : 1))})`;

// Once the stocks are known, players may have cards in hand. Only the set-up needs to show it all.
export function showPicture(viewer, state, flips = state.flips) {
  if (frame.parentNode !== viewer) viewer.prepend(frame);
  const isDealt = state.players.length > 0 && !viewer.closest("#setup");
  veil(state, !state.result && (state.begun || isDealt));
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

export const pileLabel = (pile, state) =>
  `${pileTitle(pile, state)}, ${pile.private ? say("page_hidden_card") : faceName(pile.card)}`;

export const markOf = (pile) => (pile.called ? "called" : pile.meant ? "meant" : "");

function tagOf(pile, state) {
  const owner = ownerOf(pile, state);
  if (pile.role === "stock") return [h("span", {}, nameOf(owner)), h("b", {}, owner.left, owner.unsure && "?")];
  if (pile.role === "build") return [h("i", {}, say("page_next")), icon("play"), h("b", {}, pile.unsure ? "?" : pile.needs)];
  return pile.role === "finished" && [h("i", {}, say("page_finished")), icon("tick")];
}

function tag(corners, content) {
  const { left, top, width, height } = boxOf(corners);
  const edges = { left: left < RIM, right: left + width > 1 - RIM, low: top + height > 1 - RIM / 2 };
  return content && h("span", { class: ["tag", ...Object.keys(edges).filter((edge) => edges[edge])].join(" ") }, content);
}

// With no `onTap`, the piles are too small for a finger, and only show what they are.
export function markPiles(state, onTap) {
  const kindOf = (pile) => {
    const owner = ownerOf(pile, state);
    return `${pile.private ? "private" : pile.role} ${markOf(pile)} ${owner ? `chair-${owner.chair}` : ""}`;
  };
  draw(marks, [state.piles, state.players, Boolean(onTap), state.call?.question], () => [
    outlines(state.piles.filter((pile) => !pile.private), kindOf),
    state.piles.map((pile) => {
      const children = [
        pile.card !== "back" && !pile.private && cardFace(pile.card),
        tag(pile.corners, tagOf(pile, state)),
        pile.called && h("span", { class: "flag" }, state.call?.question ? "?" : "!"),
      ];
      const attributes = { class: `pile ${kindOf(pile)}`, "data-key": pile.place };
      const action = { "aria-label": pileLabel(pile, state), onclick: () => onTap(pile.place) };
      return over(pile.corners, onTap ? h("button", { ...attributes, ...action }, children) : h("span", attributes, children));
    }),
  ]);
}

export function markSeats(cards, names, onTap) {
  draw(marks, [cards, names], () => [
    outlines(cards, (card) => (card.chair === null ? "other" : `stock chair-${card.chair}`)),
    cards
      .filter((card) => card.chair !== null)
      .map(({ corners, chair }) => {
        const label = tag(corners, [h("b", {}, chair + 1), h("span", {}, names[chair])]);
        const attributes = { class: `pile stock seat chair-${chair}`, "data-key": chair, onclick: () => onTap(chair) };
        return over(corners, h("button", attributes, label));
      }),
  ]);
}
