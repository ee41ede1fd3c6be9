// Keeps a phone's screen on, and knows when that is refused.

import { redraw } from "./state.js";

let lock = null;
let [isAsking, isRefused, wasTouched, isAccepted] = [false, false, false, false];

export const maySleep = () => isRefused;

// Safari grants the lock only after a tap, so a refusal before one is not final.
export function sleepWarning() {
  if (!isRefused || isAccepted) return null;
  return wasTouched || !navigator.wakeLock ? "page_may_sleep" : "page_touch_to_stay_awake";
}

export function acceptSleep() {
  isAccepted = true;
  redraw();
}

// The system takes the lock back whenever the page is hidden, or the battery runs low.
async function stayAwake(isWorthAWarning) {
  if (document.hidden || isAsking || (lock && !lock.released)) return;
  isAsking = true;
  lock = await navigator.wakeLock?.request("screen").catch(() => null);
  isAsking = false;
  lock?.addEventListener("release", () => stayAwake(isWorthAWarning));
  isRefused = isWorthAWarning && !lock && !document.hidden;
  redraw();
}

// The referee keeps its own computer awake, so only other screens need a warning.
export function prepareWakeLock(isWorthAWarning) {
  document.addEventListener("visibilitychange", () => stayAwake(isWorthAWarning));
  document.addEventListener("click", () => {
    wasTouched = true;
    stayAwake(isWorthAWarning);
  });
  stayAwake(isWorthAWarning);
}
