// This screen as the loudspeaker: it plays the sound that the referee's voice has made.

import { impatient, sendAction, sleep } from "./server.js";
import { redraw } from "./state.js";

const RETRY_MS = 1000;
const STARTING_MS = 500; // sound that is allowed has started by then
let context = null;
let playing = null;
let [isListening, isBlocked] = [false, false];

export const isLoudspeaker = () => Boolean(localStorage.loudspeaker);

export const needsATouch = () => isLoudspeaker() && isBlocked;

export function setLoudspeaker(isOn) {
  if (isOn) localStorage.loudspeaker = "yes";
  else delete localStorage.loudspeaker;
  playing?.stop();
  wake();
}

// A browser stays silent until the page has been touched, also after a reload or a phone call.
export function prepareSound() {
  for (const event of ["click", "keydown"]) addEventListener(event, wake);
  wake();
}

function noteIfBlocked() {
  isBlocked = context.state !== "running";
  if (needsATouch()) sendAction("needs_touch");
  redraw();
}

async function wake() {
  if (!isLoudspeaker()) return;
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // Despite an iPhone's switch.
  context ??= Object.assign(new AudioContext(), { onstatechange: noteIfBlocked });
  setTimeout(noteIfBlocked, STARTING_MS);
  await context.resume();
  if (isListening) return;
  isListening = true;
  await listen();
  isListening = false;
}

// Each request says which sound was played. With no such word, the computer plays it.
async function listen() {
  let [tag, played] = [null, ""];
  while (isLoudspeaker() && context.state === "running") {
    try {
      const response = await fetch(`/api/sound?after=${tag ?? "none"}&played=${played}`, { signal: impatient() });
      if (!response.ok) throw new Error(response.status);
      const [sound, last] = [await response.arrayBuffer(), tag];
      tag = response.headers.get("x-tag");
      const isNews = last !== null && tag !== last && isLoudspeaker();
      played = isNews && (await play(sound)) ? tag : "";
    } catch {
      tag = null;
      await sleep(RETRY_MS);
    }
  }
}

async function play(sound) {
  playing?.stop();
  if (!sound.byteLength) return false;
  playing = new AudioBufferSourceNode(context, { buffer: await context.decodeAudioData(sound) });
  playing.connect(context.destination);
  playing.start();
  return true;
}
