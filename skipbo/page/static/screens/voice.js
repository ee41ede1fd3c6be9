// The dialog for the voice: where it comes out, how it sounds, and how much it says.

import { openLiveDialog, refreshDialog } from "../dialog.js";
import { button, group, h, icon, say } from "../dom.js";
import { ask, choose, sendAction } from "../server.js";
import { isLoudspeaker, setLoudspeaker } from "../sound.js";
import { state } from "../state.js";

const TALKS = ["fouls", "turns", "moves"];
const STEP = 10;

const pressed = (label, isOn, onclick, key) =>
  button([isOn && icon("tick"), label], onclick, { "aria-pressed": String(isOn), "data-key": key });

const tryOut = async (choices) => (await choose({ ...choices, muted: false })) && sendAction("try_voice");

function slider(key, [min, max], value) {
  const onchange = ({ target }) => tryOut({ [key]: target.valueAsNumber });
  return h("label", { class: "slider" }, say(`page_${key}`), h("input", { type: "range", min, max, step: STEP, value, onchange }));
}

function loudspeakerButton() {
  const toggle = () => {
    setLoudspeaker(!isLoudspeaker());
    refreshDialog();
  };
  return pressed(say("page_sound_here"), isLoudspeaker(), toggle, "here");
}

// It has its row before the voices are known, so that no button moves under a finger when they come.
function voiceList(voices, chosen) {
  const options = voices.map(({ id, name }) => h("option", { value: id, selected: id === chosen }, name));
  const onchange = ({ target }) => tryOut({ voice: target.value });
  const list = h("select", { onchange, disabled: voices.length < 2, "data-key": voices.length }, options);
  return h("label", { "data-key": "voice" }, say("page_talk"), list);
}

export async function openVoice() {
  let voices = [];
  openLiveDialog(say("page_talk"), () => {
    const { talk, voice, speed, volume } = state.choices;
    return [
      !state.speaks && h("p", {}, say("page_no_voice")),
      button(say("page_try_voice"), () => tryOut({}), { class: "main" }),
      loudspeakerButton(),
      h("p", {}, say("page_sound_here_help")),
      voiceList(voices, voice),
      slider("speed", state.limits.speeds, speed),
      slider("volume", state.limits.volumes, volume),
      group(
        say("page_talk_what"),
        h("div", { class: "row" }, TALKS.map((each) => pressed(say(`page_talk_${each}`), each === talk, () => choose({ talk: each }), each))),
      ),
    ];
  });
  voices = (await ask("/api/voices")).voices ?? [];
  refreshDialog();
}
