// The decks that were taught, and removing one.

import { confirm, openLiveDialog, sendAndClose } from "../dialog.js";
import { button, h, say } from "../dom.js";
import { state } from "../state.js";

const askToRemove = (name) =>
  confirm(name, say("page_remove_deck_sure"), say("page_remove_deck_yes"), sendAndClose("remove_deck", { name }));

export function openDecks() {
  const row = (name) =>
    h("div", { class: "row heading", "data-key": name }, h("strong", {}, name), button(say("page_remove_deck"), () => askToRemove(name)));
  openLiveDialog(say("page_our_decks"), () => state.decks.map(row));
}
