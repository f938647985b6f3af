// Dialogs and passing messages. The browser's own <dialog> traps the keyboard and closes on Escape.

import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { button, iconButton } from "./controls.js";

const TOAST_MS = 10000;

/** Show `draw(close)` under a title. Resolves to what `close` was given, or undefined if it was dismissed. */
export function openDialog(title, draw) {
  return new Promise((resolve) => {
    let result;
    const dialog = h("dialog.paper", { "aria-label": title });
    const close = (value) => {
      result = value;
      dialog.close();
    };
    const heading = h("header", h("h2", title), iconButton("cross", t("close"), close));
    dialog.append(h("div.inside", heading, draw(close)));
    dialog.addEventListener("click", ({ target }) => target === dialog && close());
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(result);
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export function confirmed(title, sentence, yes) {
  return openDialog(title, (close) => [
    h("p", sentence),
    h(
      "div.row",
      button(t("cancel"), close),
      button(yes, () => close(true), { variant: "danger" }),
    ),
  ]);
}

let toastTimer;

export function toast(...content) {
  const shelf = document.getElementById("toasts");
  fill(shelf, content);
  // Shown afresh, so that it lies above any dialog opened since.
  shelf.togglePopover(false);
  shelf.togglePopover(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => shelf.togglePopover(false), TOAST_MS);
}
