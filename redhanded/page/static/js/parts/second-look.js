// Asking for a second look, and showing what it found. Nothing changes until someone accepts it.

import { path, post, tell } from "../api.js";
import { fill, h } from "../dom.js";
import { language, t } from "../words.js";
import { button, note } from "./controls.js";
import { pickPlayer, playerButtons } from "./corrections.js";
import { openDialog } from "./dialog.js";
import { stamp } from "./verdict.js";

/** "We grabbed and you missed it": say who, or let the referee look back for itself. */
export async function missedGrab(game) {
  const count = (player) => player && tell(game, "missed", { player });
  const countAnyway = [t("missed.tell"), async () => count(await pickPlayer(game, t("correct.player")))];
  const lookBack = () => secondLook(game, path`games/${game.name}/missed-look`, countAnyway);
  const chosen = await openDialog(t("correct.player"), (close) => [
    playerButtons(game, (player) => close(() => count(player))),
    button(t("missed.look"), () => close(lookBack), { symbol: "lens" }),
  ]);
  await chosen?.();
}

/** `otherwise` is [label, action]: what to offer when the look changes nothing. */
export async function secondLook(game, address, otherwise) {
  const chosen = await openDialog(t("look.title"), (close) => {
    const body = h("div.finding", { "aria-live": "polite" }, h("p", t("look.working")), h("progress"));
    const fallback = otherwise && button(otherwise[0], () => close(otherwise[1]));
    post(address).then(
      (finding) => fill(body, drawFinding(game, finding, close, fallback)),
      (refusal) => fill(body, note(refusal.message), fallback),
    );
    return body;
  });
  await chosen?.();
}

function drawFinding(game, { outcome, verdict, player, reasons, change }, close, fallback) {
  const accept = () => close(() => tell(game, change.input, change));
  return [
    h("h3", t(`look.${outcome}`)),
    verdict && h("p.row", stamp(verdict), player && h("b", player)),
    reasons[language].map((reason) => h("p", reason)),
    h(
      "div.row",
      change ? button(t("look.accept"), accept, { symbol: "check", variant: "gold" }) : fallback,
      button(t("close"), close),
    ),
  ];
}
