// People have the last word: the dialogs that correct a call or a pile.

import { path, post, tell } from "../api.js";
import { h, icon } from "../dom.js";
import { language, t } from "../words.js";
import { cardButton, cameraView, pickCard } from "./cards.js";
import { button, choice, download, iconButton } from "./controls.js";
import { openDialog, toast } from "./dialog.js";

const DECK_SIZE = 60;
const VERDICTS = ["theft", "arrest", "false-alarm"];
const LATE = Symbol("the card landed after the touch, or did not");

export async function correctCall(game, deck, call) {
  const amend = (change) => tell(game, "amend", { grab: call.number, ...change });
  // The dialog closes on the first tap, and gives back what that tap is to do.
  const chosen = await openDialog(t("correct.title", { number: call.number }), (close) => {
    const then = (action) => (value) => close(() => action(value));
    const row = (label, options, current, action) => [h("h3", label), choice(label, options, current, then(action))];
    const oneCard = (seen) =>
      cardButton(
        deck,
        seen.card,
        then(() => correctCard(game, deck, call, seen)),
        {
          picture: cameraView(deck, seen),
          badge: seen.late && t("card.late"),
        },
      );
    const isVoid = call.verdict === "void";
    return [
      ...row(
        t("correct.player"),
        call.players.map((name) => [name, name]),
        call.player,
        (player) => amend({ player }),
      ),
      ...row(
        t("correct.verdict"),
        VERDICTS.map((name) => [name, t(`verdict.${name}`)]),
        call.verdict,
        (verdict) => amend({ verdict }),
      ),
      h("h3", t("correct.cards")),
      h("div.spread", call.cards.map(oneCard)),
      h(
        "div.row",
        button(
          t("correct.add-card"),
          then(() => addCard(game, deck, call)),
          { symbol: "plus" },
        ),
        button(
          t(isVoid ? "correct.unvoid" : "correct.void"),
          then(() => amend({ void: !isVoid })),
          {
            symbol: isVoid ? "check" : "cross",
          },
        ),
      ),
    ];
  });
  await chosen?.();
}

export async function correctCard(game, deck, call, seen) {
  const above = h("figure.card.seen", cameraView(deck, seen));
  const label = await pickCard(deck, { above, below: [[t(seen.late ? "card.was-down" : "card.was-late"), LATE]] });
  if (label === LATE) await tell(game, "card", { grab: call.number, id: seen.id, card: seen.card, late: !seen.late });
  else if (label !== undefined) await renameCard(game, call, seen, label);
}

export async function renameCard(game, call, seen, label) {
  await tell(game, "card", { grab: call.number, id: seen.id, card: label });
  if (label === null || !seen.picture) return;
  const address = path`games/${game.name}/grabs/${call.number}/cards/${seen.id}`;
  const teach = async () => {
    toast(t("example.adding"));
    await post(`${address}/example`);
    toast(icon("check"), t("example.added"));
  };
  toast(
    t("example.offer"),
    button(t("example.add"), teach, { symbol: "plus", variant: "gold" }),
    download(t("example.capture"), `${address}/capture`),
  );
}

async function addCard(game, deck, call) {
  const label = await pickCard(deck, { title: t("correct.add-card"), extras: [] });
  const player = label && (await pickPlayer(call, t("correct.whose")));
  if (player) await tell(game, "card", { grab: call.number, id: null, card: label, player });
}

/** The players are those of a game as it stands, or of one call. */
export function playerButtons({ players }, onPick) {
  return h(
    "div.answers",
    players.map((name) => button(name, () => onPick(name), { variant: "gold" })),
  );
}

export function pickPlayer(among, title) {
  return openDialog(title, (close) => playerButtons(among, close));
}

export async function correctPile(game, player, heap) {
  const counted = await openDialog(t(heap ? "heap.title" : "pile.title", { name: player }), (close) => {
    const value = (heap ? game.heaps : game.piles)[player];
    const count = h("input", {
      type: "number",
      min: 0,
      max: DECK_SIZE,
      value,
      required: true,
      "aria-label": t("pile.count"),
    });
    const onsubmit = (event) => {
      event.preventDefault();
      close(count.valueAsNumber);
    };
    return h(
      "form.stepper",
      { onsubmit },
      iconButton("minus", t("pile.fewer"), () => count.stepDown()),
      count,
      iconButton("plus", t("pile.more"), () => count.stepUp()),
      h("button.button.gold", icon("check"), t("save")),
    );
  });
  if (counted !== undefined) await tell(game, "pile", { player, count: counted, heap });
}

/** Undo or redo the step that this screen shows, even if another screen has just corrected some other grab. */
export function takeStep(game, input, shown = game) {
  return shown[input] && tell(game, input, { grab: shown[`${input}_grab`] });
}

/** Undo and Redo, each saying what it would do. With a `call`, they touch that grab alone. */
export function undoButtons(game, call) {
  const offer = (input, symbol) => {
    const words = (call ?? game)[input]?.[language];
    const label = h("span.step", t(input), h("small", words));
    return words && button(label, () => takeStep(game, input, call), { symbol, variant: "plain.stepping" });
  };
  return [offer("undo", "undo"), offer("redo", "again")];
}
