// A phone on the link: it can be the camera.

import { openDialog } from "../dialog.js";
import { $, h, say } from "../dom.js";
import { Encoder } from "../encoder.js";
import { answerOf, choose, impatient, sleep, toast } from "../server.js";
import { redraw, state } from "../state.js";
import { maySleep } from "../wake_lock.js";

const FRAME_MS = 100;
const RETRY_MS = 1000;
const REFUSALS = [403, 409]; // the link is off, or another camera has taken over
const UNANSWERED_MS = 30 * 60000; // outlasts a dead Wi-Fi or a restart, yet does not film all night
const WANTED = { video: { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } } };
let stream = null;

export const isSecondScreen = location.protocol === "https:"; // Only the link is served so.
export const canFilm = isSecondScreen && Boolean(navigator.mediaDevices);
export const isFilming = () => Boolean(sessionStorage.filming);

export function preparePhone() {
  $("#stop-filming").onclick = stopFilming;
  if (isFilming()) film();
}

export function drawFilming() {
  $("#then-start").hidden = !state.setting_up;
  if (state.quitting) stopFilming();
}

export async function startFilming() {
  if (!(await opened())) return toast(say("page_camera_refused"));
  if (!(await choose({ camera: "phone" }))) return stopFilming();
  sessionStorage.filming = crypto.randomUUID(); // The referee goes by the newest that it has seen.
  redraw();
  film();
}

function stopFilming() {
  delete sessionStorage.filming;
  stream?.getTracks().forEach((track) => track.stop());
  stream = null;
  redraw();
}

// A phone call or a locked screen ends the stream, so it is asked for again.
async function opened() {
  const video = $("#filming video");
  try {
    if (!stream?.active) video.srcObject = stream = await navigator.mediaDevices.getUserMedia(WANTED);
    if (video.paused) await video.play();
    return true;
  } catch {
    return false;
  }
}

// One frame is encoded while the one before goes up. Two never go up at once, so they stay in order.
async function film() {
  const [video, encoder] = [$("#filming video"), new Encoder()];
  let [answered, upload] = [Date.now(), null];
  while (isFilming()) {
    const due = sleep(FRAME_MS);
    const isLive = (await opened()) && video.videoWidth && !stream?.getVideoTracks()[0].muted;
    const jpeg = isLive ? await encoder.encode(video) : null;
    const [wasSent, response] = [Boolean(upload), await upload];
    if (response || !isLive) answered = Date.now();
    if (REFUSALS.includes(response?.status) || Date.now() - answered > UNANSWERED_MS) {
      const why = response ? (await answerOf(response)).problem : say("page_no_answer");
      openDialog(say("page_not_filming"), h("p", {}, why));
      break;
    }
    const hasFailed = !jpeg || (wasSent && !response?.ok);
    upload = hasFailed || !isFilming() ? null : sent(jpeg, encoder);
    await (hasFailed ? sleep(RETRY_MS) : due);
  }
  encoder.close();
  stopFilming();
}

async function sent(body, encoder) {
  const path = `/api/frame?phone=${sessionStorage.filming}${maySleep() ? "&may_sleep" : ""}`;
  const began = performance.now();
  const response = await fetch(path, { method: "POST", body, signal: impatient() }).catch(() => null);
  if (response?.ok) encoder.adapt(performance.now() - began, FRAME_MS);
  return response;
}
