// The one dialog. It can follow the game's state while it is open.

import { $, button, draw, h, say } from "./dom.js";
import { sendAction } from "./server.js";

let refresh = null;

export const closeDialog = () => $("dialog").close();
export const refreshDialog = () => $("dialog").open && refresh?.();

// The button that opened it may have been redrawn meanwhile.
function returnFocusOnClose(dialog) {
  const opener = document.activeElement;
  const [holder, key] = [opener.parentElement, opener.dataset.key];
  dialog.onclose = () => {
    if (key && !opener.isConnected) holder.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
  };
}

export function openDialog(title, content, onChange = null) {
  const dialog = $("dialog");
  const heading = h("h2", { id: "dialog-title" }, title);
  const close = button(say("page_close"), closeDialog);
  dialog.replaceChildren(h("div", {}, h("div", { class: "row heading" }, heading, close), content));
  dialog.onclick = (event) => {
    if (event.target === dialog) closeDialog();
  };
  if (!dialog.open) returnFocusOnClose(dialog);
  refresh = onChange;
  if (!dialog.open) dialog.showModal();
  refreshDialog();
}

// `subject` picks what the dialog is about out of the newest state. If that has gone, it closes.
export function openLiveDialog(title, subject, build) {
  const body = h("div");
  openDialog(title, body, () => {
    const now = subject();
    if (now) draw(body, now, () => build(now));
    else closeDialog();
  });
}

export const sendAndClose = (kind, details) => async () =>
  (await sendAction(kind, details)) && closeDialog();
