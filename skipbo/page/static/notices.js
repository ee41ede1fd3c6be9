// The strips under the header: what is wrong, and the tap that mends it.

import { $, button, h, icon, say, update } from "./dom.js";
import { canFilm, isFilming, startFilming } from "./screens/phone.js";
import { sendAction } from "./server.js";
import { needsATouch } from "./sound.js";
import { state } from "./state.js";
import { openTeaching } from "./screens/teaching.js";
import { acceptSleep, sleepWarning } from "./wake_lock.js";

const ABOUT_THE_DECK = ["deck_unknown", "suggest_calibration"];

const notice = (text, action) => h("div", { class: "notice", "data-key": text }, icon("alert"), h("p", {}, text), action);
const closer = (close) => button(say("page_close"), close);

// `silence` is the key of the sentence that says why the referee does not answer.
export function drawNotices(silence) {
  const gone = state.quitting ? "page_stopped" : silence;
  const [isMute, sleep] = [needsATouch(), sleepWarning()];
  const mayTakeOver = state.awaits_phone && canFilm && !isFilming();
  const isSaidHere = { screen_needs_touch: isMute, phone_may_sleep: isFilming() };
  const warnings = Object.entries(state.warnings).filter(([key]) => !isSaidHere[key]);
  const teach = () => button(say("page_teach"), openTeaching);
  update(
    $("#notices"),
    gone
      ? notice(say(gone))
      : [
          state.quiet && notice(say("page_quiet"), button(say("page_speak_up"), () => sendAction("speak_up"), { class: "main" })),
          isMute && notice(say("page_touch_for_sound")),
          sleep && notice(say(sleep), closer(acceptSleep)),
          mayTakeOver && notice(say("page_phone_awaited"), button(say("page_film_with_this"), startFilming)),
          warnings.map(([warning, text]) =>
            notice(text, [ABOUT_THE_DECK.includes(warning) && teach(), closer(() => sendAction("dismiss", { warning }))]),
          ),
        ],
  );
}
