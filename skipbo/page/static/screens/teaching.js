// The dialog that teaches a deck, from the camera or from a photo.

import { openDialog } from "../dialog.js";
import { button, cardFace, h, NUMBERS, say } from "../dom.js";
import { ask, sendAction } from "../server.js";
import { state } from "../state.js";

const FACES = [...NUMBERS, "wild", "back"];

// Also after a reload, since the beacon may have been lost, or have overtaken the hold.
export async function endTeaching() {
  if (sessionStorage.teaching && (await sendAction("release"))) delete sessionStorage.teaching;
}

export function openTeaching() {
  const name = h("input", { maxlength: state.limits.deck_name, value: say("page_our_deck") });
  const outcome = h("div", { role: "status" });
  const tell = (text, ...more) => outcome.replaceChildren(h("p", {}, h("strong", {}, text)), ...more);
  const learn = async (photo) => {
    const deck = { name: name.value };
    const named = new URLSearchParams(deck);
    outcome.replaceChildren(h("p", {}, say("page_learning")));
    const { problem, said, replaces } = await ask(`/api/teach?${named}`, photo);
    if (problem) return tell(problem);
    const sheet = h("img", { class: "sheet", src: `/api/sheet?${named}&at=${Date.now()}`, alt: "" });
    const keep = async () => (await sendAction("keep_deck", deck)) && tell(say("page_learnt"));
    const answers = [
      button(say(replaces ? "page_replace_deck" : "page_keep_deck"), keep),
      button(say("page_leave_deck"), () => outcome.replaceChildren()),
    ];
    const question = [replaces && say("page_name_is_taken"), say("page_check_sheet")].filter(Boolean).join(" ");
    tell(question, sheet, h("p", {}, said), h("div", { class: "row" }, answers));
    sheet.onload = () => answers[0].scrollIntoView({ block: "center" });
  };
  const restore = button(say("page_restore_deck"), async () => {
    if (await sendAction("restore_deck", { name: name.value })) tell(say("page_deck_restored"));
  });
  const offerRestoring = () => {
    restore.hidden = !state.replaced_decks.some((each) => each.toLowerCase() === name.value.trim().toLowerCase());
  };
  name.oninput = offerRestoring;
  const file = h("input", { type: "file", accept: "image/*,.heic", hidden: true });
  file.onchange = async () => {
    if (file.files[0]) await learn(file.files[0]);
    file.value = "";
  };
  sessionStorage.teaching = "yes";
  const held = sendAction("hold");
  const content = [
    h("p", {}, say("page_teach_help")),
    h("div", { class: "deck example" }, FACES.map(cardFace)),
    h("label", {}, say("page_deck_name"), name),
    h("div", { class: "row" }, [
      button(say("page_learn_camera"), () => learn(""), { class: "main" }),
      button(say("page_learn_photo"), () => file.click()),
      restore,
      file,
    ]),
    outcome,
  ];
  // Closing the tab closes the dialog too, and only a beacon outlives the page.
  const leave = () => navigator.sendBeacon("/api/order", JSON.stringify({ do: "release" }));
  addEventListener("pagehide", leave);
  openDialog(say("page_teach"), content, offerRestoring, () => {
    removeEventListener("pagehide", leave);
    held.then(endTeaching); // Sent at once, it could overtake the hold.
  });
}
