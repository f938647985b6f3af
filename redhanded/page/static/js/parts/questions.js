// What the referee asks of the players. Each answer is one tap; showing cards is one tap a card.

import { tell } from "../api.js";
import { h, icon } from "../dom.js";
import { isHost, isPlayer } from "../role.js";
import { t } from "../words.js";
import { card, cardButton, cameraView } from "./cards.js";
import { button } from "./controls.js";
import { correctCard, renameCard } from "./corrections.js";
import { SYMBOLS } from "./verdict.js";

const [USUAL_TURNS, MOST_TURNS] = [10, 30];

export function question(game, deck, call, open) {
  const amend = (change) => tell(game, "amend", { grab: call.number, ...change });
  const answer = (label, change, variant = "gold") => button(label, () => amend(change), { variant });
  const players = () => open.options.map((player) => answer(player, { player }));
  const answers = {
    card: () => whichCard(game, deck, call, open),
    late: () => wasItDown(game, deck, call, open),
    turns: () => howManyTurns(amend),
    claim: () => showMe(game, deck, call),
    player: () => h("div.answers", players()),
    missed: () => h("div.answers", players(), answer(t("ask.nobody"), { void: true }, "plain")),
    verdict: () =>
      h(
        "div.answers",
        open.options.map((verdict) => answer([icon(SYMBOLS[verdict]), t(`verdict.${verdict}`)], { verdict })),
      ),
  };
  const mayAnswer = isHost() || (open.about === "claim" && isPlayer(call.player));
  const body = mayAnswer ? answers[open.about]() : h("p", t("guest.host-answers"));
  return h("section.question", h("h3", asked(call, open)), body);
}

/** With no camera, asking for the verdict is how the game goes, and no excuse is due. */
export function asked(call, open) {
  return t(open.about === "verdict" && call.no_camera ? "ask.verdict.no-camera" : `ask.${open.about}`);
}

function whichCard(game, deck, call, open) {
  const seen = call.cards.find(({ id }) => id === open.id);
  const option = (label) => cardButton(deck, label, () => renameCard(game, call, seen, label));
  return [
    h(
      "div.which",
      seen.picture && [h("figure.card.seen", cameraView(deck, seen), h("figcaption", t("card.seen"))), icon("next")],
      open.options.map(option),
    ),
    button(t("ask.another"), () => correctCard(game, deck, call, seen)),
  ];
}

function wasItDown(game, deck, call, open) {
  const seen = call.cards.find(({ id }) => id === open.id);
  const answer = (key, late) =>
    button(t(key), () => tell(game, "card", { grab: call.number, id: seen.id, card: seen.card, late }), { variant: "gold" });
  return [card(deck, seen.card), h("div.answers", answer("card.was-down", false), answer("card.was-late", true))];
}

function howManyTurns(amend) {
  const count = h("input", { type: "number", min: 1, max: MOST_TURNS, required: true, "aria-label": t("ask.turns") });
  const onsubmit = (event) => {
    event.preventDefault();
    amend({ turns: count.valueAsNumber });
  };
  const usual = Array.from({ length: USUAL_TURNS }, (_, index) => index + 1);
  return [
    h(
      "div.answers.turns",
      usual.map((turns) => button(turns, () => amend({ turns }), { variant: "gold" })),
    ),
    h("form.row.more-turns", { onsubmit }, h("span", t("ask.turns.more")), count, h("button.button", t("ok"))),
  ];
}

// The call is drawn again when its cards are swept up, and that must not undo the picking.
let picking = {};

function showMe(game, deck, call) {
  const grab = `${game.name}/${call.number}`;
  if (picking.grab !== grab) picking = { grab, picked: new Set() };
  const { picked } = picking;
  const claim = (ids) => {
    picking = {};
    return tell(game, "claim", { grab: call.number, ids });
  };
  const done = button(t("claim.done"), () => claim([...picked]), {
    symbol: "check",
    variant: "gold",
    disabled: picked.size === 0,
  });
  const option = (seen) => {
    const element = cardButton(deck, seen.card, () => {
      if (!picked.delete(seen.id)) picked.add(seen.id);
      element.setAttribute("aria-pressed", picked.has(seen.id));
      done.disabled = picked.size === 0;
    });
    element.setAttribute("aria-pressed", picked.has(seen.id));
    return element;
  };
  const counted = call.cards.filter((seen) => seen.card && !seen.late);
  return [
    h("div.spread", counted.map(option)),
    h(
      "div.row",
      done,
      button(t("claim.give-up"), () => claim([])),
    ),
  ];
}
