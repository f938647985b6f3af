// Keyboard shortcuts.

import { h } from "../dom.js";
import { t } from "../words.js";
import { openDialog } from "./dialog.js";

const KEY_CAPS = {
  grab: "1–6",
  pause: "P",
  undo: "U",
  redo: "Y",
  correct: "C",
  void: "V",
  "go-on": "G",
  replay: "R",
  dismiss: "Esc",
};

/** Run `actions[key]` until `signal` aborts, except while someone types or a dialog is open. */
export function onKeys(signal, actions) {
  const onKey = (event) => {
    const busy = event.target.closest?.("input, select") || document.querySelector("dialog[open]");
    if (busy || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.repeat && !event.key.startsWith("Arrow")) return;
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", onKey, { signal });
}

export function showKeys() {
  const line = ([name, cap]) => [h("dt", h("kbd", cap)), h("dd", t(`key.${name}`))];
  return openDialog(t("keys"), () => h("dl.keys", Object.entries(KEY_CAPS).map(line)));
}
