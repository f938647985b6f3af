// Small forms in a dialog.

import { h, icon } from "../dom.js";

/** Enter submits it as its button does, and only once at a time. */
export function form(label, action, ...fields) {
  const submit = h("button.button.gold", { type: "submit" }, icon("check"), label);
  async function onsubmit(event) {
    event.preventDefault();
    if (submit.hasAttribute("aria-busy")) return;
    submit.setAttribute("aria-busy", true);
    try {
      await action();
    } finally {
      submit.removeAttribute("aria-busy");
    }
  }
  return h("form.form", { onsubmit }, fields, submit);
}

/** Today by this device's calendar, as a date field takes it. */
export function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
