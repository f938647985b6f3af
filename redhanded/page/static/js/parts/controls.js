// Buttons, choices and fields, made the same way on every screen.

import { h, icon } from "../dom.js";

/** A button that ignores further taps until what it started has finished. `variant` is a class, such as "gold". */
export function button(label, action, { symbol, variant = "plain", ...attributes } = {}) {
  const element = h(`button.button.${variant}`, { type: "button", ...attributes }, symbol && icon(symbol), label);
  return onTap(element, action);
}

export function iconButton(symbol, label, action, attributes = {}) {
  return button(null, action, { symbol, variant: "round", "aria-label": label, title: label, ...attributes });
}

export function onTap(element, action) {
  element.addEventListener("click", async () => {
    if (element.hasAttribute("aria-busy")) return;
    element.setAttribute("aria-busy", true);
    try {
      await action();
    } finally {
      element.removeAttribute("aria-busy");
    }
  });
  return element;
}

export function link(label, href, { symbol, variant = "plain", ...attributes } = {}) {
  return h(`a.button.${variant}`, { href, ...attributes }, symbol && icon(symbol), label);
}

export function download(label, href) {
  return link(label, href, { symbol: "download", download: true });
}

/** One of a few, as a row of buttons. `options` are [value, label] pairs; the chosen one is ticked. */
export function choice(label, options, chosen, onChoose) {
  const one = ([value, text]) =>
    button(text, () => onChoose(value), { symbol: value === chosen && "check", "aria-pressed": value === chosen });
  return h("div.choice", { role: "group", "aria-label": label }, options.map(one));
}

export function menu(label, options, chosen, onChoose) {
  const onchange = ({ target }) => onChoose(options[target.selectedIndex][0]);
  const items = options.map(([value, text]) => h("option", { selected: value === chosen }, text));
  return field(label, h("select", { onchange, "aria-label": label }, items));
}

export function field(label, control) {
  return h("label.field", h("span", label), control);
}

export function toggle(label, checked, onToggle, help) {
  const box = h("input", { type: "checkbox", checked, onchange: () => onToggle(box.checked) });
  return h("label.toggle", box, h("span", h("b", label), help && h("small", help)));
}

export function note(text, symbol = "warning") {
  return h("p.note", { "data-symbol": symbol }, icon(symbol), h("span", text));
}
