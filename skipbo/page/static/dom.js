// Builds elements. Text only ever goes in as text.

import { oneAtATime } from "./taps.js";

const SVG = "http://www.w3.org/2000/svg";
let words = {};

export const $ = (selector) => document.querySelector(selector);

// French sets a space before these, and a line must not break there.
export const unbroken = (text) => text.replace(/ ([!?:])/g, "\u00a0$1");

export function useWords(chosen) {
  words = Object.fromEntries(Object.entries(chosen).map(([key, text]) => [key, unbroken(text)]));
  for (const element of document.querySelectorAll("[data-t]")) {
    element.textContent = words[element.dataset.t];
  }
}

export function say(key, details = {}) {
  return words[key].replace(/\{(\w+)\}/g, (_, name) => details[name]);
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const h = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

export const button = (label, onclick, attributes = {}) =>
  h("button", { onclick: oneAtATime(onclick), ...attributes }, label);

export const group = (title, content) =>
  h("div", { role: "group", "aria-label": title, "data-key": title }, h("h3", {}, title), content);

// Changes what differs and keeps the rest, so that neither typing nor a tap under way is cut short.
export function update(element, children) {
  const wanted = [...h("div", {}, children).childNodes];
  const isSame = (old, next) => old.nodeName === next.nodeName && old.dataset?.key === next.dataset?.key;
  const spare = [...element.childNodes];
  const nodes = wanted.map((next) => {
    const index = spare.findIndex((old) => isSame(old, next));
    return index < 0 ? next : updated(spare.splice(index, 1)[0], next);
  });
  for (const old of spare) old.remove();
  nodes.forEach((node, index) => {
    if (element.childNodes[index] !== node) element.insertBefore(node, element.childNodes[index] ?? null);
  });
}

function updated(old, next) {
  if (old instanceof Text) return old.data === next.data ? old : Object.assign(old, { data: next.data });
  for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style") old.style.cssText = value; // The content policy forbids the attribute.
    else if (name !== "value" || old.tagName !== "INPUT") old.setAttribute(name, value);
  }
  if (old.tagName === "INPUT") setValue(old, next.value);
  if (old.type === "checkbox") old.checked = next.checked;
  update(old, [...next.childNodes]);
  return Object.assign(old, { onclick: next.onclick, onchange: next.onchange });
}

// What was typed, for the referee to judge. A number field holds nothing if it is not a number.
export const typedNumber = (input) => (input.validity.badInput ? "?" : input.value || null);

export function setValue(input, value) {
  if (document.activeElement !== input || input.tagName === "SELECT") input.value = value ?? "";
}

export const NUMBERS = Array.from({ length: 12 }, (_, index) => index + 1);
export const cardNumber = (card) => (card === "wild" ? NUMBERS.length + 1 : (card ?? 0)); // as the rules have it

export function faceName(card) {
  if (card === "wild" || card === "back") return say(`page_${card}`);
  return card === null ? "?" : String(card);
}

export function cardFace(card) {
  const colour = typeof card === "number" ? ["low", "middle", "high"][Math.ceil(card / 4) - 1] : card;
  const mark = card === "wild" ? "★" : typeof card === "number" ? card : "";
  return h("span", { class: `card ${colour ?? "back"}`, role: "img", "aria-label": faceName(card) }, mark);
}

export const freePlace = (text) => h("span", { class: "card free" }, text);

export const seatName = (name, chair) => name || say("page_seat", { number: chair + 1 });
export const nameOf = (player) => seatName(player.name, player.chair);

export const local = (value, style) => value.toLocaleString(document.documentElement.lang, style);
export const dated = (time) => local(new Date(time), { dateStyle: "long", timeStyle: "short" });
