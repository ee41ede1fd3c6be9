// The screen for setting up: camera, names, cards.

import { $, button, h, icon, say, setValue, typedNumber, update } from "../dom.js";
import { openDecks } from "./decks.js";
import { summaryText } from "./games.js";
import { drawHouseRules, namedCount } from "./house_rules.js";
import { openJoining } from "./joining.js";
import { canFilm, startFilming } from "./phone.js";
import { markSeats, showPicture } from "../picture.js";
import { openPractice } from "./practice.js";
import { ask, choose, sendAction, sleep } from "../server.js";
import { state } from "../state.js";
import { endTeaching, openTeaching } from "./teaching.js";
import { openVoice } from "./voice.js";
import { drawWhoPlays } from "./who_plays.js";

const MOST = 6;
const ADVICE_EVERY_MS = 2500; // each takes the computer up to a second
const nameFields = Array.from({ length: MOST }, () => h("input", { autocomplete: "off" }));
let cameras = null;
let preview = { cards: [], advice: [] };

const typedNames = () => nameFields.slice(0, seatCount()).map((field) => field.value);

export function prepareSetup(play) {
  const thenPlay = async (kind, details) => (await sendAction(kind, details)) && play();
  $("#names").append(
    ...nameFields.map((field, chair) => h("label", {}, h("b", { class: `number chair-${chair}` }, chair + 1), field)),
  );
  for (const field of nameFields) field.maxLength = state.limits.name;
  $("#stock").max = state.limits.stock;
  $("#names").onchange = () => choose({ names: typedNames() });
  $("#rotate").onclick = () => {
    const names = typedNames();
    choose({ names: [names.pop(), ...names] });
  };
  $("#player-count").onchange = ({ target }) => choose({ players: Number(target.value) || null });
  $("#stock").onchange = ({ target }) => choose({ stock: typedNumber(target) });
  $("#partners").onchange = ({ target }) => choose({ partners: target.checked });
  $("#deck").onchange = ({ target }) => choose({ deck: target.value || null });
  $("#record").onchange = ({ target }) => sendAction(target.checked ? "record" : "stop_recording");
  $("#teach").onclick = openTeaching;
  $("#manage-decks").onclick = openDecks;
  $("#practise").onclick = openPractice;
  for (const each of document.querySelectorAll(".open-voice")) each.onclick = openVoice;
  $("#use-phone").onclick = () => (canFilm ? startFilming() : choose({ camera: "phone" }));
  $("#start").onclick = () => thenPlay("start");
  $("#join").onclick = () => openJoining(state.choices.players ?? namedCount(), state.choices, play);
  $("#resume-prompt").onclick = ({ target }) => {
    if (target.closest("button")) thenPlay("resume", { game: state.offer.id });
  };
  endTeaching();
  followAdvice();
}

const isCoaching = () => !$("#filming").hidden && state.setting_up;

async function followAdvice() {
  for (;;) {
    const isWanted = !document.hidden && (!$("#setup").hidden || isCoaching()) && state.picture && !state.practice;
    if (isWanted) {
      const { language } = state;
      const answer = await ask("/api/advice");
      if (!answer.problem) preview = { ...answer, language };
      if ($("#setup").hidden) drawAdvice();
      else drawSetup();
    }
    await sleep(isWanted ? ADVICE_EVERY_MS : ADVICE_EVERY_MS / 10);
  }
}

const showsPreview = () => !state.begun && state.picture && preview.cards.length > 0;

function seats() {
  if (!state.begun) return showsPreview() ? preview.cards : [];
  const chairOf = (pile) => state.players.find((player) => player.seat === pile.seat).chair;
  return state.piles.map((pile) => ({
    corners: pile.corners,
    chair: pile.role === "stock" ? chairOf(pile) : null,
  }));
}

function seatCount() {
  if (state.begun && state.players.length) return state.players.length;
  const seen = seats().filter((card) => card.chair !== null).length;
  return state.choices.players ?? Math.max(seen, namedCount());
}

const option = (value, text) => h("option", { value }, text);

export function drawSetup() {
  const { choices } = state;
  // While the game is held, only the preview looks at the picture, so only it can notice a mirror.
  showPicture($("#setup .viewer"), showsPreview() ? preview.flips : state.flips);
  markSeats(seats(), choices.names, (chair) => nameFields[chair].focus());
  drawAdvice();
  drawWhoPlays(showsPreview() ? preview.asks_who_for : 0);
  update($("#resume-prompt"), state.offer && resumePrompt(state.offer));
  update($("#cameras"), cameraChoices());
  update($("#link"), linkPanel());
  nameFields.forEach((field, chair) => {
    field.parentNode.hidden = chair >= seatCount();
    field.placeholder = say("page_name");
    field.setAttribute("aria-label", say("page_seat", { number: chair + 1 }));
    if (field.shown !== choices.names[chair]) setValue(field, (field.shown = choices.names[chair]));
  });
  update($("#player-count"), [option("", say("page_as_seen")), [2, 3, 4, 5, 6].map((n) => option(n, n))]);
  update($("#deck"), [option("", say("page_any_deck")), state.decks.map((n) => option(n, n))]);
  setValue($("#player-count"), choices.players);
  setValue($("#deck"), choices.deck);
  setValue($("#stock"), choices.stock);
  $("#stock").placeholder = state.limits.usual_stocks[seatCount()];
  $("#record").checked = state.recording;
  $("#partners").checked = choices.partners;
  const isPlaying = state.begun && !state.result;
  for (const fixed of ["#player-count", "#stock", "#partners"]) $(fixed).disabled = isPlaying;
  drawHouseRules(seatCount(), isPlaying);
  $("#practise").hidden = state.film || isPlaying;
  $("#manage-decks").hidden = !state.decks.length;
  $("#use-phone").hidden = !state.no_camera;
  $("#start").classList.toggle("main", !state.no_camera);
  $("#start").textContent = say(state.begun ? "page_back_to_game" : "page_start");
}

export function drawAdvice() {
  const [list, isFilming] = [$("#advice"), !$("#filming").hidden];
  const anchor = $(isFilming ? "#filming h2" : "#setup .viewer");
  if (anchor.nextElementSibling !== list) anchor.after(list);
  const isCurrent = state.picture && preview.language === state.language;
  const advice = isCurrent && (state.setting_up || !isFilming) ? preview.advice : [];
  const line = (symbol, text) => h("li", {}, icon(symbol), text);
  update(list, [
    advice.map((text) => line(preview.good ? "tick" : "alert", text)),
    state.held && line("pause", say("page_held")),
  ]);
}

function resumePrompt(game) {
  const words = h("div", { class: "words" }, h("strong", {}, say("page_unfinished")), h("p", {}, summaryText(game)));
  return h("div", { class: "panel row" }, words, h("button", { class: "main" }, say("page_resume")));
}

async function findCameras() {
  cameras ??= [];
  cameras = (await ask("/api/cameras")).cameras ?? [];
  if (!$("#setup").hidden) drawSetup();
}

function cameraChoices() {
  if (state.film) return h("p", {}, say("page_is_a_film"));
  if (cameras === null) findCameras();
  const chosen = state.choices.camera;
  const choice = (camera, text) =>
    button([camera === chosen && icon("tick"), text], () => camera === "stream" || choose({ camera }), {
      "aria-pressed": String(camera === chosen),
      "data-key": camera,
    });
  return [
    canFilm && button(say("page_film_with_this"), startFilming, { class: "main" }),
    chosen === "stream" && choice("stream", say("page_stream")),
    cameras.map(({ number, name }) => choice(String(number), name ?? say("page_camera_number", { number }))),
    choice("phone", say("page_a_phone")),
    button(say("page_find_cameras"), findCameras, { "data-key": "find" }),
  ];
}

function linkPanel() {
  const { link } = state;
  const turn = (label, address) => button(label, () => choose({ link: address }), { "data-key": address });
  if (!link.url) return turn(say("page_link_on"), "");
  const others = link.addresses.filter((address) => address !== link.address);
  return h("div", { class: "code" }, [
    h("img", { src: `/api/code?of=${encodeURIComponent(link.url)}`, alt: say("page_code") }),
    h("div", {}, h("p", {}, say("page_scan")), h("p", { class: "path" }, link.url)),
    link.advice && h("div", { class: "row notice", role: "status", "data-key": "advice" }, h("p", {}, link.advice)),
    h("div", { class: "row" }, [
      others.map((address) => turn(say("page_try_address", { address }), address)),
      turn(say("page_link_off"), null),
    ]),
  ]);
}
