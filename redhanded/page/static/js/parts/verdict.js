// A call, large enough to read from across the table, with the question that it waits on, if any.

import { h, icon } from "../dom.js";
import { isHost } from "../role.js";
import { language, t } from "../words.js";
import { card, cardButton } from "./cards.js";
import { correctCard } from "./corrections.js";
import { findings } from "./findings.js";
import { question } from "./questions.js";

export const SYMBOLS = {
  theft: "thief",
  arrest: "police",
  "false-alarm": "bell",
  unsure: "question",
  void: "cross",
};

/** The verdict as a small label: a symbol and a word, never a colour alone. */
export function stamp(verdict) {
  return h(`span.stamp.${verdict}`, icon(SYMBOLS[verdict]), t(`verdict.${verdict}`));
}

export function verdictCard(game, deck, call, actions) {
  const [open] = call.questions;
  const headline = t(`verdict.${headlineOf(call, open)}`);
  const who = call.player && call.verdict !== "void" && t(`grabber.${call.verdict}`, { name: call.player });
  return h(
    `article.verdict.${call.verdict}`,
    { "data-grab": call.number, "aria-label": headline },
    h("header", icon(SYMBOLS[call.verdict]), h("div", h("h2", headline), who && h("p.who", who))),
    h("div.body", open ? question(game, deck, call, open) : [proof(game, deck, call), takes(call)]),
    actions && h("footer.row", actions),
  );
}

function headlineOf(call, open) {
  if (open?.about === "claim") return "show-me";
  return call.no_camera && call.verdict === "unsure" ? "hands-up" : call.verdict;
}

function proof(game, deck, call) {
  // The reason opens with the verdict, which the headline has already said.
  const reason = call.reason[language].replace(/^[^!.]*!\s*/, "");
  const onTable = (label) => call.cards.find((seen) => seen.card === label && !seen.late);
  const cards = call.proof.map((label) =>
    isHost()
      ? cardButton(deck, label, () => correctCard(game, deck, call, onTable(label)), { title: t("correct") })
      : card(deck, label),
  );
  return [cards.length > 0 && h("div.proof", cards), findings(deck, call.findings), h("p.reason", reason)];
}

function takes(call) {
  const takers = call.players.filter((name) => call.takes[name] > 0);
  const taker = (name) =>
    h("li", h("b", name), " ", h("span", t("takes"), " ", h("strong", call.takes[name]), icon("cards")));
  return takers.length > 0 && h("ul.takes", takers.map(taker));
}
