// The rules in a few pictures, with the cards of the chosen deck.

import { get, path } from "../api.js";
import { h, icon } from "../dom.js";
import { card, face, loadDeck } from "../parts/cards.js";
import { findings } from "../parts/findings.js";
import { stamp } from "../parts/verdict.js";
import { t } from "../words.js";

export async function howToPlayScreen() {
  const [deck, examples] = await Promise.all([loadDeck(path`deck`), get(path`examples`)]);
  const panel = (key, heading, ...picture) => h("section.paper", h("h2", heading), h("p", t(`how.${key}`)), picture);
  const example = ([key, { verdict, proof, findings: found }]) =>
    panel(
      key,
      [stamp(verdict), key === "lights-out" && [" ", icon("lights-out")]],
      h(
        "div.proof",
        proof.map((label) => card(deck, label)),
      ),
      findings(deck, found),
    );
  const drawing = (...parts) => h("div.proof.drawing", { "aria-hidden": true }, parts);
  const element = h(
    "div.how",
    h("h1", t("how.title")),
    panel(
      "turn",
      t("how.turn.title"),
      drawing(face(deck, "back"), icon("next"), face(deck, "thief-green-2"), icon("hand"), icon("diamond")),
    ),
    Object.entries(examples).map(example),
    panel("win", t("how.win.title"), drawing(face(deck, null), icon("next"), icon("crown"))),
  );
  return { element };
}
