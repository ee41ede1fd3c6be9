// Talks to the referee.

import { $, say } from "./dom.js";

const RETRY_MS = 1000;
const GIVE_UP_MS = 15000; // the referee answers within ten seconds, even with no news
const HIDDEN_MS = 5000;
const TOAST_MS = 7000;
let toastTimer;

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function toast(text) {
  const dialog = $("dialog");
  (dialog.open ? dialog : document.body).append(toast.element ??= $("#toast"));
  Object.assign(toast.element, { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.element.hidden = true), TOAST_MS);
}

export const answerOf = async (response) =>
  response.status === 403 ? { problem: await response.text() } : response.json();

// Resolves to the answer, which holds `problem` if the request failed.
export async function ask(path, body) {
  try {
    return await answerOf(await fetch(path, body === undefined ? {} : { method: "POST", body }));
  } catch {
    return { problem: say("page_offline") };
  }
}

export async function sendAction(kind, details = {}) {
  const { problem } = await ask("/api/order", JSON.stringify({ do: kind, ...details }));
  if (problem) toast(problem);
  else if (toast.element) toast.element.hidden = true; // What it refused has been put right.
  return !problem;
}

export const choose = (choices) => sendAction("choose", choices);

// Older iPhones have no AbortSignal.timeout.
export function impatient(ms = GIVE_UP_MS) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

const shown = () =>
  new Promise((resolve) => {
    addEventListener("visibilitychange", resolve, { once: true, signal: impatient(HIDDEN_MS) });
  });

// Asks for whatever is newer than the last answer, for ever. That is all that reconnecting takes.
export async function follow(path, take, lost = () => {}) {
  let tag = "none";
  for (;;) {
    let response;
    if (document.hidden) {
      // A browser has six connections to a host, so old tabs must not each hold one open.
      await Promise.race([sleep(HIDDEN_MS), shown()]);
      tag = "none";
    }
    try {
      response = await fetch(`${path}?after=${tag}`, { signal: impatient() });
      if (!response.ok) throw new Error(response.status);
      const blob = await response.blob();
      const isNew = tag !== response.headers.get("x-tag");
      tag = response.headers.get("x-tag");
      if (isNew && blob.size) await take(blob).catch(reportError);
    } catch {
      tag = "none";
      lost(response?.status);
      await sleep(RETRY_MS);
    }
  }
}

function reportError(error) {
  setTimeout(() => {
    throw error;
  });
}
