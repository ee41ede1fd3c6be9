// The dialog that teaches a deck, from the camera or from a photo.

import { openDialog } from "../dialog.js";
import { button, cardFace, h, limits, NUMBERS, say } from "../dom.js";
import { ask, sendAction } from "../server.js";

const FACES = [...NUMBERS, "wild", "back"];

export function openTeaching() {
  const name = h("input", { maxlength: limits.deck_name, value: say("page_our_deck") });
  const outcome = h("div", { role: "status" });
  const learn = async (photo) => {
    const query = `name=${encodeURIComponent(name.value.trim())}`;
    outcome.replaceChildren(h("p", {}, say("page_learning")));
    const { problem, said } = await ask(`/api/teach?${query}`, photo);
    const sheet = () => h("img", { class: "sheet", src: `/api/sheet?${query}&at=${Date.now()}`, alt: "" });
    const words = h("p", {}, h("strong", {}, problem ?? `${say("page_learnt")} ${said}`));
    outcome.replaceChildren(...(problem ? [words] : [words, sheet()]));
  };
  const file = h("input", { type: "file", accept: "image/*,.heic", hidden: true });
  file.onchange = async () => {
    if (file.files[0]) await learn(file.files[0]);
    file.value = "";
  };
  sendAction("hold");
  openDialog(say("page_teach"), [
    h("p", {}, say("page_teach_help")),
    h("div", { class: "deck example" }, FACES.map(cardFace)),
    h("label", {}, say("page_deck_name"), name),
    h("div", { class: "row" }, [
      button(say("page_learn_camera"), () => learn(""), { class: "main" }),
      button(say("page_learn_photo"), () => file.click()),
      file,
    ]),
    outcome,
  ]);
}
