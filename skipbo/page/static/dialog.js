// The one dialog. It can follow the game's state while it is open.

import { $, button, h, say, update } from "./dom.js";
import { sendAction } from "./server.js";

let refresh = null;
let whenClosed = null;

export const closeDialog = () => $("dialog").close();
export const refreshDialog = () => $("dialog").open && refresh?.();

function finish() {
  whenClosed?.();
  whenClosed = null;
}

export function openDialog(title, content, onChange = null, onClose = null) {
  const dialog = $("dialog");
  const heading = h("h2", { id: "dialog-title" }, title);
  const close = button(say("page_close"), closeDialog);
  dialog.replaceChildren(h("div", {}, h("div", { class: "row heading" }, heading, close), content));
  dialog.onclick = (event) => {
    if (event.target === dialog) closeDialog();
  };
  dialog.onclose = () => dialog.open || finish(); // Another may have been opened already.
  finish(); // It may take another's place.
  [refresh, whenClosed] = [onChange, onClose];
  if (!dialog.open) dialog.showModal();
  refreshDialog();
}

// `build` runs at each new state. It gives nothing once its subject has gone, and the dialog closes.
export function openLiveDialog(title, build) {
  const body = h("div");
  openDialog(title, body, () => {
    const content = build();
    if (content) update(body, content);
    else closeDialog();
  });
}

export const sendAndClose = (kind, details) => async () =>
  (await sendAction(kind, details)) && closeDialog();

// Asks before something that one stray tap should not do.
export function confirm(title, question, yes, action) {
  const answers = [button(yes, action), button(say("page_cancel"), closeDialog, { class: "main" })];
  openDialog(title, [h("p", {}, question), h("div", { class: "row" }, answers)]);
}
