// The camera's picture, with outlines and labels over it.

import { cardFace, faceName, h, icon, nameOf, say, svg, update } from "./dom.js";
import { isPointedAt } from "./screens/hint.js";
import { follow, sleep } from "./server.js";
import { state } from "./state.js";

const UNSEEN_MS = 300;
const RIM = 0.12; // of the picture: a label this near its edge would be cut off
const canvas = h("canvas", { role: "img" });
const marks = h("div", { class: "marks" });
const trouble = h("p", { class: "trouble" });
const frame = h("div", { class: "picture" }, canvas, marks, trouble);

function paint(bitmap) {
  if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  }
  canvas.getContext("2d").drawImage(bitmap, 0, 0);
  bitmap.close();
}

export function followPictures() {
  follow("/api/picture", async (blob) => {
    paint(await createImageBitmap(blob));
    while (document.hidden || !frame.offsetParent) await sleep(UNSEEN_MS);
  });
}

// Where names would run into each other, the colours and the numbers have to do.
function uncrowd() {
  marks.classList.remove("crowded");
  const boxes = [...marks.querySelectorAll(".tag")].map((each) => each.getBoundingClientRect());
  const names = [...marks.querySelectorAll(".tag span")].map((each) => each.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const edge = marks.getBoundingClientRect();
  const isInTheWay = (name) => boxes.filter((box) => meet(name, box)).length > 1 || name.left < edge.left || name.right > edge.right;
  marks.classList.toggle("crowded", names.some(isInTheWay));
}

new ResizeObserver(uncrowd).observe(marks);

// The outlines come for the table the right way round, and the pictures as the camera gave them.
export const flipping = (flips) => `scale(${flips.map((flipped) => (flipped ? -1 : 1))})`;

export function showPicture(viewer, flips = state.flips) {
  if (frame.parentNode !== viewer) viewer.prepend(frame);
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

const ownerOf = (pile) => state.players.find((player) => player.seat === pile.seat);

export function pileTitle(pile) {
  const owner = ownerOf(pile);
  return say(`page_role_${pile.role}`, { name: owner && nameOf(owner), number: pile.number });
}

export const pileLabel = (pile) =>
  `${pileTitle(pile)}, ${pile.private ? say("page_hidden_card") : faceName(pile.card)}`;

export const markOf = (pile) => (pile.called ? "called" : isPointedAt(pile) ? "meant" : "");

function tagOf(pile) {
  const owner = ownerOf(pile);
  if (pile.role === "stock") return [h("span", {}, nameOf(owner)), h("b", {}, owner.left, owner.unsure && "?")];
  if (pile.role === "build") return [h("i", {}, say("page_next")), icon("play"), h("b", {}, pile.unsure ? "?" : pile.needs)];
  return pile.role === "finished" && [h("i", {}, say("page_finished")), icon("tick")];
}

function tag(corners, content) {
  const { left, top, width, height } = boxOf(corners);
  const edges = { left: left < RIM, right: left + width > 1 - RIM, low: top + height > 1 - RIM / 2 };
  return content && h("span", { class: ["tag", ...Object.keys(edges).filter((edge) => edges[edge])].join(" ") }, content);
}

function drawMarks(children) {
  update(marks, children);
  uncrowd();
}

// With no `onTap`, the piles are too small for a finger, and only show what they are.
export function markPiles(onTap) {
  const kindOf = (pile) => {
    const owner = ownerOf(pile);
    return `${pile.private ? "private" : pile.role} ${markOf(pile)} ${owner ? `chair-${owner.chair}` : ""}`;
  };
  drawMarks([
    outlines(state.piles.filter((pile) => !pile.private), kindOf),
    state.piles.map((pile) => {
      const children = [
        pile.card !== "back" && !pile.private && cardFace(pile.card),
        tag(pile.corners, tagOf(pile)),
        pile.called && h("span", { class: "flag" }, state.call?.question ? "?" : "!"),
      ];
      const attributes = { class: `pile ${kindOf(pile)}`, "data-key": pile.place };
      const action = { "aria-label": pileLabel(pile), onclick: () => onTap(pile.place) };
      return over(pile.corners, onTap ? h("button", { ...attributes, ...action }, children) : h("span", attributes, children));
    }),
  ]);
}

export function markSeats(cards, names, onTap) {
  drawMarks([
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
