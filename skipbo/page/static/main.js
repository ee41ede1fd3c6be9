// Follows the referee's state, and shows it on whichever screen is open.

import { refreshDialog } from "./dialog.js";
import { $, say, useWords } from "./dom.js";
import { prepareKeys } from "./keys.js";
import { drawBoard } from "./screens/board.js";
import { showGames } from "./screens/games.js";
import { drawMine } from "./screens/mine.js";
import { drawNotices } from "./notices.js";
import { drawFilming, isFilming, isSecondScreen, preparePhone } from "./screens/phone.js";
import { followPictures } from "./picture.js";
import { drawRules } from "./screens/rules.js";
import { choose, follow } from "./server.js";
import { drawAdvice, drawSetup, prepareSetup } from "./screens/setup.js";
import { prepareSound } from "./sound.js";
import { setState, state } from "./state.js";
import { drawTable, prepareTable } from "./screens/table.js";
import { prepareTaps } from "./taps.js";
import { prepareWakeLock } from "./wake_lock.js";

const FORBIDDEN = 403;
const tabs = document.querySelectorAll("[data-screen]");
let catalogue, screen;
let silence = null; // the key of the sentence that says why the referee does not answer

// The address holds the place, such as #games/ID/12, so that Reload and Back keep it.
function show(place, replaces = false) {
  if (location.hash !== `#${place}`) history[replaces ? "replaceState" : "pushState"](null, "", `#${place}`);
  showPlace();
}

function showPlace() {
  const [chosen, ...within] = location.hash.slice(1).split("/");
  if (![...tabs].some((tab) => tab.dataset.screen === chosen)) return show(usualScreen(), true);
  if (screen !== chosen) for (const scrolled of [window, $("main")]) scrolled.scrollTo(0, 0);
  screen = chosen;
  if (screen === "games") showGames(show, ...within);
  render();
}

const PLAYING = isSecondScreen ? "board" : "table";
const usualScreen = () => (state.setting_up ? "setup" : PLAYING);
const STAYING = ["mine", "rules"]; // A game that starts or ends takes nobody away from these.

function render() {
  const shown = isFilming() ? "filming" : screen;
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== shown;
  for (const tab of tabs) {
    tab.hidden = isFilming();
    tab.setAttribute("aria-current", tab.dataset.screen === screen ? "page" : "false");
  }
  if (shown === "table") drawTable();
  if (shown === "board") drawBoard();
  if (shown === "mine") drawMine();
  if (shown === "rules") drawRules();
  if (shown === "filming") {
    drawFilming();
    drawAdvice();
  }
  if (shown === "setup") drawSetup();
  $("#recording").hidden = !state.recording;
  drawNotices(silence);
  refreshDialog();
}

function speak(language) {
  document.documentElement.lang = language;
  useWords(catalogue[language]);
  document.title = say("page_title");
  const other = Object.keys(catalogue).find((code) => code !== language);
  Object.assign($("#language"), {
    lang: other,
    textContent: catalogue[other].page_language,
    onclick: () => choose({ language: other }),
  });
}

function begin() {
  for (const tab of tabs) tab.onclick = () => show(tab.dataset.screen);
  addEventListener("redraw", render);
  addEventListener("popstate", showPlace);
  prepareTable();
  prepareSetup(() => show(PLAYING));
  prepareTaps();
  prepareKeys();
  prepareSound();
  preparePhone();
  prepareWakeLock(isSecondScreen);
  followPictures();
  document.body.hidden = false;
}

async function take(blob) {
  catalogue ??= await (await fetch("/api/words")).json();
  const before = state;
  setState(JSON.parse(await blob.text()));
  silence = null;
  if (state.language !== before?.language) speak(state.language);
  if (!before) begin();
  if (before && state.setting_up !== before.setting_up && !STAYING.includes(screen)) show(usualScreen(), true);
  else if (state.language !== before?.language) showPlace();
  else render();
}

history.replaceState(null, "", `/${location.hash}`); // The link's secret is in a cookie by now.
follow("/api/state", take, (status) => {
  silence = status === FORBIDDEN ? "page_locked_out" : "page_offline";
  if (state) drawNotices(silence);
});
