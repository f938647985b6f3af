// What keeps the referee from seeing, as the one thing to change, with a drawing of that.

import { worded } from "../api.js";
import { h, svg } from "../dom.js";
import { isHost } from "../role.js";
import { t } from "../words.js";
import { link } from "./controls.js";

/** The drawing in remedies.svg for each code, in the order in which they are worth mending. */
const DRAWINGS = {
  failed: "cable",
  frozen: "cable",
  phone: "phone",
  "no-picture": "cable",
  "too-dark": "lamp",
  grainy: "lamp",
  "too-bright": "glare",
  blurred: "lens",
  "too-flat": "higher",
  "too-far": "closer",
  "out-of-view": "inwards",
  "few-frames": "lamp",
  glare: "glare",
  "wrong-deck": "deck",
  "no-diamond": "diamond",
  "clear-table": "diamond",
  "count-piles": "piles",
  "few-cards": "apart",
  "unsure-cards": "closer",
  "no-lift": "diamond",
  "no-arm": "reach",
  "seat-moved": "reach",
  "wrong-button": "button",
};

/** The first thing to change about the camera, as {code, words}, or null. */
export function troubleWith({ state, problem, advice, advice_words: words, phone }) {
  if (problem) return { code: phone ? "phone" : "failed", words: worded(problem) };
  if (state === "frozen" && phone) return { code: "phone", words: t(`phone.lost.${phone}`) };
  if (state === "frozen") return { code: "frozen", words: t("camera.frozen") };
  const code = Object.keys(DRAWINGS).find((known) => advice.includes(known));
  return code ? { code, words: words[advice.indexOf(code)] } : null;
}

export function remedy({ code, words }) {
  const drawing = svg("use", { href: `/static/remedies.svg#${DRAWINGS[code]}` });
  return h(
    "div.remedy",
    { role: "status" },
    svg("svg", { viewBox: "0 0 96 72", "aria-hidden": true }, drawing),
    h("p", words),
    code === "wrong-deck" && isHost() && link(t("learn.this-deck"), "#/decks", { symbol: "cards", variant: "gold" }),
  );
}
