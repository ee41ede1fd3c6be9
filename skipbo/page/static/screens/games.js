// Past games: the standings, their list, and stepping through one.

import { $, button, cardFace, dated, freePlace, h, icon, say } from "../dom.js";
import { recordingEntry } from "./recordings.js";
import { ask, sendAction, toast } from "../server.js";
import { state } from "../state.js";

const REPEATS = { "data-repeats": true };

export function summaryText(game) {
  const kind = game.kind !== "table" && say(`page_kind_${game.kind}`);
  const length = say("page_minutes", { minutes: Math.max(1, Math.round(game.length_s / 60)) });
  return [game.names.join(", "), dated(game.started), length, kind].filter(Boolean).join(" · ");
}

export async function showGames(show, id, step) {
  if (id) return replay(id, step, show);
  const { games = [], recordings = [], damaged = [], tonight = [], season = [], problem } = await ask("/api/games");
  if (location.hash !== "#games") return;
  const resume = (game) => async () => (await sendAction("resume", { game: game.id })) && show("table");
  const canResume = (game) =>
    !game.outcome && game.id !== state.current && !state.ended && state.film === (game.kind !== "table");
  const entry = (game) =>
    h("li", { class: "panel row" }, [
      icon(game.outcome ? "cup" : "pause"),
      h("div", { class: "words" }, h("strong", {}, game.outcome ?? say("page_not_finished")), h("p", {}, summaryText(game))),
      canResume(game) && button(say("page_resume"), resume(game)),
      button(say("page_step_through"), () => show(`games/${encodeURIComponent(game.id)}/0`)),
    ]);
  const remarks = [problem ?? (!games.length && say("page_no_games")), ...damaged].filter(Boolean);
  const kept = recordings.map((each) => recordingEntry(each, () => showGames(show)));
  const { points } = state.choices;
  const parts = [
    h("div", { class: "standings" }, standing("page_tonight", tonight, points), standing("page_season", season, points)),
    games.length > 0 && [h("h2", {}, say("page_games")), h("ul", {}, games.map(entry))],
    remarks.map((text) => h("p", { class: "panel" }, text)),
    kept.length > 0 && [h("h2", {}, say("page_recordings")), h("ul", {}, kept)],
  ];
  $("#games").replaceChildren(...parts.flat().filter(Boolean));
}

function standing(title, rows, countsPoints) {
  const columns = ["wins", "games", ...(countsPoints ? ["points"] : [])];
  const heading = h("tr", {}, h("td"), columns.map((key) => h("th", { scope: "col" }, say(`page_column_${key}`))));
  const line = (row) => h("tr", {}, h("th", { scope: "row" }, row.name), columns.map((key) => h("td", {}, row[key])));
  return rows.length > 0 && h("div", { class: "panel" }, h("table", {}, h("caption", {}, say(title)), heading, rows.map(line)));
}

function tableAt(step, names) {
  const seat = (player, index) =>
    h("div", { class: "panel seat", "aria-current": step.turn === index + 1 && "true" }, [
      h("h3", {}, step.turn === index + 1 && icon("play"), names[index]),
      h("div", { class: "row" }, [
        h("div", { class: "stack" }, player.left ? cardFace(player.top) : freePlace(), h("small", {}, `${player.left} ${say("page_in_stock")}`)),
        player.discards.map((pile) => h("div", { class: "stack fan" }, pile.length ? pile.map(cardFace) : freePlace())),
      ]),
    ]);
  const asWild = (value) => h("div", { class: "stack wild-as" }, cardFace("wild"), h("small", {}, `= ${value}`));
  const builds = step.builds.map((value, pile) =>
    !value ? freePlace() : step.wilds[pile] ? asWild(value) : cardFace(value),
  );
  return [
    h("div", { class: "panel seat" }, h("h3", {}, say("page_builds")), h("div", { class: "row" }, builds)),
    ...step.players.map(seat),
  ];
}

async function replay(id, first, show) {
  const game = await ask(`/api/games/${id}`);
  if (location.hash.split("/")[1] !== id) return;
  if (game.problem) {
    toast(game.problem);
    return show("games", true);
  }
  const last = game.steps.length - 1;
  const [text, table] = [h("strong", { "aria-live": "polite" }), h("div", { class: "seats" })];
  const remarks = h("div", { class: "remarks", "aria-live": "polite" });
  const remark = (kind, symbol, words) => h("p", { class: kind }, icon(symbol), words);
  const fouls = game.steps.map((step, index) => step.fouls.length > 0 && h("option", { value: index }));
  const range = { type: "range", min: 0, max: last, value: Number(first) || 0, list: "fouls" };
  const slider = h("input", { ...range, "aria-label": say("page_step_through") });
  const keepPlace = () => history.replaceState(null, "", `#games/${id}/${slider.value}`);
  const go = (by) => () => {
    slider.value = slider.valueAsNumber + by;
    const step = game.steps[slider.value];
    text.textContent = `${slider.value} / ${last} · ${step.text}`;
    const outcome = slider.valueAsNumber === last && game.outcome ? [remark("won", "cup", game.outcome)] : [];
    remarks.replaceChildren(...step.fouls.map((words) => remark("foul", "alert", words)), ...outcome);
    table.replaceChildren(...tableAt(step, game.names));
    if (by) keepPlace();
  };
  slider.oninput = go(0);
  slider.onchange = keepPlace; // Not while it is dragged: Safari allows few changes of address.
  go(0)();
  $("#games").replaceChildren(
    h("div", { class: "panel" }, [
      h("div", { class: "row heading" }, h("p", {}, summaryText(game)), button(say("page_all_games"), () => show("games"))),
      h("div", { class: "row" }, button(say("page_previous"), go(-1), REPEATS), slider, button(say("page_following"), go(1), REPEATS)),
      h("datalist", { id: "fouls" }, fouls),
      text,
      remarks,
    ]),
    table,
  );
  slider.focus();
}
